//! A matrix of compressed sparse rows, and how its rows are shared out.

use std::ops::Range;

use crate::number::Index;
use crate::{Array, Fault, Result};

/// Row `r` has the entries from `offsets[r]` up to `offsets[r + 1]`. Offsets and columns count from the base.
#[derive(Clone, Copy)]
pub struct Matrix<'a> {
    pub offsets: Array<'a>,
    pub columns: Array<'a>,
    pub values: Array<'a>,
    pub base: usize,
}

impl Matrix<'_> {
    pub(crate) fn rows(&self) -> usize {
        self.offsets.len().saturating_sub(1)
    }

    #[inline]
    pub(crate) fn offset(&self, row: usize) -> Result<usize> {
        Ok(self.offsets.integer(row)?.position(self.base))
    }

    /// The positions of the entries of these rows, which are known to lie among the columns.
    #[inline]
    pub(crate) fn entries(&self, rows: Range<usize>) -> Result<Range<usize>> {
        let entries = self.offset(rows.start)?..self.offset(rows.end)?;
        if entries.start <= entries.end && entries.end <= self.columns.len() {
            Ok(entries)
        } else {
            Err(Fault::BadIndex)
        }
    }

    #[inline]
    pub(crate) fn row(&self, row: usize) -> Result<Range<usize>> {
        self.entries(row..row.wrapping_add(1))
    }
}

/// Runs of items, each of which is one unit of work.
#[derive(Clone, Copy, Debug)]
pub struct Chunks {
    items: usize,
    items_per_unit: usize,
}

impl Chunks {
    /// This many simple steps take some tens of microseconds.
    const STEPS_PER_UNIT: usize = 1 << 14;

    /// The steps are those of all the items together.
    pub fn new(items: usize, steps: usize) -> Self {
        let units = steps.saturating_add(items).div_ceil(Self::STEPS_PER_UNIT).max(1);
        Self { items, items_per_unit: items.div_ceil(units).max(1) }
    }

    pub fn units(&self) -> usize {
        self.items.div_ceil(self.items_per_unit)
    }

    pub fn items(&self, units: Range<usize>) -> Range<usize> {
        units.start * self.items_per_unit..self.items.min(units.end * self.items_per_unit)
    }
}

/// Turns the length of each row `r`, which is in `offsets[r + 1]`, into offsets, and sets the one element of `total`.
///
/// If the last offset would not fit its type, every row is left empty and the total is -1.
pub fn counts_to_offsets(offsets: Array, base: usize, total: Array) -> Result {
    let base = base as i64;
    let mut end = base;
    offsets.set_integer(0, base)?;
    for row in 1..offsets.len() {
        end = end.saturating_add(offsets.integer(row)?);
        offsets.set_integer(row, end)?;
    }
    if offsets.element_bytes() == size_of::<i32>() && end > i32::MAX.into() {
        for row in 1..offsets.len() {
            offsets.set_integer(row, base)?;
        }
        return total.set_integer(0, -1);
    }
    total.set_integer(0, end - base)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offsets_of<const N: usize>(mut counts: [i32; N]) -> ([i32; N], i32) {
        let mut total = 0;
        // SAFETY: both are local, and nothing else uses them during the call.
        let arrays =
            unsafe { [Array::new(counts.as_mut_ptr().cast(), N, 4), Array::new((&raw mut total).cast(), 1, 4)] };
        counts_to_offsets(arrays[0], 1, arrays[1]).unwrap();
        (counts, total)
    }

    #[test]
    fn a_total_that_does_not_fit_leaves_the_matrix_empty() {
        assert_eq!(offsets_of([7, 2, 0, i32::MAX - 3]), ([1, 3, 3, i32::MAX], i32::MAX - 1));
        assert_eq!(offsets_of([7, 2, 0, i32::MAX - 2]), ([1; 4], -1));
    }
}

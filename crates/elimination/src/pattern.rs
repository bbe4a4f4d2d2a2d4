//! Where the entries of a square matrix in compressed rows lie.

use std::ops::Range;

use crate::{Fault, Result, filled};

#[derive(Clone, Copy)]
pub enum Indices<'a> {
    Narrow(&'a [i32]),
    Wide(&'a [i64]),
}

/// What each entry is: a dense square of values. Plain compressed rows have blocks of one.
#[derive(Clone, Copy)]
pub struct Block {
    pub size: usize,
    pub is_by_columns: bool,
}

#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    /// Where each row starts, and where the last ends.
    pub offsets: Indices<'a>,
    pub columns: Indices<'a>,
    /// The number of the first row, column and entry.
    pub base: i64,
    pub block: Block,
}

impl Indices<'_> {
    #[inline(always)]
    pub(crate) fn count(&self) -> usize {
        match self {
            Self::Narrow(indices) => indices.len(),
            Self::Wide(indices) => indices.len(),
        }
    }

    #[inline(always)]
    pub(crate) fn at(&self, position: usize) -> i64 {
        match self {
            Self::Narrow(indices) => indices[position].into(),
            Self::Wide(indices) => indices[position],
        }
    }
}

impl Block {
    pub const SINGLE: Self = Self { size: 1, is_by_columns: false };

    /// Where a value of one entry lies among all the matrix's values.
    #[inline(always)]
    pub(crate) fn place(self, entry: usize, row: usize, column: usize) -> usize {
        let (major, minor) = if self.is_by_columns { (column, row) } else { (row, column) };
        (entry * self.size + major) * self.size + minor
    }
}

impl Pattern<'_> {
    /// The number of rows, of blocks.
    #[inline(always)]
    pub(crate) fn order(&self) -> usize {
        self.offsets.count().saturating_sub(1)
    }

    #[inline(always)]
    pub(crate) fn entries(&self, row: usize) -> Result<Range<usize>> {
        let start = self.offsets.at(row).wrapping_sub(self.base) as usize;
        let end = self.offsets.at(row + 1).wrapping_sub(self.base) as usize;
        if start <= end && end <= self.columns.count() { Ok(start..end) } else { Err(Fault::BadIndex) }
    }

    /// Counts from zero. The column may lie outside the matrix.
    #[inline(always)]
    pub(crate) fn column(&self, entry: usize) -> usize {
        self.columns.at(entry).wrapping_sub(self.base) as usize
    }

    pub fn first_row_without_diagonal(&self) -> Result<Option<usize>> {
        for row in 0..self.order() {
            if !self.entries(row)?.any(|entry| self.column(entry) == row) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

/// Compresses the rows of a matrix of coordinates, which must not descend. The offsets have the same base.
pub fn offsets_of_rows(rows: Indices, order: usize, base: i64) -> Result<Vec<i64>> {
    let mut offsets = filled(order + 1, base + rows.count() as i64)?;
    let mut started = 0;
    for entry in 0..rows.count() {
        let row = rows.at(entry).wrapping_sub(base) as usize;
        if row >= order || row + 1 < started {
            return Err(Fault::BadIndex);
        }
        offsets[started..row + 1].fill(base + entry as i64);
        started = row + 1;
    }
    Ok(offsets)
}

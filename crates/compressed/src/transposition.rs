//! Transposition, which is a counting sort of the entries by column. So each row of the result is sorted.

use std::ops::Range;

use bytemuck::Pod;

use crate::array::{at, within};
use crate::distribution::{Distribution, Phase};
use crate::number::{Index, Nothing};
use crate::typed::Typed;
use crate::{Array, Matrix, Result};

/// The indices have 32 bits. A value may have any size, so it may be a block. If the result has none, none are moved.
pub struct Transposition<'a> {
    pub source: Matrix<'a>,
    pub result: Matrix<'a>,
    /// Its items are the entries, and its buckets the source's columns.
    pub distribution: Distribution,
    pub table: Array<'a>,
}

impl Transposition<'_> {
    pub fn run(&self, phase: Phase, units: Range<usize>) -> Result {
        for unit in units {
            match phase {
                Phase::Count => self.count(unit)?,
                Phase::TotalGroups => self.distribution.total_group(self.table, unit)?,
                Phase::FindStarts => self.find_offsets(unit)?,
                Phase::Deal => self.deal(unit)?,
            }
        }
        Ok(())
    }

    fn count(&self, piece: usize) -> Result {
        let counts = self.distribution.cleared_counts(self.table, piece)?;
        let entries = self.source.entries(self.rows(piece)?)?;
        let base = self.source.base;
        for column in within(self.source.columns.cells::<i32>(), entries)? {
            counts.advance(column.get().position(base))?;
        }
        Ok(())
    }

    fn find_offsets(&self, group: usize) -> Result {
        let Matrix { offsets, base, .. } = self.result;
        if group == 0 {
            offsets.set_integer(0, base as i64)?;
        }
        let ends = within(offsets.cells(), 1..offsets.len())?;
        let set_end = move |row, end| at(ends, row).map(|offset| offset.set(i32::with_base(end, base)));
        self.distribution.find_starts(self.table, group, set_end)
    }

    fn deal(&self, piece: usize) -> Result {
        match if self.result.values.len() == 0 { 0 } else { self.result.values.element_bytes() } {
            0 => self.deal_entries::<Nothing>(piece, |_, _| Ok(())),
            4 => self.deal_entries::<[u8; 4]>(piece, |_, _| Ok(())),
            8 => self.deal_entries::<[u8; 8]>(piece, |_, _| Ok(())),
            16 => self.deal_entries::<[u8; 16]>(piece, |_, _| Ok(())),
            _ => self.deal_entries::<Nothing>(piece, |to, from| {
                self.result.values.copy_element(to, &self.source.values, from)
            }),
        }
    }

    /// A value of a usual size moves as a `T`. For others, `moved` is told each entry's new and old place.
    #[inline(never)]
    fn deal_entries<T: Pod>(&self, piece: usize, moved: impl Fn(usize, usize) -> Result) -> Result {
        let places = self.distribution.counts(self.table, piece)?;
        let source = Typed::<i32, T>::new(self.source);
        let result = Typed::<i32, T>::new(self.result).entries;
        let rows = self.rows(piece)?;
        let mut entry = self.source.offset(rows.start)?;
        for row in rows {
            for (column, value) in source.row(row)?.iter() {
                let place = places.advance(column)?;
                result.set(place, row, value)?;
                moved(place, entry)?;
                entry += 1;
            }
        }
        Ok(())
    }

    /// A piece has the rows that start among its entries.
    fn rows(&self, piece: usize) -> Result<Range<usize>> {
        let starts = within(self.source.offsets.cells::<i32>(), 0..self.source.rows())?;
        let rows_before = |entry| starts.partition_point(|start| start.get().position(self.source.base) < entry);
        let entries = self.distribution.items(piece);
        let end = if self.distribution.is_last(piece) { starts.len() } else { rows_before(entries.end) };
        Ok(rows_before(entries.start)..end)
    }
}

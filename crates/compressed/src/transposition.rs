//! Transposition, which is a counting sort of the entries by column. So each row of the result is sorted.

use std::ops::Range;

use crate::array::{at, within};
use crate::distribution::{Distribution, Phase};
use crate::number::Index;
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
        for column in within(self.source.columns.cells::<i32>(), entries)? {
            counts.advance(column.get().position(self.source.base))?;
        }
        Ok(())
    }

    fn find_offsets(&self, group: usize) -> Result {
        let Matrix { offsets, base, .. } = self.result;
        if group == 0 {
            offsets.set_integer(0, base as i64)?;
        }
        self.distribution.find_starts(self.table, group, |row, end| offsets.set_integer(row + 1, (end + base) as i64))
    }

    fn deal(&self, piece: usize) -> Result {
        let Self { source, result, .. } = *self;
        let places = self.distribution.counts(self.table, piece)?;
        let source_columns = source.columns.cells::<i32>();
        let result_columns = result.columns.cells::<i32>();
        let has_values = result.values.len() > 0;
        for row in self.rows(piece)? {
            for entry in source.row(row)? {
                let place = places.advance(at(source_columns, entry)?.get().position(source.base))?;
                at(result_columns, place)?.set(i32::with_base(row, result.base));
                if has_values {
                    result.values.copy_element(place, &source.values, entry)?;
                }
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

//! A matrix whose types are known, as the inner loops take it.

use std::cell::Cell;
use std::ops::Range;

use bytemuck::Pod;

use crate::array::within;
use crate::number::Index;
use crate::{Fault, Matrix, Result};

/// One of the two is empty. So the test of a row's bounds also tells the width, which need not be a type.
#[derive(Clone, Copy)]
pub struct Offsets<'a> {
    narrow: &'a [Cell<i32>],
    wide: &'a [Cell<i64>],
    base: usize,
}

impl<'a> Offsets<'a> {
    pub fn of(matrix: &Matrix<'a>) -> Self {
        Self { narrow: matrix.offsets.cells(), wide: matrix.offsets.cells(), base: matrix.base }
    }

    /// The range is not checked.
    #[inline(always)]
    pub fn row(&self, row: usize) -> Result<Range<usize>> {
        if row < self.narrow.len().saturating_sub(1) {
            Ok(self.narrow[row].get().position(self.base)..self.narrow[row + 1].get().position(self.base))
        } else if row < self.wide.len().saturating_sub(1) {
            Ok(self.wide[row].get().position(self.base)..self.wide[row + 1].get().position(self.base))
        } else {
            Err(Fault::BadIndex)
        }
    }
}

#[derive(Clone, Copy)]
pub struct Typed<'a, J, T> {
    offsets: Offsets<'a>,
    /// All the entries. There are as many values as columns.
    pub entries: Row<'a, J, T>,
}

#[derive(Clone, Copy)]
pub struct Row<'a, J, T> {
    pub columns: &'a [Cell<J>],
    pub values: &'a [Cell<T>],
    pub base: usize,
}

impl<'a, J: Index, T: Pod> Typed<'a, J, T> {
    #[inline(always)]
    pub fn new(matrix: Matrix<'a>) -> Self {
        let columns = matrix.columns.cells();
        let values = matrix.values.cells();
        let count = columns.len().min(values.len());
        let entries = Row { columns: &columns[..count], values: &values[..count], base: matrix.base };
        Self { offsets: Offsets::of(&matrix), entries }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> Result<Row<'a, J, T>> {
        let Row { columns, values, base } = self.entries;
        let entries = self.offsets.row(row)?;
        Ok(Row { columns: within(columns, entries.clone())?, values: within(values, entries)?, base })
    }
}

impl<J: Index, T: Pod> Row<'_, J, T> {
    /// Each entry's column, from zero, and its value.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = (usize, T)> {
        self.columns.iter().zip(self.values).map(move |(column, value)| (column.get().position(self.base), value.get()))
    }

    #[inline(always)]
    pub fn set(&self, slot: usize, column: usize, value: T) -> Result {
        let (Some(column_slot), Some(value_slot)) = (self.columns.get(slot), self.values.get(slot)) else {
            return Err(Fault::BadIndex);
        };
        column_slot.set(J::with_base(column, self.base));
        value_slot.set(value);
        Ok(())
    }
}

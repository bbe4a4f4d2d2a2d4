//! A matrix as the factorisations need it: single values, in rows whose columns are in range and ascend.
//!
//! Most matrices are so already, and are used where they lie. Any other is copied. Factorising a matrix of blocks is
//! the same as factorising the matrix of all their values, so blocks need no algorithm of their own.

use std::borrow::Cow;
use std::ops::Range;

use crate::{Fault, Indices, Pattern, Result, reserved};

pub struct Sorted<'a> {
    pub rows: Vec<Row>,
    /// They keep their base.
    pub columns: Cow<'a, [i32]>,
    pub base: usize,
    /// For a copy, where each entry's value lies in the original.
    places: Option<Vec<usize>>,
}

/// Its numbers are narrow to spare the cache.
#[derive(Clone, Copy)]
pub struct Row {
    start: u32,
    /// The first entry that is not left of the diagonal.
    middle: u32,
    end: u32,
    has_diagonal: bool,
}

impl Row {
    fn new(entries: Range<usize>, columns: &[i32], own_column: usize) -> Self {
        let columns = &columns[entries.clone()];
        let left = columns.iter().take_while(|&&column| (column as usize) < own_column).count();
        let has_diagonal = columns.get(left).is_some_and(|&column| column as usize == own_column);
        let start = entries.start as u32;
        Self { start, middle: start + left as u32, end: entries.end as u32, has_diagonal }
    }

    pub fn entries(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn left(self) -> Range<usize> {
        self.start as usize..self.middle as usize
    }

    pub fn diagonal(self) -> Option<usize> {
        self.has_diagonal.then_some(self.middle as usize)
    }

    pub fn right(self) -> Range<usize> {
        self.middle as usize + usize::from(self.has_diagonal)..self.end as usize
    }
}

impl<'a> Sorted<'a> {
    /// It holds fewer than 2^32 values.
    pub fn of(pattern: &Pattern<'a>) -> Result<Self> {
        u32::try_from(pattern.columns.count() * pattern.block.size.pow(2)).map_err(|_| Fault::OutOfMemory)?;
        match pattern.columns {
            Indices::Narrow(columns) if pattern.block.size == 1 => {
                Self::borrowing(pattern, columns)?.map_or_else(|| Self::copying(pattern), Ok)
            }
            _ => Self::copying(pattern),
        }
    }

    /// Returns nothing if a row is out of order.
    fn borrowing(pattern: &Pattern, columns: &'a [i32]) -> Result<Option<Self>> {
        let order = pattern.order();
        let base = pattern.base as usize;
        let mut rows = reserved(order)?;
        for row in 0..order {
            let entries = pattern.entries(row)?;
            if !columns[entries.clone()].is_sorted() {
                return Ok(None);
            }
            if !entries.is_empty() && pattern.column(entries.start).max(pattern.column(entries.end - 1)) >= order {
                return Err(Fault::BadIndex);
            }
            rows.push(Row::new(entries, columns, row + base));
        }
        Ok(Some(Self { rows, columns: columns.into(), base, places: None }))
    }

    fn copying(pattern: &Pattern) -> Result<Self> {
        let block = pattern.block;
        let order = pattern.order() * block.size;
        i32::try_from(order).map_err(|_| Fault::OutOfMemory)?;
        let count = pattern.columns.count() * block.size * block.size;
        let mut rows = reserved(order)?;
        let mut columns = reserved(count)?;
        let mut places = reserved(count)?;
        let mut entries = Vec::new();
        for block_row in 0..pattern.order() {
            entries.clear();
            entries.extend(pattern.entries(block_row)?.map(|entry| (pattern.column(entry), entry)));
            entries.sort_unstable();
            if entries.last().is_some_and(|&(column, _)| column >= pattern.order()) {
                return Err(Fault::BadIndex);
            }
            for row in 0..block.size {
                let start = columns.len();
                for &(block_column, entry) in &entries {
                    columns.extend((0..block.size).map(|column| (block_column * block.size + column) as i32));
                    places.extend((0..block.size).map(|column| block.place(entry, row, column)));
                }
                rows.push(Row::new(start..columns.len(), &columns, rows.len()));
            }
        }
        Ok(Self { rows, columns: columns.into(), base: 0, places: Some(places) })
    }

    /// Returns the original's values in this one's order.
    pub fn arrange<'v, T: Copy>(&self, values: &'v [T]) -> Result<Cow<'v, [T]>> {
        let Some(places) = &self.places else { return Ok(values.into()) };
        let mut arranged = reserved(places.len())?;
        arranged.extend(places.iter().map(|&place| values[place]));
        Ok(arranged.into())
    }

    /// Lets `work` change the original's values, which it sees in this one's order.
    pub fn update<T: Copy, R>(&self, values: &mut [T], work: &dyn Fn(&mut [T]) -> Result<R>) -> Result<R> {
        let Some(places) = &self.places else { return work(values) };
        let mut arranged = self.arrange(values)?.into_owned();
        let result = work(&mut arranged)?;
        for (&place, value) in places.iter().zip(arranged) {
            values[place] = value;
        }
        Ok(result)
    }
}

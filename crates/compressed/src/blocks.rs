//! Changes the size of a matrix's blocks. Plain compressed rows are blocks of one by one.
//!
//! The result has a block wherever it overlaps one of the source's, and zeros where the source has nothing.

use std::ops::Range;

use crate::array::{at, within};
use crate::number::Index;
use crate::{Fault, Matrix, Result};

/// The indices have 32 bits, and the values are single numbers, block after block.
#[derive(Clone, Copy)]
pub struct Blocked<'a> {
    pub matrix: Matrix<'a>,
    pub height: usize,
    pub width: usize,
}

pub struct Reblocking<'a> {
    pub source: Blocked<'a>,
    /// How many columns of blocks the source has.
    pub source_columns: usize,
    pub result: Blocked<'a>,
    /// The order of the numbers in a block, in both matrices.
    pub is_row_major: bool,
}

fn overlap(left: Range<usize>, right: Range<usize>) -> Range<usize> {
    left.start.max(right.start)..left.end.min(right.end)
}

/// The rows or columns of numbers that a block covers.
fn span(block: usize, size: usize) -> Range<usize> {
    block * size..(block + 1) * size
}

/// The blocks that cover these rows or columns of numbers.
fn covering(numbers: Range<usize>, size: usize) -> Range<usize> {
    numbers.start / size..numbers.end.div_ceil(size)
}

impl Reblocking<'_> {
    /// Leaves the length of each of these rows of the result for [`crate::counts_to_offsets`].
    pub fn count(&self, rows: Range<usize>) -> Result {
        let mut columns = Vec::new();
        for row in rows {
            self.find_columns(row, &mut columns)?;
            self.result.matrix.offsets.set_integer(row + 1, columns.len() as i64)?;
        }
        Ok(())
    }

    pub fn fill(&self, rows: Range<usize>) -> Result {
        let Blocked { matrix, height, width } = self.result;
        let mut columns = Vec::new();
        for row in rows {
            self.find_columns(row, &mut columns)?;
            let blocks = matrix.row(row)?;
            if blocks.len() != columns.len() {
                return Err(Fault::BadIndex);
            }
            for (slot, &column) in within(matrix.columns.cells(), blocks.clone())?.iter().zip(&columns) {
                slot.set(i32::with_base(column, matrix.base));
            }
            matrix.values.zero(blocks.start * height * width..blocks.end * height * width)?;
            for source_row in self.source_rows(row) {
                self.copy_row(source_row, row, blocks.start, &columns)?;
            }
        }
        Ok(())
    }

    fn source_rows(&self, row: usize) -> Range<usize> {
        overlap(covering(span(row, self.result.height), self.source.height), 0..self.source.matrix.rows())
    }

    /// The columns of numbers that one of the source's blocks covers.
    fn source_span(&self, block: usize) -> Result<Range<usize>> {
        let Blocked { matrix, width, .. } = self.source;
        let column = at(matrix.columns.cells::<i32>(), block)?.get().position(matrix.base);
        if column < self.source_columns { Ok(span(column, width)) } else { Err(Fault::BadIndex) }
    }

    fn find_columns(&self, row: usize, columns: &mut Vec<usize>) -> Result {
        columns.clear();
        for block in self.source.matrix.entries(self.source_rows(row))? {
            for column in covering(self.source_span(block)?, self.result.width) {
                if columns.last() != Some(&column) {
                    columns.try_reserve(1)?;
                    columns.push(column);
                }
            }
        }
        columns.sort_unstable();
        columns.dedup();
        Ok(())
    }

    /// Copies what a row of the source's blocks has in common with a row of the result's.
    fn copy_row(&self, source_row: usize, row: usize, first_block: usize, columns: &[usize]) -> Result {
        let Self { source, result, .. } = self;
        let source_lines = span(source_row, source.height);
        let lines = span(row, result.height);
        for source_block in source.matrix.row(source_row)? {
            let source_span = self.source_span(source_block)?;
            for column in covering(source_span.clone(), result.width) {
                let block = first_block + columns.binary_search(&column).map_err(|_| Fault::BadIndex)?;
                let span = span(column, result.width);
                for i in overlap(source_lines.clone(), lines.clone()) {
                    for j in overlap(source_span.clone(), span.clone()) {
                        let from = self.position(source, source_block, i - source_lines.start, j - source_span.start);
                        let to = self.position(result, block, i - lines.start, j - span.start);
                        result.matrix.values.copy_element(to, &source.matrix.values, from)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn position(&self, shape: &Blocked, block: usize, i: usize, j: usize) -> usize {
        block * shape.height * shape.width + if self.is_row_major { i * shape.width + j } else { j * shape.height + i }
    }
}

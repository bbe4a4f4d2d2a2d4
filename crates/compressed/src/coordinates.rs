//! Between the offsets of rows and each entry's row index. Both have 32 bits.

use std::ops::Range;

use crate::array::within;
use crate::number::Index;
use crate::typed::Offsets;
use crate::{Matrix, Result};

/// Sets the matrix's `columns` in these rows to the index of their row.
pub fn expand(matrix: &Matrix, rows: Range<usize>) -> Result {
    let offsets = Offsets::of(matrix);
    let indices = matrix.columns.cells::<i32>();
    let base = matrix.base;
    for row in rows {
        for index in within(indices, offsets.row(row)?)? {
            index.set(i32::with_base(row, base));
        }
    }
    Ok(())
}

/// Sets some of the matrix's offsets from its `columns`, which are the sorted indices of rows.
pub fn compress(matrix: &Matrix, wanted: Range<usize>) -> Result {
    let indices = matrix.columns.cells::<i32>();
    let base = matrix.base;
    let is_before = |index: i32, row: usize| i64::from(index) < (row + base) as i64;
    let mut entry = indices.partition_point(|index| is_before(index.get(), wanted.start));
    for (row, offset) in wanted.clone().zip(within(matrix.offsets.cells(), wanted)?) {
        entry += indices[entry..].iter().take_while(|index| is_before(index.get(), row)).count();
        // As in rocSPARSE, the first and the last do not depend on the indices.
        let start = if row == matrix.rows() { indices.len() } else { entry };
        offset.set(i32::with_base(if row == 0 { 0 } else { start }, base));
    }
    Ok(())
}

//! Checks the sparse matrices that the older functions take as separate arrays.

use super::product::Sparse;
use crate::prelude::*;

/// The values, the offsets and the column indices, in the order in which C has them.
pub type Arrays = [Array; 3];

pub fn general_and_sorted(descr: Id<MatDescr>) -> Outcome<MatDescr> {
    let descr = descr.get()?;
    descr.require_general()?;
    descr.require_sorted()?;
    Ok(descr)
}

pub fn csr(operation: Operation, sizes: [Int; 3], [values, offsets, indices]: Arrays, base: Base) -> Outcome<Sparse> {
    let [rows, _, count] = sizes;
    require_sizes(&sizes)?;
    require_arrays(rows, &[offsets])?;
    require_arrays(count, &[values, indices])?;
    Ok(Sparse::new(Csr::new(sizes, offsets, indices, values, base), values, operation))
}

pub fn bsr(operation: Operation, sizes: [Int; 3], arrays: Arrays, block: Block, base: Base) -> Outcome<Sparse> {
    require(operation == Operation::None, Failure::NotImplemented)?;
    require(block.rows > 0 && block.columns > 0, Failure::InvalidSize)?;
    Ok(Sparse { block, ..csr(operation, sizes, arrays, base)? })
}

/// Only the CSR products know kinds of matrix other than the general one.
pub fn require_kind(descr: &MatDescr, rows: i64, columns: i64) -> Outcome {
    require(descr.kind != MatrixType::Hermitian, Failure::NotImplemented)?;
    require(descr.kind == MatrixType::General || rows == columns, Failure::InvalidSize)?;
    descr.require_sorted()
}

//! The checks that the older functions share, each of which takes a matrix as a descriptor and three arrays.

use crate::prelude::*;

/// The `count` of a matrix whose function is not told it. The last offset then says.
pub const UNCOUNTED: i64 = i64::MAX;
pub const ABSENT: Array = Array { address: 0, element: Datatype::I32 };

/// Returns the base of a matrix that must say that it is sorted.
pub fn sorted_base(descr: Id<MatDescr>) -> Outcome<Base> {
    let descr = descr.get()?;
    descr.require_sorted()?;
    Ok(descr.base)
}

/// Returns the base of a matrix that must say that it is general and sorted.
pub fn general_base(descr: Id<MatDescr>) -> Outcome<Base> {
    descr.get()?.require_general()?;
    sorted_base(descr)
}

pub fn require_block_sizes(sizes: &[i64]) -> Outcome {
    require(sizes.iter().all(|&size| size > 0), Failure::InvalidSize)
}

pub fn require_offsets(matrix: &Csr) -> Outcome {
    require_arrays(matrix.rows, &[matrix.offsets.array()])
}

/// Requires the offsets, and the arrays with an element for each entry. If one of those is null and the matrix is
/// [`UNCOUNTED`], this waits to learn whether it has entries.
pub fn require_entries(call: &Call, matrix: &Csr, arrays: &[Array]) -> Outcome {
    require_offsets(matrix)?;
    if arrays.iter().any(|array| array.is_null()) {
        require_arrays(counted(call, matrix)?.count, arrays)?;
    }
    Ok(())
}

/// Waits for the last offset, if the matrix is [`UNCOUNTED`].
pub fn counted(call: &Call, matrix: &Csr) -> Outcome<Csr> {
    if matrix.count != UNCOUNTED {
        return Ok(*matrix);
    }
    if matrix.rows == 0 {
        return Ok(Csr { count: 0, ..*matrix });
    }
    let count =
        fetch_integer(call, matrix.offsets.array().offset(matrix.rows))?.saturating_sub(matrix.offsets.base.into());
    require_sizes(&[count])?;
    Ok(Csr { count, ..*matrix })
}

/// Waits for the first element of an array of offsets or indices.
pub fn fetch_integer(call: &Call, array: Array) -> Outcome<i64> {
    match array.element {
        Datatype::I64 => call.fetch(array.address),
        _ => call.fetch::<i32>(array.address).map(i64::from),
    }
}

//! The objects by which a program describes its matrices and vectors.

mod dense;
mod hybrid;
mod info;
mod properties;
mod sparse_matrix;
mod sparse_matrix_access;
mod sparse_matrix_creation;
mod sparse_matrix_parts;
mod sparse_vector;

pub use self::dense::{DnMat, DnVec};
pub use self::hybrid::{Hyb, HybId};
pub use self::info::{ColorInfo, MatInfo};
pub use self::properties::MatDescr;
pub use self::sparse_matrix::{Batch, SpMat};
pub use self::sparse_vector::SpVec;
use crate::prelude::*;

/// A function that gives several answers gives none if one has nowhere to go.
fn require_none_null(are_null: &[bool]) -> Outcome {
    require(!are_null.contains(&true), Failure::InvalidPointer)
}

fn index_type(array: Array) -> IndexType {
    match array.element {
        Datatype::U16 => IndexType::U16,
        Datatype::I64 => IndexType::I64,
        _ => IndexType::I32,
    }
}

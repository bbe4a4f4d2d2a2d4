//! The C functions, which check their arguments in the order in which rocBLAS does.

mod elementwise;
mod gemm;
mod gemm_ex;
mod rank_k;
mod semiring;
mod solutions;
mod symmetric;
mod triangular;

mod prelude {
    pub use crate::level3::coefficient::{Coefficient, Given};
    pub use crate::level3::matrix::{Batch, Factor, Part, Structure, triangle};
    pub use crate::level3::precision::{Precision, Typed, Types};
    pub use crate::level3::product::Product;
    pub use crate::prelude::*;

    /// Whether the special matrix is the left factor.
    pub fn is_left(side: Side) -> Outcome<bool> {
        require(side != Side::Both, Failure::InvalidValue)?;
        Ok(side == Side::Left)
    }
}

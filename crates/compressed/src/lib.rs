//! The irregular algorithms on compressed sparse rows: products, sums, transposition, sorting and reblocking.
//!
//! The crate starts no thread. Each job is a short list of phases, and each phase is a number of units, which any
//! threads may run in any order. The result does not depend on how they are shared out.
//!
//! Nothing in a matrix is trusted. Every access is checked against its [`Array`], and an offset or index that is out of
//! range gives a [`Fault`]. The public functions are not generic, so they are optimised even in a debug build.

mod accumulator;
mod array;
pub mod blocks;
pub mod coordinates;
pub mod distribution;
mod matrix;
mod number;
pub mod product;
pub mod selection;
pub mod sorting;
pub mod sum;
pub mod transposition;
mod typed;

pub use self::array::Array;
pub use self::matrix::{Chunks, Matrix, counts_to_offsets};
pub use self::number::Precision;

pub type Result<T = ()> = std::result::Result<T, Fault>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// An offset or an index is out of range, or a result does not have the pattern that was counted for it.
    BadIndex,
    OutOfMemory,
}

impl From<std::collections::TryReserveError> for Fault {
    fn from(_: std::collections::TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

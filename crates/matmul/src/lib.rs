//! Matrix products and triangular solves on the CPU, cut into pieces that any threads may run.
//!
//! The arithmetic is done by the microkernels of the `gemm` crates, each of which keeps a few columns of the result in
//! vector registers. This crate is the loops around them, after Goto and van de Geijn: it packs a block of the left
//! factor so that it stays in the L2 cache, and streams the right factor past it. Packing also widens narrow types and
//! fills in symmetric and triangular matrices, so one set of loops serves all of level 3.
//!
//! Callers have checked their arguments. A piece allocates nothing, takes no lock and has no thread-local state, so it
//! may be abandoned at a fault. It needs 1.5 MiB of stack.

mod blocks;
mod factor;
mod microkernels;
mod number;
mod packing;
mod part;
mod product;
mod result;
mod simd;
mod small;
mod solve;
mod storage;
#[cfg(test)]
mod tests;
mod tiling;
mod workspace;

pub use num_complex::Complex64;

pub use self::factor::{Factor, Structure};
pub use self::part::Part;
pub use self::product::{Plan, Product};
pub use self::solve::{MAX_UNKNOWNS, Solve};
pub use self::storage::Precision;
pub use self::workspace::Workspace;

//! Triangular solves, incomplete factorisations, banded solvers and colouring.
//!
//! In most of these each row waits for earlier ones, so they are native tasks, whose algorithms are in
//! [`rosehip_elimination`]. Those need no schedule and no transpose, so an analysis only looks for missing pivots.
//! Batches of banded systems are kernels.

mod analysis;
mod banded;
mod block_factors;
mod block_solves;
mod colouring;
mod factorisation;
mod factors;
mod generic_solves;
mod host;
mod interleaved;
mod iterative_factors;
mod matrix;
mod missing;
mod pivots;
mod solves;
mod substitution;
mod tridiagonal;

pub use self::analysis::Kept;

/// The functions ask for so much, though they use none, since a buffer must not be null.
const BUFFER_BYTES: usize = 256;

fn buffer_bytes(is_empty: bool) -> usize {
    if is_empty { 0 } else { BUFFER_BYTES }
}

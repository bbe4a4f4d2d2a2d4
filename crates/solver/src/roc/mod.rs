//! rocSOLVER's functions. hipSOLVER's call these.

mod aliases;
mod block_tridiagonal;
pub mod cholesky;
mod elementary;
pub mod indefinite;
mod inverses;
pub mod least_squares;
pub mod lu;
pub mod orthogonal;
pub mod qr;
pub mod reflections;
mod reflectors;
mod refused;
mod settings;

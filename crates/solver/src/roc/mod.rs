//! rocSOLVER's functions. hipSOLVER's call these.

mod aliases;
mod bidiagonal;
mod block_tridiagonal;
pub mod cholesky;
mod eigenvalues;
mod elementary;
mod generalised;
pub mod indefinite;
mod inverses;
pub mod least_squares;
pub mod lu;
pub mod orthogonal;
pub mod qr;
pub mod reductions;
pub mod reflections;
mod reflectors;
mod refused;
mod settings;
mod singular_values;
mod tridiagonal;

//! Reference LAPACK, as the dense solvers call it.
//!
//! The Makefile links netlib's static LAPACK and BLAS into each library that uses this crate, and hides their symbols.
//! This crate gives them what they lack: quick forms of the BLAS routines that take the time ([`blas`]), and the little
//! that they need of Fortran's run-time library ([`fortran_runtime`]). Everything runs on the calling thread, keeps no
//! state and takes no lock, so any number of workers may be inside it. It needs 1.5 MiB of stack.
//!
//! [`lapack!`] calls any routine in any precision. [`routines`] has safe forms of those that several solvers use.

mod blas;
mod call;
mod fortran_runtime;
mod number;
pub mod routines;
pub mod spectral;
mod views;
mod work;

pub use self::call::{Argument, Arguments};
pub use self::number::{Letter, Number, RealNumber};
pub use self::views::{Buffer, Matrix, Vector};
pub use self::work::Work;

/// Why a routine could not give its results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    OutOfMemory,
    /// LAPACK has refused an argument, or the program's data holds an index that is out of range.
    Refused,
}

pub type Result<T = ()> = std::result::Result<T, Fault>;

/// Lets through an `info` that describes the matrix, and not a bad argument.
pub fn accepted(info: i32) -> Result<i32> {
    if info < 0 { Err(Fault::Refused) } else { Ok(info) }
}

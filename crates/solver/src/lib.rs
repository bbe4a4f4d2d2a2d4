//! The C functions of `librocsolver` and `libhipsolver`.
//!
//! One `#[rocsolver]` function checks the arguments of every precision and form of an operation, in the order in which
//! rocSOLVER does, and then gives its stream a [`job::Job`] that calls LAPACK. Both libraries use rocBLAS's handle,
//! through librocblas's public functions.
#![allow(non_snake_case, non_upper_case_globals)]

mod arguments;
mod call;
mod failure;
mod hip;
mod job;
mod options;
mod panels;
mod roc;
mod rocblas;
mod spectrum;
pub mod types;

use rosehip_library::boundary;

use self::arguments::{Arrays, Results};
use self::call::Call;

mod prelude {
    pub use rosehip_declare::{hip, hipsolver, rocsolver};
    pub use rosehip_lapack::{Buffer, Fault, Matrix, Number, RealNumber, Vector, Work, accepted, lapack, routines};
    pub use rosehip_library::*;

    pub use crate::arguments::*;
    pub use crate::call::*;
    pub use crate::failure::*;
    pub use crate::job::*;
    pub use crate::options::*;
    pub use crate::types::*;
}

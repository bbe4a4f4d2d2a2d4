//! The C functions of `librocblas` and `libhipblas`.
//!
//! One `#[blas]` function checks the arguments of every precision and form of an operation, in the order in which
//! rocBLAS does, and then gives its stream the work. [`rosehip_declare::blas`] says how it is declared.
#![allow(non_snake_case, non_upper_case_globals)]

mod arguments;
mod auxiliary;
mod call;
mod failure;
mod handle;
mod level1;
mod level2;
mod level3;
mod mailbox;
mod options;
mod solvers;
pub mod types;

use rosehip_library::boundary;

use self::arguments::{Arrays, Results, Scalar};
use self::call::Call;
use self::options::{Enumeration, Library};

mod prelude {
    pub use rosehip_declare::{blas, hip};
    pub use rosehip_library::*;

    pub use crate::arguments::*;
    pub use crate::call::*;
    pub use crate::failure::*;
    pub use crate::options::*;
    pub use crate::types::*;
}

//! The C functions of `librocsparse` and `libhipsparse`.
//!
//! One `#[sparse]` function checks the arguments of every precision of an operation, in the order in which rocSPARSE
//! does, and then gives its stream the work. [`rosehip_declare::sparse`] says how it is declared. The indices in a
//! matrix are the program's word, so nothing is ever written through one that lies outside the matrix.
#![allow(non_snake_case, non_upper_case_globals)]

mod about;
pub mod arguments;
pub mod call;
mod conversion;
mod debugging;
pub mod descriptors;
mod extra;
pub mod failure;
mod handle;
pub mod memory;
pub mod object;
pub mod options;
mod products;
mod solvers;
pub mod types;
pub mod views;

use rosehip_library::boundary;

use self::prelude::*;

mod prelude {
    pub use rosehip_declare::{hip, sparse};
    pub use rosehip_library::*;

    pub use crate::arguments::*;
    pub use crate::call::*;
    pub use crate::descriptors::*;
    pub use crate::failure::*;
    pub use crate::memory::*;
    pub use crate::object::*;
    pub use crate::options::*;
    pub use crate::types::*;
    pub use crate::views::*;
}

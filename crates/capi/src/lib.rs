//! The C functions of `libamdhip64`.
//!
//! Raw pointers, handles and panics stop here: a function converts its arguments, looks its handles up and calls
//! [`rosehip_runtime`]. [`rosehip_declare`] says how a function is declared. This is a static library, to be linked
//! into a shared one with `exports.map` as its version script.
#![allow(non_snake_case, non_upper_case_globals)]

mod boundary;
mod early;
mod missing;
mod pointer;
mod stream;
pub mod types;

mod prelude {
    pub use rosehip_declare::hip;
    pub use rosehip_runtime::{Error, Result};

    pub use crate::boundary::Status;
    pub use crate::types::*;
}

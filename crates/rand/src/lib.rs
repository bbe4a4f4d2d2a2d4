//! The C functions of `librocrand` and `libhiprand`.
//!
//! A generator gives the numbers that rocRAND's does. The kernels take the engines and distributions from AMD's device
//! headers. This crate supplies the rest: which engine makes which part of the output, and where the next call goes on.
#![allow(non_camel_case_types, non_snake_case)]

mod api;
mod device;
mod directions;
mod discrete;
mod distribution;
mod generator;
mod kind;
mod poisson;
mod request;
mod sequences;
mod status;
mod types;

use rosehip_library::boundary;

mod prelude {
    pub use bytemuck::NoUninit;
    pub use rosehip_declare::hip;
    pub use rosehip_library::*;

    pub use crate::status::*;
    pub use crate::types::*;
}

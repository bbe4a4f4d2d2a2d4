//! The two libraries' C types, with the values of ROCm 7.2. The C headers are made from these files.
#![allow(non_camel_case_types)]

mod hipsparse;
mod rocsparse;

pub use self::{hipsparse::*, rocsparse::*};

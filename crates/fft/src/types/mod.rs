//! The two libraries' C types, with the values of ROCm 7.2. The C headers are made from these files.
#![allow(non_camel_case_types)]

mod hipfft;
mod rocfft;

pub use self::{hipfft::*, rocfft::*};

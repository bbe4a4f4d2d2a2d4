//! The two libraries' C types, with the values of ROCm 7.2. The C headers are made from these files.
#![allow(non_camel_case_types)]

#[path = "../../../blas/src/types/rocblas.rs"]
mod rocblas;
mod rocsolver;

pub use self::{rocblas::*, rocsolver::*};

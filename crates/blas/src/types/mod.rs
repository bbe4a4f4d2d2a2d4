//! The two libraries' C types, with the values of ROCm 7.2. The C headers are made from these files.
#![allow(non_camel_case_types)]

mod hipblas;
mod hipblas_common;
mod rocblas;

// It is HIP's, and so in neither library's header.
rosehip_library::handles! {
    hipEvent_t = ihipEvent_t,
}

pub use self::{hipblas::*, hipblas_common::*, rocblas::*};

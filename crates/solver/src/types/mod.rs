//! The two libraries' C types, with the values of ROCm 7.2. The C headers are made from these files.
#![allow(non_camel_case_types)]

mod hipsolver;
#[path = "../../../blas/src/types/rocblas.rs"]
mod rocblas;
mod rocsolver;

// It is HIP's, and so in neither library's header. The solvers take only these members.
rosehip_library::enumerations! {
    hipDataType {
        HIP_R_32F = 0,
        HIP_R_64F = 1,
        HIP_C_32F = 4,
        HIP_C_64F = 5,
    }
}

pub use self::{hipsolver::*, rocblas::*, rocsolver::*};

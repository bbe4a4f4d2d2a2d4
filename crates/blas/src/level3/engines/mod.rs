//! The three ways in which products and solves are done.

pub mod cpu;
pub mod cublas;
mod cublas_library;
mod cublas_plans;
pub mod kernels;

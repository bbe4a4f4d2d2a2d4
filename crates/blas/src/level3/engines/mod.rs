//! The three ways in which products and solves are done.

pub mod cpu;
pub mod cublas;
mod cublas_library;
pub mod kernels;

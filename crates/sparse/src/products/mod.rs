//! Operations on sparse vectors, and products of a sparse matrix with dense operands.
//!
//! Every product, of any format and with a vector or a matrix, becomes one [`product::Product`]. None needs an analysis
//! or the program's buffer, so those stages only check their arguments.

mod arrays;
mod kernels;
mod level1;
mod level2;
mod level3;
mod native;
mod pattern;
mod product;
mod sddmm;
mod spmm;
mod spmv;
mod spmv_descriptor;
mod vectors;

/// No buffer is used. Its size is not zero, because programs take a null buffer for a failure.
const BUFFER_BYTES: usize = 4;

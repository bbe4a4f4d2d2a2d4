//! The `Sp` functions, which solve sparse systems directly.

use crate::prelude::*;

#[hipsolver(only_sparse, unsupported = "rosehip has no sparse direct solver")]
fn Create(handle: Out<hipsolverSpHandle_t>) -> Outcome;

#[hipsolver(only_sparse, unsupported = "rosehip has no sparse direct solver")]
fn Destroy(handle: hipsolverSpHandle_t) -> Outcome;

#[hipsolver(only_sparse, unsupported = "rosehip has no sparse direct solver")]
fn SetStream(handle: hipsolverSpHandle_t, stream: hipStream_t) -> Outcome;

#[hipsolver(only_sparse, only_real, unsupported = "rosehip has no sparse direct solver")]
fn csrlsvchol<T>(
    handle: hipsolverSpHandle_t,
    n: Int,
    nnz: Int,
    descriptor: Ptr,
    values: Input<T>,
    row_starts: Input<Int>,
    columns: Input<Int>,
    b: Input<T>,
    tolerance: Real<T>,
    reorder: Int,
    x: Output<T>,
    singularity: Results<Int>,
) -> Outcome;

#[hipsolver(only_sparse, only_real, unsupported = "rosehip has no sparse direct solver")]
fn csrlsvcholHost<T>(
    handle: hipsolverSpHandle_t,
    n: Int,
    nnz: Int,
    descriptor: Ptr,
    values: Input<T>,
    row_starts: Input<Int>,
    columns: Input<Int>,
    b: Input<T>,
    tolerance: Real<T>,
    reorder: Int,
    x: Output<T>,
    singularity: Results<Int>,
) -> Outcome;

#[hipsolver(only_sparse, unsupported = "rosehip has no sparse direct solver")]
fn csrlsvqr<T>(
    handle: hipsolverSpHandle_t,
    n: Int,
    nnz: Int,
    descriptor: Ptr,
    values: Input<T>,
    row_starts: Input<Int>,
    columns: Input<Int>,
    b: Input<T>,
    tolerance: f64,
    reorder: Int,
    x: Output<T>,
    singularity: Results<Int>,
) -> Outcome;

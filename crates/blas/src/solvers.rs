//! The LAPACK functions that hipBLAS passes on to rocSOLVER. A batch's pivots lie in one array, with no table.

use crate::prelude::*;

#[blas(s, d, c, z, only_hip, no_64, unsupported = "it needs rocSOLVER, which rosehip does not have")]
fn getrf<T>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    #[spelled(batched = "int*")] pivots: Output<Int>,
    info: Out<i32>,
    count: BatchCount,
) -> Outcome;

#[blas(s, d, c, z, only_hip, no_64, unsupported = "it needs rocSOLVER, which rosehip does not have")]
fn getrs<T>(
    call: &Call,
    operation: Operation,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    #[spelled(batched = "const int*")] pivots: Input<Int>,
    b: Output<T>,
    ldb: Int,
    info: Out<i32>,
    count: BatchCount,
) -> Outcome;

#[blas(
    s,
    d,
    c,
    z,
    only_hip,
    no_64,
    no_single,
    no_strided,
    unsupported = "it needs rocSOLVER, which rosehip does not have"
)]
fn getri<T>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    pivots: Out<i32>,
    c: Output<T>,
    ldc: Int,
    info: Out<i32>,
    count: BatchCount,
) -> Outcome;

#[blas(s, d, c, z, only_hip, no_64, unsupported = "it needs rocSOLVER, which rosehip does not have")]
fn geqrf<T>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Output<T>,
    info: Out<i32>,
    count: BatchCount,
) -> Outcome;

#[blas(s, d, c, z, only_hip, no_64, unsupported = "it needs rocSOLVER, which rosehip does not have")]
fn gels<T>(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    info: Out<i32>,
    device_info: Out<i32>,
    count: BatchCount,
) -> Outcome;

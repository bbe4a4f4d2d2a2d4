//! Products of general matrices of one type.

use super::prelude::*;

#[blas(s, d, c, z, h)]
fn gemm<T: Typed>(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    #[spelled(hip_stride = "long long")] a: Input<T>,
    lda: Int,
    #[spelled(hip_stride = "long long")] b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    #[spelled(hip_stride = "long long")] c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    let a = Factor::new(a, lda, trans_a, [m, k])?;
    let b = Factor::new(b, ldb, trans_b, [k, n])?;
    let c = Batch::new(c, ldc, [m, n])?;
    Product::new(T::PRECISION, [m, n, k], count, a, b, c).check_and_run(call, alpha, beta)
}

/// It updates one triangle of `C`.
#[blas(s, d, c, z, only_roc)]
fn gemmt<T: Typed>(
    call: &Call,
    uplo: Fill,
    trans_a: Operation,
    trans_b: Operation,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    let part = triangle(uplo)?;
    let a = Factor::new(a, lda, trans_a, [n, k])?;
    let b = Factor::new(b, ldb, trans_b, [k, n])?;
    let c = Batch::new(c, ldc, [n, n])?;
    Product::new(T::PRECISION, [n, n, k], count, a, b, c).within(part).check_and_run(call, alpha, beta)
}

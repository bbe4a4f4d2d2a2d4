//! Sums and scalings of matrices. They are bound by memory, so kernels do them on every device.

use super::prelude::*;
use crate::level3::engines::kernels::{FactorArgument, Pass};

/// `C = alpha A + beta B`, where `C` may be either.
#[blas(s, d, c, z)]
fn geam<T: Typed>(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    beta: Scalar<T>,
    b: Input<T>,
    ldb: Int,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    let a = Factor::new(a, lda, trans_a, [m, n])?;
    let b = Factor::new(b, ldb, trans_b, [m, n])?;
    let c = Batch::new(c, ldc, [m, n])?;
    let is_overwritten_early =
        |term: &Factor| term.batch.has_address_of(&c) && (term.is_transposed || term.batch.leading_dimension != ldc);
    require(count >= 0 && !is_overwritten_early(&a) && !is_overwritten_early(&b), Failure::InvalidSize)?;
    if m == 0 || n == 0 || count == 0 {
        return Ok(());
    }
    require(!c.is_null(), Failure::InvalidPointer)?;
    let alpha = Given::from(alpha).take(call)?;
    let beta = Given::from(beta).take(call)?;
    for (scalar, term) in [(alpha, a), (beta, b)] {
        require(!term.batch.is_null() || scalar.is_zero() || scalar.known().is_none(), Failure::InvalidPointer)?;
    }
    let transposes = a.is_transposed || b.is_transposed;
    let name = if transposes { "geam_transposing" } else { "geam" };
    let [a, b] = [a, b].map(FactorArgument::from);
    let pass = Pass { name, variant: T::NAME, size: [m, n], count, transposes };
    pass.launch(&call.stream, &[&m, &n, &count, &alpha, &a, &beta, &b, c.matrices().for_kernel()])
}

/// Multiplies by the diagonal matrix that has `x` on its diagonal.
#[blas(s, d, c, z)]
fn dgmm<T: Typed>(
    call: &Call,
    side: Side,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    x: Input<T>,
    incx: Int,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    let is_left = is_left(side)?;
    let a = Batch::new(a, lda, [m, n])?;
    let c = Batch::new(c, ldc, [m, n])?;
    require(count >= 0, Failure::InvalidSize)?;
    if m == 0 || n == 0 || count == 0 {
        return Ok(());
    }
    require(!(a.is_null() || x.is_null() || c.is_null()), Failure::InvalidPointer)?;
    let x = x.vectors(if is_left { m } else { n }, incx);
    let [a, c] = [a, c].map(|batch| batch.matrices());

    let arguments: [&dyn Argument; 7] =
        [&m, &n, &count, &u32::from(is_left), a.for_kernel(), x.for_kernel(), c.for_kernel()];
    Pass { name: "dgmm", variant: T::NAME, size: [m, n], count, transposes: false }.launch(&call.stream, &arguments)
}

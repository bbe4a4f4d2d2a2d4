//! Products with a symmetric or Hermitian factor.

use super::prelude::*;

#[blas(s, d, c, z)]
fn symm<T: Typed>(
    call: &Call,
    side: Side,
    uplo: Fill,
    m: Int,
    n: Int,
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
    product(Structure::Symmetric, side, uplo, [m, n], [(a, lda), (b, ldb), (c, ldc)], count)?
        .check_and_run(call, alpha, beta)
}

#[blas(c, z)]
fn hemm<T: Typed>(
    call: &Call,
    side: Side,
    uplo: Fill,
    m: Int,
    n: Int,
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
    product(Structure::Hermitian, side, uplo, [m, n], [(a, lda), (b, ldb), (c, ldc)], count)?
        .check_and_run(call, alpha, beta)
}

fn product<T: Typed>(
    structure: Structure,
    side: Side,
    uplo: Fill,
    [m, n]: [Int; 2],
    matrices: [(Arrays<T>, Int); 3],
    count: BatchCount,
) -> Outcome<Product> {
    let [(a, lda), (b, ldb), (c, ldc)] = matrices;
    let is_left = is_left(side)?;
    let stored = triangle(uplo)?;
    let k = if is_left { m } else { n };
    let a = Factor::new(a, lda, Operation::None, [k, k])?.structured(structure, stored);
    let b = Factor::new(b, ldb, Operation::None, [m, n])?;
    let [left, right] = if is_left { [a, b] } else { [b, a] };
    Ok(Product::new(T::PRECISION, [m, n, k], count, left, right, Batch::new(c, ldc, [m, n])?))
}

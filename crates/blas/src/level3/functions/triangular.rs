//! Products, solves and inverses with a triangular matrix.

use super::prelude::*;
use crate::level3::engines::kernels::Pass;
use crate::level3::solve::Solve;

const INVERSE_STRIPS: Int = 8;
const MIN_STRIP_COLUMNS: Int = 256;

/// The factor that `uplo`, `trans` and `diag` describe.
fn triangular<T>(a: Input<T>, lda: Int, order: Int, uplo: Fill, trans: Operation, diag: Diagonal) -> Outcome<Factor> {
    let stored = triangle(uplo)?;
    let structure = if diag == Diagonal::Unit { Structure::UnitTriangular } else { Structure::Triangular };
    Ok(Factor::new(a, lda, trans, [order; 2])?.structured(structure, stored))
}

/// Takes `alpha`, and checks the matrices that are read unless it is zero.
fn take_alpha(call: &Call, alpha: Given, factors: &[Batch]) -> Outcome<Coefficient> {
    let alpha = alpha.take(call)?;
    if !factors.iter().any(Batch::is_null) {
        return Ok(alpha);
    }
    let alpha = alpha.fetch(&call.stream)?;
    require(alpha.is_zero() || alpha.known().is_none(), Failure::InvalidPointer)?;
    Ok(alpha)
}

/// `to = factor * from`.
fn copy(
    precision: Precision,
    [m, n]: [Int; 2],
    count: BatchCount,
    factor: Coefficient,
    from: Batch,
    to: Batch,
) -> Product {
    Product { beta: factor, c: from, ..Product::new(precision, [m, n, 0], count, from.into(), from.into(), to) }
}

/// `C` may be `B`.
#[blas(s, d, c, z)]
fn trmm<T: Typed>(
    call: &Call,
    side: Side,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    b: Input<T>,
    ldb: Int,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    let is_left = is_left(side)?;
    let k = if is_left { m } else { n };
    let a = triangular(a, lda, k, uplo, trans, diag)?;
    let b = Batch::new(b, ldb, [m, n])?;
    let c = Batch::new(c, ldc, [m, n])?;
    let product_with = |b: Batch| {
        let [left, right] = if is_left { [a, b.into()] } else { [b.into(), a] };
        Product::new(T::PRECISION, [m, n, k], count, left, right, c)
    };
    if product_with(b).is_empty()? {
        return Ok(());
    }
    require(!c.is_null(), Failure::InvalidPointer)?;
    let alpha = take_alpha(call, alpha.into(), &[a.batch, b])?;
    let is_in_place = b.has_address_of(&c);
    require(!is_in_place || ldb == ldc, Failure::InvalidValue)?;
    if !is_in_place || alpha.is_zero() {
        return Product { alpha, ..product_with(b) }.run(&call.stream);
    }
    let (saved, _scratch) = b.scratch_like(&call.stream, T::DATATYPE, count)?;
    copy(T::PRECISION, [m, n], count, alpha.one_unless_zero(), b, saved).run(&call.stream)?;
    Product { alpha, ..product_with(saved) }.run(&call.stream)
}

#[blas(s, d, c, z)]
fn trsm<T: Typed>(
    call: &Call,
    side: Side,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    count: BatchCount,
) -> Outcome {
    let is_left = is_left(side)?;
    let a = triangular(a, lda, if is_left { m } else { n }, uplo, trans, diag)?;
    let b = Batch::new(b, ldb, [m, n])?;
    require(count >= 0, Failure::InvalidSize)?;
    if m == 0 || n == 0 || count == 0 {
        return Ok(());
    }
    require(!b.is_null(), Failure::InvalidPointer)?;
    let alpha = take_alpha(call, alpha.into(), &[a.batch])?;
    Solve { precision: T::PRECISION, is_left, m, n, count, alpha, a, b }.run(&call.stream)
}

/// The inverses of the diagonal blocks would only save AMD's method some work. Substitution has no use for them.
#[blas(no_64)]
fn trsm_ex(
    call: &Call,
    side: Side,
    uplo: Fill,
    trans: Operation,
    diag: Diagonal,
    m: Int,
    n: Int,
    alpha: Scalar<Void>,
    #[spelled(hip = "void*")] a: Input<Void>,
    lda: Int,
    b: Output<Void>,
    ldb: Int,
    count: BatchCount,
    _inverses: Input<Void>,
    _ld_inverses: Int,
    compute_type: Datatype,
) -> Outcome {
    macro_rules! solve_as {
        ($element:ty) => {
            trsm::<$element>(call, side, uplo, trans, diag, m, n, alpha.cast(), a.cast(), lda, b.cast(), ldb, count)
        };
    }
    match compute_type {
        Datatype::F32 => solve_as!(f32),
        Datatype::F64 => solve_as!(f64),
        Datatype::C32 => solve_as!(Complex32),
        Datatype::C64 => solve_as!(Complex64),
        _ => Err(Failure::NotImplemented),
    }
}

/// It solves for the identity. As with rocBLAS, the inverse's other triangle is set to zero.
#[blas(s, d, c, z, no_64)]
fn trtri<T: Typed>(
    call: &Call,
    uplo: Fill,
    diag: Diagonal,
    n: Int,
    a: Input<T>,
    lda: Int,
    #[spelled(hip_batched = "T**")] inverse: Output<T>,
    ld_inverse: Int,
    count: BatchCount,
) -> Outcome {
    let mut a = triangular(a, lda, n, uplo, Operation::None, diag)?;
    let inverse = Batch::new(inverse, ld_inverse, [n, n])?;
    require(count >= 0, Failure::InvalidSize)?;
    if n == 0 || count == 0 {
        return Ok(());
    }
    require(!a.batch.is_null() && !inverse.is_null(), Failure::InvalidPointer)?;
    let stream = &call.stream;
    let is_in_place = a.batch.has_address_of(&inverse);
    let saved = is_in_place.then(|| a.batch.scratch_like(stream, T::DATATYPE, count)).transpose()?;
    if let Some((saved, _)) = &saved {
        copy(T::PRECISION, [n, n], count, Coefficient::ONE, a.batch, *saved).within(a.stored).run(stream)?;
        a.batch = saved.using(a.stored);
    }
    let identity = Pass { name: "identity", variant: T::NAME, size: [n, n], count, transposes: false };
    identity.launch(stream, &[&n, &count, inverse.matrices().for_kernel()])?;
    // A strip of columns is zero on one side of the diagonal, so only the rest of it needs solving.
    let width = (n / INVERSE_STRIPS).max(MIN_STRIP_COLUMNS);
    for start in (0..n).step_by(width as usize) {
        let end = n.min(start + width);
        let rows = if a.stored == Part::Lower { start..n } else { 0..end };
        let strip = Solve {
            precision: T::PRECISION,
            is_left: true,
            m: rows.end - rows.start,
            n: end - start,
            count,
            alpha: Coefficient::ONE,
            a: a.block(rows.start, rows.start),
            b: inverse.block(rows.start, start),
        };
        strip.run(stream)?;
    }
    Ok(())
}

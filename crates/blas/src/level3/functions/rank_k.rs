//! Updates of one triangle of a symmetric or Hermitian matrix: `C = alpha A B' + beta C`, where `B` may be `A`.

use super::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Symmetry {
    Plain,
    Hermitian,
}

/// What the functions' first arguments say.
struct Update {
    precision: Precision,
    is_hermitian: bool,
    part: Part,
    trans: Operation,
    n: Int,
    k: Int,
    count: BatchCount,
}

impl Update {
    fn new<T: Typed>(
        symmetry: Symmetry,
        uplo: Fill,
        trans: Operation,
        [n, k]: [Int; 2],
        count: BatchCount,
    ) -> Outcome<Self> {
        let part = triangle(uplo)?;
        let is_hermitian = symmetry == Symmetry::Hermitian;
        let trans = match trans {
            Operation::Transpose if is_hermitian => return Err(Failure::InvalidValue),
            Operation::ConjugateTranspose if !T::IS_COMPLEX => Operation::Transpose,
            Operation::ConjugateTranspose if !is_hermitian => return Err(Failure::InvalidValue),
            trans => trans,
        };
        Ok(Self { precision: T::PRECISION, is_hermitian, part, trans, n, k, count })
    }

    fn product<T>(&self, [(a, lda), (b, ldb), (c, ldc)]: [(Arrays<T>, Int); 3]) -> Outcome<Product> {
        let Self { precision, is_hermitian, part, trans, n, k, count } = *self;
        let a = Factor::new(a, lda, trans, [n, k])?;
        let b = Factor::new(b, ldb, trans, [n, k])?.transposed().conjugated_if(is_hermitian);
        let product = Product::new(precision, [n, n, k], count, a, b, Batch::new(c, ldc, [n, n])?);
        Ok(Product { has_real_diagonal: is_hermitian, ..product.within(part) })
    }
}

/// Runs the product, and then adds its transpose, or its conjugate transpose.
fn with_mirror_image(call: &Call, product: Product, alpha: Given, beta: Given) -> Outcome {
    if product.is_empty()? {
        return Ok(());
    }
    let product = product.with_scalars(call, alpha, beta)?;
    let is_hermitian = product.has_real_diagonal;
    let mirror_image = Product {
        alpha: if is_hermitian { product.alpha.conjugate() } else { product.alpha },
        a: product.b.transposed().conjugated_if(is_hermitian),
        b: product.a.transposed().conjugated_if(is_hermitian),
        beta: Coefficient::ONE,
        ..product
    };
    product.run(&call.stream)?;
    mirror_image.run(&call.stream)
}

#[blas(s, d, c, z)]
fn syrk<T: Typed>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    Update::new::<T>(Symmetry::Plain, uplo, trans, [n, k], count)?
        .product([(a, lda), (a, lda), (c, ldc)])?
        .check_and_run(call, alpha, beta)
}

#[blas(c, z)]
fn herk<T: Typed<Real: Typed>>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    n: Int,
    k: Int,
    alpha: Scalar<T::Real>,
    a: Input<T>,
    lda: Int,
    beta: Scalar<T::Real>,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    Update::new::<T>(Symmetry::Hermitian, uplo, trans, [n, k], count)?
        .product([(a, lda), (a, lda), (c, ldc)])?
        .check_and_run(call, alpha, beta)
}

#[blas(s, d, c, z)]
fn syrkx<T: Typed>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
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
    Update::new::<T>(Symmetry::Plain, uplo, trans, [n, k], count)?
        .product([(a, lda), (b, ldb), (c, ldc)])?
        .check_and_run(call, alpha, beta)
}

#[blas(c, z)]
fn herkx<T: Typed<Real: Typed>>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T::Real>,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    Update::new::<T>(Symmetry::Hermitian, uplo, trans, [n, k], count)?
        .product([(a, lda), (b, ldb), (c, ldc)])?
        .check_and_run(call, alpha, beta)
}

#[blas(s, d, c, z)]
fn syr2k<T: Typed>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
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
    let product =
        Update::new::<T>(Symmetry::Plain, uplo, trans, [n, k], count)?.product([(a, lda), (b, ldb), (c, ldc)])?;
    with_mirror_image(call, product, alpha.into(), beta.into())
}

#[blas(c, z)]
fn her2k<T: Typed<Real: Typed>>(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T::Real>,
    c: Output<T>,
    ldc: Int,
    count: BatchCount,
) -> Outcome {
    let product =
        Update::new::<T>(Symmetry::Hermitian, uplo, trans, [n, k], count)?.product([(a, lda), (b, ldb), (c, ldc)])?;
    with_mirror_image(call, product, alpha.into(), beta.into())
}

#[blas(only_roc, no_batched, no_strided, no_64)]
fn syrk_ex(
    call: &Call,
    uplo: Fill,
    trans: Operation,
    n: Int,
    k: Int,
    alpha: Scalar<Void>,
    a: Input<Void>,
    a_type: Datatype,
    lda: Int,
    beta: Scalar<Void>,
    c: Output<Void>,
    c_type: Datatype,
    ldc: Int,
    execution_type: Datatype,
) -> Outcome {
    let product =
        Update::new::<f32>(Symmetry::Plain, uplo, trans, [n, k], 1)?.product([(a, lda), (a, lda), (c, ldc)])?;
    if product.is_empty()? {
        return Ok(());
    }
    // It takes only the combinations whose sums are wider than their factors.
    require(a_type != execution_type && a_type != Datatype::I8, Failure::NotImplemented)?;
    let precision = Types { input: a_type, output: c_type, sum: execution_type }.precision()?;
    let [alpha, beta] = [alpha, beta].map(|scalar| Given { scalar, datatype: execution_type });
    Product { precision, ..product }.check_and_run(call, alpha, beta)
}

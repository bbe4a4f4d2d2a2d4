//! Products whose types are arguments.

use super::prelude::*;

/// A matrix argument, with its type and its leading dimension.
pub type Untyped = (Arrays<Void>, Datatype, Int);

/// Checks the sizes. The precision is left for [`precision`], since rocBLAS looks at types last.
pub fn shape(
    [trans_a, trans_b]: [Operation; 2],
    [m, n, k]: [Int; 3],
    matrices: [Untyped; 4],
    count: BatchCount,
) -> Outcome<Product> {
    let [(a, _, lda), (b, _, ldb), (c, _, ldc), (d, _, ldd)] = matrices;
    let a = Factor::new(a, lda, trans_a, [m, k])?;
    let b = Factor::new(b, ldb, trans_b, [k, n])?;
    let product = Product::new(Precision::F32, [m, n, k], count, a, b, Batch::new(c, ldc, [m, n])?);
    Ok(Product { d: Batch::new(d, ldd, [m, n])?, ..product })
}

/// The types are those of `A`, `B`, `C` and `D`.
pub fn precision([a, b, c, d]: [Datatype; 4], compute_type: Datatype) -> Outcome<Precision> {
    // Only `syrk_ex` sums floats as doubles.
    require(a == b && c == d && (a, compute_type) != (Datatype::F32, Datatype::F64), Failure::NotImplemented)?;
    Types { input: a, output: c, sum: compute_type }.precision()
}

/// There is one solution, which stands for any index.
#[blas(only_roc, name = "gemm_ex")]
fn roc_gemm_ex(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<Void>,
    a: Input<Void>,
    a_type: Datatype,
    lda: Int,
    b: Input<Void>,
    b_type: Datatype,
    ldb: Int,
    beta: Scalar<Void>,
    c: Input<Void>,
    c_type: Datatype,
    ldc: Int,
    d: Output<Void>,
    d_type: Datatype,
    ldd: Int,
    count: BatchCount,
    compute_type: Datatype,
    _algo: rocblas_gemm_algo,
    _solution_index: i32,
    flags: u32,
) -> Outcome {
    let matrices = [(a, a_type, lda), (b, b_type, ldb), (c, c_type, ldc), (d, d_type, ldd)];
    let product = shape([trans_a, trans_b], [m, n, k], matrices, count)?;
    if product.is_empty()? {
        return Ok(());
    }
    require(!(k > 0 && alpha.is_null() || beta.is_null() || d.is_null()), Failure::InvalidPointer)?;
    let [alpha, beta] = [alpha, beta].map(|scalar| Given { scalar, datatype: compute_type });
    let product = product.with_scalars(call, alpha, beta)?;
    if product.c.has_address_of(&product.d) {
        require(ldc == ldd, Failure::InvalidSize)?;
        require(c_type == d_type, Failure::InvalidValue)?;
    }
    let precision = precision([a_type, b_type, c_type, d_type], compute_type)?;
    if flags & rocblas_gemm_flags_check_solution_index.0 != 0 {
        return Ok(());
    }
    Product { precision, ..product }.run(&call.stream)
}

#[blas(only_hip)]
fn gemm_ex(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<Void>,
    #[spelled(hip_batched = "const void**")] a: Input<Void>,
    a_type: Datatype,
    lda: Int,
    #[spelled(hip_batched = "const void**")] b: Input<Void>,
    b_type: Datatype,
    ldb: Int,
    beta: Scalar<Void>,
    #[spelled(hip_batched = "void**")] c: Output<Void>,
    c_type: Datatype,
    ldc: Int,
    count: BatchCount,
    compute_type: hipblasComputeType_t,
    algo: hipblasGemmAlgo_t,
) -> Outcome {
    let flags = HIPBLAS_GEMM_FLAGS_NONE;
    gemm_ex_with_flags(
        call,
        trans_a,
        trans_b,
        m,
        n,
        k,
        alpha,
        a,
        a_type,
        lda,
        b,
        b_type,
        ldb,
        beta,
        c,
        c_type,
        ldc,
        count,
        compute_type,
        algo,
        flags,
    )
}

#[blas(only_hip)]
fn gemm_ex_with_flags(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<Void>,
    #[spelled(hip_batched = "const void**")] a: Input<Void>,
    a_type: Datatype,
    lda: Int,
    #[spelled(hip_batched = "const void**")] b: Input<Void>,
    b_type: Datatype,
    ldb: Int,
    beta: Scalar<Void>,
    #[spelled(hip_batched = "void**")] c: Output<Void>,
    c_type: Datatype,
    ldc: Int,
    count: BatchCount,
    compute_type: hipblasComputeType_t,
    algo: hipblasGemmAlgo_t,
    flags: hipblasGemmFlags_t,
) -> Outcome {
    let compute_type = match (compute_type, a_type) {
        (HIPBLAS_COMPUTE_16F, _) => Datatype::F16,
        (HIPBLAS_COMPUTE_32F, Datatype::C32) | (HIPBLAS_COMPUTE_64F, Datatype::C64) => a_type,
        (HIPBLAS_COMPUTE_32F, _) => Datatype::F32,
        (HIPBLAS_COMPUTE_64F, _) => Datatype::F64,
        (HIPBLAS_COMPUTE_32I, _) => Datatype::I32,
        _ => return Err(Failure::NotImplemented),
    };
    precision([a_type, b_type, c_type, c_type], compute_type)?;
    let is_one_flag = matches!(flags.0, 0 | 2 | 4 | 8 | 16);
    require(algo == HIPBLAS_GEMM_DEFAULT && is_one_flag, Failure::InvalidEnumeration)?;
    let algo = rocblas_gemm_algo_standard;
    roc_gemm_ex(
        call,
        trans_a,
        trans_b,
        m,
        n,
        k,
        alpha,
        a,
        a_type,
        lda,
        b,
        b_type,
        ldb,
        beta,
        c,
        c_type,
        ldc,
        c,
        c_type,
        ldc,
        count,
        compute_type,
        algo,
        0,
        flags.0,
    )
}

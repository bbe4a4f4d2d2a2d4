//! Products in which the minimum takes the place of the sum, or of the multiplication.

use super::gemm_ex::shape;
use super::prelude::*;
use crate::level3::engines::kernels;

/// `D` is the least of `beta C` and every `alpha (A + B)`, or else `beta C` plus every least of `alpha A` and `alpha B`.
#[blas(only_roc, no_batched, no_strided, no_64)]
fn geam_ex(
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
    compute_type: Datatype,
    operation: rocblas_geam_ex_operation,
) -> Outcome {
    let (element, large_tile) = match compute_type {
        Datatype::F16 => (f16::NAME, 128),
        Datatype::F32 => (f32::NAME, 128),
        Datatype::F64 => (f64::NAME, 64),
        _ => return Err(Failure::NotImplemented),
    };
    require(![trans_a, trans_b].contains(&Operation::ConjugateTranspose), Failure::InvalidValue)?;
    let matrices = [(a, a_type, lda), (b, b_type, ldb), (c, c_type, ldc), (d, d_type, ldd)];
    let product = shape([trans_a, trans_b], [m, n, k], matrices, 1)?;
    require(!product.c.has_address_of(&product.d) || ldc == ldd, Failure::InvalidSize)?;
    if product.is_empty()? {
        return Ok(());
    }
    require(!d.is_null(), Failure::InvalidPointer)?;
    let [alpha, beta] = [alpha, beta].map(|scalar| Given { scalar, datatype: compute_type });
    let product = product.with_scalars(call, alpha, beta)?;
    require([a_type, b_type, c_type, d_type] == [compute_type; 4], Failure::NotImplemented)?;
    let module = match operation {
        rocblas_geam_ex_operation_min_plus => "blas/gemm_min_plus",
        rocblas_geam_ex_operation_plus_min => "blas/gemm_plus_min",
        _ => return Err(Failure::InvalidValue),
    };
    kernels::launch_product(&call.stream, &product, (module, element, large_tile))
}

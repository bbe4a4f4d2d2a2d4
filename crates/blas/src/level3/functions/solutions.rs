//! The lists of methods from which a program may choose one for `rocblas_gemm_ex`. There is only one.

use super::gemm_ex::{precision, shape};
use super::prelude::*;

const ONLY_SOLUTION: i32 = 1;

fn list_solutions(list: Out<i32>, list_size: Out<i32>) -> Outcome {
    if list.is_null() {
        return Ok(list_size.set(1)?);
    }
    if list_size.get()? > 0 {
        list.set(ONLY_SOLUTION)?;
    }
    Ok(())
}

#[blas(only_roc, no_64, beta)]
fn gemm_ex_get_solutions(
    _call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    _alpha: Scalar<Void>,
    a: Input<Void>,
    a_type: Datatype,
    lda: Int,
    b: Input<Void>,
    b_type: Datatype,
    ldb: Int,
    _beta: Scalar<Void>,
    c: Input<Void>,
    c_type: Datatype,
    ldc: Int,
    d: Output<Void>,
    d_type: Datatype,
    ldd: Int,
    count: BatchCount,
    compute_type: Datatype,
    _algo: rocblas_gemm_algo,
    _flags: u32,
    list: Out<i32>,
    list_size: Out<i32>,
) -> Outcome {
    let matrices = [(a, a_type, lda), (b, b_type, ldb), (c, c_type, ldc), (d, d_type, ldd)];
    shape([trans_a, trans_b], [m, n, k], matrices, count)?.is_empty()?;
    precision([a_type, b_type, c_type, d_type], compute_type)?;
    list_solutions(list, list_size)
}

#[blas(only_roc, no_strided, no_64, beta)]
fn gemm_ex_get_solutions_by_type(
    _call: &Call,
    input_type: Datatype,
    output_type: Datatype,
    compute_type: Datatype,
    _flags: u32,
    list: Out<i32>,
    list_size: Out<i32>,
) -> Outcome {
    precision([input_type, input_type, output_type, output_type], compute_type)?;
    list_solutions(list, list_size)
}

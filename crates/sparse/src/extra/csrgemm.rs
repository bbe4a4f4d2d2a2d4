//! rocSPARSE's functions for the product of two matrices of compressed rows.

use super::product::{Filling, Terms};
use super::request::{Given, Request, prepare};
use crate::conversion::checks::UNCOUNTED;
use crate::prelude::*;

#[sparse(roc = "?csrgemm_buffer_size")]
fn csrgemm_buffer_size(
    _call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    info_c: Id<MatInfo>,
    buffer_size: Out<usize>,
) -> Outcome {
    let matrices = [
        Given::pattern(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a),
        Given::pattern(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b),
        Given::pattern(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d),
    ];
    prepare([trans_a, trans_b], [m, n, k], matrices, Terms::of(alpha, beta)?, info_c, buffer_size)
}

#[sparse(roc = "csrgemm_nnz")]
fn csrgemm_nnz(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let matrices = [
        Given::pattern(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a),
        Given::pattern(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b),
        Given::pattern(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d),
    ];
    let request = Request::new([trans_a, trans_b], [m, n, k], matrices, info_c, temp_buffer)?;
    request.count(call, descr_c, csr_row_ptr_c, nnz_c)
}

#[sparse(roc = "?csrgemm")]
fn csrgemm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_val_d: Input<T>,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let matrices = [
        Given::new(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a, csr_val_a),
        Given::new(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b, csr_val_b),
        Given::new(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d, csr_val_d),
    ];
    let request = Request::new([trans_a, trans_b], [m, n, k], matrices, info_c, temp_buffer)?;
    let result = Given::new(descr_c, UNCOUNTED, csr_row_ptr_c, csr_col_ind_c, csr_val_c);
    request.fill(call, result, Filling::ColumnsAndValues(request.terms.scalars(call, alpha, beta)?))
}

#[sparse(roc = "csrgemm_symbolic")]
fn csrgemm_symbolic(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    nnz_c: Int,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let matrices = [
        Given::pattern(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a),
        Given::pattern(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b),
        Given::pattern(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d),
    ];
    let request = Request::new([trans_a, trans_b], [m, n, k], matrices, info_c, temp_buffer)?;
    request.fill(call, Given::pattern(descr_c, nnz_c, csr_row_ptr_c, csr_col_ind_c), Filling::Columns)
}

#[sparse(roc = "?csrgemm_numeric")]
fn csrgemm_numeric(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
    alpha: Scalar<T>,
    descr_a: Id<MatDescr>,
    nnz_a: Int,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    descr_b: Id<MatDescr>,
    nnz_b: Int,
    csr_val_b: Input<T>,
    csr_row_ptr_b: Input<Int>,
    csr_col_ind_b: Input<Int>,
    beta: Scalar<T>,
    descr_d: Id<MatDescr>,
    nnz_d: Int,
    csr_val_d: Input<T>,
    csr_row_ptr_d: Input<Int>,
    csr_col_ind_d: Input<Int>,
    descr_c: Id<MatDescr>,
    nnz_c: Int,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Input<Int>,
    info_c: Id<MatInfo>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let matrices = [
        Given::new(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a, csr_val_a),
        Given::new(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b, csr_val_b),
        Given::new(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d, csr_val_d),
    ];
    let request = Request::new([trans_a, trans_b], [m, n, k], matrices, info_c, temp_buffer)?;
    let result = Given::new(descr_c, nnz_c, csr_row_ptr_c, csr_col_ind_c, csr_val_c);
    request.fill(
        call,
        result,
        Filling::Values { scalars: request.terms.scalars(call, alpha, beta)?, scale: Value::ZERO },
    )
}

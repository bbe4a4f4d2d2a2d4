//! hipSPARSE's functions for the product of two matrices of compressed rows.

use super::product::{Filling, Scalars, Terms};
use super::request::{Given, Request, prepare};
use crate::conversion::checks::UNCOUNTED;
use crate::conversion::wait_as_hipsparse_does;
use crate::prelude::*;

/// The oldest form has no scalars, no addend and no buffer.
fn plain(operations: [Operation; 2], sizes: [i64; 3], matrices: [Given; 3]) -> Request {
    Request { operations, sizes, matrices, terms: Terms::ONLY_PRODUCT, has_buffer: true }
}

#[sparse(hip = "XcsrgemmNnz")]
fn hip_csrgemm_nnz(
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
    descr_c: Id<MatDescr>,
    csr_row_ptr_c: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
) -> Outcome {
    let matrices = [
        Given::pattern(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a),
        Given::pattern(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b),
        Given::absent(),
    ];
    plain([trans_a, trans_b], [m, n, k], matrices).count(call, descr_c, csr_row_ptr_c, nnz_total_dev_host_ptr)?;
    wait_as_hipsparse_does(call)
}

#[sparse(hip = "?csrgemm")]
fn hip_csrgemm(
    call: &Call,
    trans_a: Operation,
    trans_b: Operation,
    m: Int,
    n: Int,
    k: Int,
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
    descr_c: Id<MatDescr>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Input<Int>,
    csr_col_ind_c: Output<Int>,
) -> Outcome {
    let matrices = [
        Given::new(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a, csr_val_a),
        Given::new(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b, csr_val_b),
        Given::absent(),
    ];
    let result = Given::new(descr_c, UNCOUNTED, csr_row_ptr_c, csr_col_ind_c, csr_val_c);
    let element = csr_val_c.element;
    let scalars = Scalars { element, alpha: Value::one(element), beta: Value::ZERO };
    plain([trans_a, trans_b], [m, n, k], matrices).fill(call, result, Filling::ColumnsAndValues(scalars))?;
    wait_as_hipsparse_does(call)
}

#[sparse(hip = "?csrgemm2_bufferSizeExt")]
fn hip_csrgemm2_buffer_size_ext(
    _call: &Call,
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
    #[spelled(hip = "csrgemm2Info_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome {
    let matrices = [
        Given::pattern(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a),
        Given::pattern(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b),
        Given::pattern(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d),
    ];
    prepare([Operation::None; 2], [m, n, k], matrices, Terms::of(alpha, beta)?, info, p_buffer_size_in_bytes)
}

#[sparse(hip = "Xcsrgemm2Nnz")]
fn hip_csrgemm2_nnz(
    call: &Call,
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
    nnz_total_dev_host_ptr: Output<Int>,
    #[spelled(hip = "csrgemm2Info_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome {
    let matrices = [
        Given::pattern(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a),
        Given::pattern(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b),
        Given::pattern(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d),
    ];
    let request = Request::new([Operation::None; 2], [m, n, k], matrices, info, p_buffer)?;
    request.count(call, descr_c, csr_row_ptr_c, nnz_total_dev_host_ptr)
}

#[sparse(hip = "?csrgemm2")]
fn hip_csrgemm2(
    call: &Call,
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
    #[spelled(hip = "csrgemm2Info_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome {
    let matrices = [
        Given::new(descr_a, nnz_a, csr_row_ptr_a, csr_col_ind_a, csr_val_a),
        Given::new(descr_b, nnz_b, csr_row_ptr_b, csr_col_ind_b, csr_val_b),
        Given::new(descr_d, nnz_d, csr_row_ptr_d, csr_col_ind_d, csr_val_d),
    ];
    let request = Request::new([Operation::None; 2], [m, n, k], matrices, info, p_buffer)?;
    let result = Given::new(descr_c, UNCOUNTED, csr_row_ptr_c, csr_col_ind_c, csr_val_c);
    request.fill(call, result, Filling::ColumnsAndValues(request.terms.scalars(call, alpha, beta)?))
}

//! Drops the entries of compressed rows that are within a tolerance of zero.

use super::checks::*;
use super::filter::{Filter, Rule, require_tolerance};
use super::offsets::{leave_empty, report_empty, report_total, sum_lengths};
use crate::prelude::*;

#[sparse(hip = "?nnz_compress", roc = "?nnz_compress")]
fn nnz_compress(
    call: &Call,
    m: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    nnz_per_row: Output<Int>,
    nnz_c: Output<Int>,
    tol: Number<T>,
) -> Outcome {
    require_sizes(&[m])?;
    let source = Csr::new([m, 0, UNCOUNTED], csr_row_ptr_a, ABSENT, csr_val_a, sorted_base(descr_a)?);
    require_tolerance(tol, csr_val_a.element)?;
    if m == 0 {
        return report_empty(call, 0, Indices::default(), nnz_c);
    }
    require_pointers(&[csr_row_ptr_a, nnz_per_row, nnz_c])?;
    require_entries(call, &source, &[csr_val_a])?;
    let lengths = nnz_per_row.indices(Base::Zero);
    Filter::of_sparse(source, csr_val_a.element, Rule::NormalAndAbove(tol)).count(call, lengths)?;
    report_total(call, nnz_c, |total| sum_lengths(call, m, lengths, Indices::default(), total))
}

#[sparse(roc = "?csr2csr_compress")]
fn csr2csr_compress(
    call: &Call,
    m: Int,
    n: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_row_ptr_a: Input<Int>,
    csr_col_ind_a: Input<Int>,
    nnz_a: Int,
    nnz_per_row: Input<Int>,
    csr_val_c: Output<T>,
    csr_row_ptr_c: Output<Int>,
    csr_col_ind_c: Output<Int>,
    tol: Number<T>,
) -> Outcome {
    let base = sorted_base(descr_a)?;
    require_sizes(&[m, n, nnz_a])?;
    let source = Csr::new([m, n, nnz_a], csr_row_ptr_a, csr_col_ind_a, csr_val_a, base);
    let target = Csr::new([m, n, UNCOUNTED], csr_row_ptr_c, csr_col_ind_c, csr_val_c, base);
    require_entries(call, &source, &[csr_val_a, csr_col_ind_a])?;
    require_arrays(m, &[nnz_per_row, csr_row_ptr_c])?;
    require_tolerance(tol, csr_val_a.element)?;
    if m == 0 || n == 0 {
        return leave_empty(call, m, target.offsets);
    }
    sum_lengths(call, m, nnz_per_row.indices(Base::Zero), target.offsets, ABSENT)?;
    require_entries(call, &target, &[csr_val_c, csr_col_ind_c])?;
    Filter::of_sparse(source, csr_val_a.element, Rule::NormalAndAbove(tol)).copy(call, &target, Indices::default())
}

/// hipSPARSE takes the columns before the offsets.
#[sparse(hip = "?csr2csr_compress")]
fn hip_csr2csr_compress(
    call: &Call,
    m: Int,
    n: Int,
    descr_a: Id<MatDescr>,
    csr_val_a: Input<T>,
    csr_col_ind_a: Input<Int>,
    csr_row_ptr_a: Input<Int>,
    nnz_a: Int,
    nnz_per_row: Input<Int>,
    csr_val_c: Output<T>,
    csr_col_ind_c: Output<Int>,
    csr_row_ptr_c: Output<Int>,
    tol: Number<T>,
) -> Outcome {
    csr2csr_compress(
        call,
        m,
        n,
        descr_a,
        csr_val_a,
        csr_row_ptr_a,
        csr_col_ind_a,
        nnz_a,
        nnz_per_row,
        csr_val_c,
        csr_row_ptr_c,
        csr_col_ind_c,
        tol,
    )
}

//! Permutations, and conversions between offsets and row indices.

use super::team_bits;
use crate::prelude::*;

pub fn kernel(name: &str) -> Kernel<'_> {
    Kernel { module: "sparse/conversion_indices", name, variant: "indices" }
}

#[sparse(hip = "CreateIdentityPermutation", roc = "create_identity_permutation")]
pub fn create_identity_permutation(call: &Call, n: Int, p: Output<Int>) -> Outcome {
    require_sizes(&[n])?;
    require_arrays(n, &[p])?;
    call.launch_each(kernel("identity"), n, &[&n, &p.indices(Base::Zero)])
}

#[sparse(roc = "set_identity_permutation")]
fn set_identity_permutation(call: &Call, n: i64, p: Output<Void>, indextype: IndexType) -> Outcome {
    require(indextype != IndexType::U16, Failure::NotImplemented)?;
    create_identity_permutation(call, n, p.of(indextype))
}

#[sparse(roc = "inverse_permutation")]
fn inverse_permutation(call: &Call, n: Int, p: Input<Int>, q: Output<Int>, base: Base) -> Outcome {
    require_sizes(&[n])?;
    require_arrays(n, &[p, q])?;
    call.launch_each(kernel("invert"), n, &[&n, &p.indices(base), &q.indices(base)])
}

#[sparse(hip = "Xcoo2csr", roc = "coo2csr")]
fn coo2csr(
    call: &Call,
    coo_row_ind: Input<Int>,
    nnz: Int,
    m: Int,
    csr_row_ptr: Output<Int>,
    idx_base: Base,
) -> Outcome {
    require_arrays(nnz, &[coo_row_ind])?;
    require_sizes(&[nnz, m])?;
    require_arrays(m, &[csr_row_ptr])?;
    if csr_row_ptr.is_null() {
        return Ok(());
    }
    let [rows, offsets] = [coo_row_ind, csr_row_ptr].map(|array| array.indices(idx_base));
    call.launch_each(kernel("compress"), m + 1, &[&m, &nnz, &rows, &offsets])
}

#[sparse(hip = "Xcsr2coo", roc = "csr2coo")]
fn csr2coo(
    call: &Call,
    csr_row_ptr: Input<Int>,
    nnz: Int,
    m: Int,
    coo_row_ind: Output<Int>,
    idx_base: Base,
) -> Outcome {
    require_sizes(&[nnz, m])?;
    require_arrays(m, &[csr_row_ptr])?;
    require_arrays(nnz, &[coo_row_ind])?;
    if nnz == 0 {
        return Ok(());
    }
    let [offsets, rows] = [csr_row_ptr, coo_row_ind].map(|array| array.indices(idx_base));
    let bits = team_bits(m, nnz);
    call.launch_each(kernel("expand"), m << bits, &[&m, &nnz, &bits, &offsets, &rows])
}

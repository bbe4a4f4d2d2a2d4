//! Permutations, and conversions between offsets and row indices.

use std::ops::Range;

use rosehip_compressed::{self as compressed, Chunks, coordinates};

use super::checks::ABSENT;
use super::native::{Access, Job};
use super::team_bits;
use crate::prelude::*;

/// Several entries take as long as one step of a product does.
const ENTRIES_PER_STEP: usize = 4;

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

/// On the CPU, a plain loop over short rows is several times as fast as a kernel.
///
/// The matrix's indices are those of its rows, and the accesses are to its offsets and those.
fn run_natively(
    call: &Call,
    name: &'static str,
    matrix: &Csr,
    accesses: [Access; 2],
    items: i64,
    work: fn(&compressed::Matrix, Range<usize>) -> compressed::Result,
) -> Outcome {
    let mut job = Job::new(call);
    let declared = job.matrix(matrix, Datatype::U8, [accesses[0], accesses[1], Access::Unused])?;
    let chunks = Chunks::new(items as usize, matrix.count as usize / ENTRIES_PER_STEP);
    job.run(name, &[((), chunks.units())], move |task, (), units| work(&task.matrix(declared), chunks.items(units)))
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
    if call.stream.engine() == Engine::Cpu {
        let matrix = Csr::new([m, 0, nnz], csr_row_ptr, coo_row_ind, ABSENT, idx_base);
        return run_natively(call, "coo2csr", &matrix, [Access::Write, Access::Read], m + 1, coordinates::compress);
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
    if call.stream.engine() == Engine::Cpu {
        let matrix = Csr::new([m, 0, nnz], csr_row_ptr, coo_row_ind, ABSENT, idx_base);
        return run_natively(call, "csr2coo", &matrix, [Access::Read, Access::Write], m, coordinates::expand);
    }
    let [offsets, rows] = [csr_row_ptr, coo_row_ind].map(|array| array.indices(idx_base));
    let bits = team_bits(m, nnz);
    call.launch_each(kernel("expand"), m << bits, &[&m, &nnz, &bits, &offsets, &rows])
}

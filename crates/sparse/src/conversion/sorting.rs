//! Stable sorts of a matrix's indices, which take a permutation along if there is one.

use rosehip_compressed::Chunks;
use rosehip_compressed::sorting::{self, CoordinateSort, Plan, STEPS_PER_ENTRY};

use super::TOKEN_BYTES;
use super::native::{Access, Job};
use crate::prelude::*;

#[sparse(hip = "Xcsrsort_bufferSizeExt", roc = "csrsort_buffer_size")]
pub fn csrsort_buffer_size(
    _call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome {
    require_sizes(&[m, n, nnz])?;
    require_arrays(m, &[csr_row_ptr])?;
    require_arrays(nnz, &[csr_col_ind])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "Xcsrsort", roc = "csrsort")]
pub fn csrsort(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[m, n, nnz])?;
    let base = descr.get()?.base;
    require_arrays(m, &[csr_row_ptr])?;
    require_arrays(nnz, &[csr_col_ind, temp_buffer])?;
    if m == 0 || n == 0 || nnz == 0 {
        return Ok(());
    }
    let matrix = Csr::new([m, n, nnz], csr_row_ptr, csr_col_ind, perm, base);
    let mut job = Job::new(call);
    let matrix = job.matrix(&matrix, perm.element, [Access::Read, Access::Update, Access::Update])?;
    let chunks = Chunks::new(m as usize, nnz as usize * STEPS_PER_ENTRY);
    job.run("csrsort", &[((), chunks.units())], move |task, (), units| {
        sorting::sort_rows(&task.matrix(matrix), chunks.items(units))
    })
}

#[sparse(hip = "Xcscsort_bufferSizeExt", roc = "cscsort_buffer_size")]
fn cscsort_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csc_col_ptr: Input<Int>,
    csc_row_ind: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome {
    csrsort_buffer_size(call, n, m, nnz, csc_col_ptr, csc_row_ind, buffer_size)
}

#[sparse(hip = "Xcscsort", roc = "cscsort")]
fn cscsort(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    csc_col_ptr: Input<Int>,
    csc_row_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome {
    csrsort(call, n, m, nnz, descr, csc_col_ptr, csc_row_ind, perm, temp_buffer)
}

#[sparse(hip = "Xcoosort_bufferSizeExt", roc = "coosort_buffer_size")]
fn coosort_buffer_size(
    _call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_row_ind: Input<Int>,
    coo_col_ind: Input<Int>,
    buffer_size: Out<usize>,
) -> Outcome {
    require_sizes(&[m, n, nnz])?;
    require_arrays(nnz, &[coo_row_ind, coo_col_ind])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "XcoosortByRow", roc = "coosort_by_row")]
fn coosort_by_row(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_row_ind: Output<Int>,
    coo_col_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[m, n, nnz])?;
    require_arrays(nnz, &[coo_row_ind, coo_col_ind, temp_buffer])?;
    if m == 0 || n == 0 || nnz == 0 {
        return Ok(());
    }
    let mut job = Job::new(call);
    let plan = Plan::new(nnz as usize, m as usize, job.workers());
    let arrays = [
        job.array(coo_row_ind, nnz, Access::Update)?,
        job.array(coo_col_ind, nnz, Access::Update)?,
        job.array(perm, nnz, Access::Update)?,
        job.temporary(nnz as usize, size_of::<u128>())?,
        job.temporary(plan.distribution.table_length(), size_of::<u32>())?,
    ];
    job.run("coosort", &plan.phases(), move |task, phase, units| {
        let [major, minor, payload, records, table] = arrays.map(|array| task.array(array));
        CoordinateSort { plan, major, minor, payload, records, table }.run(phase, units)
    })
}

#[sparse(hip = "XcoosortByColumn", roc = "coosort_by_column")]
fn coosort_by_column(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    coo_row_ind: Output<Int>,
    coo_col_ind: Output<Int>,
    perm: Output<Int>,
    temp_buffer: Output<Void>,
) -> Outcome {
    coosort_by_row(call, n, m, nnz, coo_col_ind, coo_row_ind, perm, temp_buffer)
}

//! From compressed rows to compressed columns, of numbers or of blocks.

use rosehip_compressed::distribution::Distribution;
use rosehip_compressed::transposition::Transposition;

use super::checks::require_block_sizes;
use super::native::{Access, Job};
use super::offsets::leave_empty;
use super::{TOKEN_BYTES, wait_as_hipsparse_does};
use crate::prelude::*;

/// Each entry has so many values, which move together. If that is none, only the pattern is transposed.
fn transpose(call: &Call, source: &Csr, result: &Csr, element: Datatype, values_per_entry: i64) -> Outcome {
    let count = source.count;
    if source.rows == 0 || source.columns == 0 || count == 0 {
        return leave_empty(call, result.rows, result.offsets);
    }
    let mut job = Job::new(call);
    let length = if values_per_entry == 0 { 0 } else { count };
    let mut declare = |matrix: &Csr, access| {
        let values = Array::new(matrix.values, element);
        let operand = values.operand(length.saturating_mul(values_per_entry));
        let values = job.operand(operand, length, values.bytes(values_per_entry), access)?;
        job.matrix_with(matrix, [access; 2], values)
    };
    let declared_source = declare(source, Access::Read)?;
    let declared_result = declare(result, Access::Write)?;
    let distribution = Distribution::new(count as usize, source.columns as usize, job.workers());
    let table = job.temporary(distribution.table_length(), size_of::<u32>())?;
    job.run("csr2csc", &distribution.phases(), move |task, phase, units| {
        let [source, result] = [declared_source, declared_result].map(|matrix| task.matrix(matrix));
        Transposition { source, result, distribution, table: task.array(table) }.run(phase, units)
    })
}

#[sparse(roc = "csr2csc_buffer_size")]
fn csr2csc_buffer_size(
    _call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    _copy_values: Action,
    buffer_size: Out<usize>,
) -> Outcome {
    require_sizes(&[m, n, nnz])?;
    require_arrays(m, &[csr_row_ptr])?;
    require_arrays(nnz, &[csr_col_ind])?;
    Ok(buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(roc = "?csr2csc")]
fn csr2csc(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csc_val: Output<T>,
    csc_row_ind: Output<Int>,
    csc_col_ptr: Output<Int>,
    copy_values: Action,
    idx_base: Base,
    temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[m, n, nnz])?;
    require_arrays(m, &[csr_row_ptr])?;
    require_arrays(nnz, &[csr_col_ind, csc_row_ind])?;
    require_arrays(n, &[csc_col_ptr])?;
    let values_per_entry = i64::from(copy_values == Action::Numeric);
    require_arrays(nnz * values_per_entry, &[csr_val, csc_val])?;
    require_arrays(nnz, &[temp_buffer])?;
    let source = Csr::new([m, n, nnz], csr_row_ptr, csr_col_ind, csr_val, idx_base);
    let result = Csr::new([n, m, nnz], csc_col_ptr, csc_row_ind, csc_val, idx_base);
    transpose(call, &source, &result, csr_val.element, values_per_entry)
}

#[sparse(hip = "?csr2csc")]
fn hip_csr2csc(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csc_val: Output<T>,
    csc_row_ind: Output<Int>,
    csc_col_ptr: Output<Int>,
    copy_values: Action,
    idx_base: Base,
) -> Outcome {
    // The buffer is never used, so any array that must not be null can stand for it.
    let buffer = csr_col_ind;
    csr2csc(
        call,
        m,
        n,
        nnz,
        csr_val,
        csr_row_ptr,
        csr_col_ind,
        csc_val,
        csc_row_ind,
        csc_col_ptr,
        copy_values,
        idx_base,
        buffer,
    )?;
    wait_as_hipsparse_does(call)
}

#[sparse(hip = "Csr2cscEx2_bufferSize")]
fn hip_csr2csc_ex2_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    _csr_val: Input<Void>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    _csc_val: Output<Void>,
    _csc_col_ptr: Output<Int>,
    _csc_row_ind: Output<Int>,
    _val_type: Datatype,
    copy_values: Action,
    _idx_base: Base,
    _alg: hipsparseCsr2CscAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome {
    csr2csc_buffer_size(call, m, n, nnz, csr_row_ptr, csr_col_ind, copy_values, p_buffer_size_in_bytes)
}

#[sparse(hip = "Csr2cscEx2")]
fn hip_csr2csc_ex2(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Input<Void>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    csc_val: Output<Void>,
    csc_col_ptr: Output<Int>,
    csc_row_ind: Output<Int>,
    val_type: Datatype,
    copy_values: Action,
    idx_base: Base,
    _alg: hipsparseCsr2CscAlg_t,
    buffer: Output<Void>,
) -> Outcome {
    require(val_type.is_precision() || val_type == Datatype::I8, Failure::NotImplemented)?;
    let [from, to] = [csr_val, csc_val].map(|values| values.of(val_type));
    csr2csc(
        call,
        m,
        n,
        nnz,
        from,
        csr_row_ptr,
        csr_col_ind,
        to,
        csc_row_ind,
        csc_col_ptr,
        copy_values,
        idx_base,
        buffer,
    )
}

#[sparse(hip = "?gebsr2gebsc_bufferSize", roc = "?gebsr2gebsc_buffer_size")]
fn gebsr2gebsc_buffer_size(
    _call: &Call,
    mb: Int,
    nb: Int,
    nnzb: Int,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    p_buffer_size: Out<usize>,
) -> Outcome {
    require_sizes(&[mb, nb, nnzb])?;
    require_block_sizes(&[row_block_dim, col_block_dim])?;
    if mb > 0 && nb > 0 {
        require_arrays(nnzb, &[bsr_val, bsr_col_ind])?;
        require_pointers(&[bsr_row_ptr])?;
    }
    Ok(p_buffer_size.set(TOKEN_BYTES)?)
}

#[sparse(hip = "?gebsr2gebsc", roc = "?gebsr2gebsc")]
fn gebsr2gebsc(
    call: &Call,
    mb: Int,
    nb: Int,
    nnzb: Int,
    bsr_val: Input<T>,
    bsr_row_ptr: Input<Int>,
    bsr_col_ind: Input<Int>,
    row_block_dim: Int,
    col_block_dim: Int,
    bsc_val: Output<T>,
    bsc_row_ind: Output<Int>,
    bsc_col_ptr: Output<Int>,
    copy_values: Action,
    idx_base: Base,
    temp_buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[mb, nb, nnzb])?;
    require_block_sizes(&[row_block_dim, col_block_dim])?;
    let values_per_entry = if copy_values == Action::Numeric { row_block_dim * col_block_dim } else { 0 };
    if mb > 0 && nb > 0 && nnzb > 0 {
        require_pointers(&[bsr_row_ptr, bsr_col_ind, bsc_col_ptr, bsc_row_ind, temp_buffer])?;
        require_arrays(values_per_entry, &[bsr_val, bsc_val])?;
    }
    let source = Csr::new([mb, nb, nnzb], bsr_row_ptr, bsr_col_ind, bsr_val, idx_base);
    let result = Csr::new([nb, mb, nnzb], bsc_col_ptr, bsc_row_ind, bsc_val, idx_base);
    transpose(call, &source, &result, bsr_val.element, values_per_entry)
}

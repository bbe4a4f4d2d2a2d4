//! Sorts a matrix with its values, and later restores the order that it had.

use std::sync::Arc;

use super::indices::create_identity_permutation;
use super::sorting::csrsort;
use super::{TOKEN_BYTES, Temporary};
use crate::prelude::*;

/// Where each sorted entry came from.
#[derive(Clone)]
pub struct Permutation {
    length: i64,
    origins: Arc<DeviceMemory>,
}

impl Permutation {
    /// The kernel's name is `gather` or `scatter`.
    fn apply(&self, call: &Call, name: &str, array: Array) -> Outcome {
        let copy = Temporary::new(call, self.length, array.element)?;
        call.copy(copy.array, array, self.length)?;
        let kernel = Kernel { module: "sparse/conversion_values", name, variant: array.element.name() };
        let origins = self.origins.array().address;
        call.launch_each(kernel, self.length, &[&self.length, &origins, &copy.array.address, &array.address])
    }
}

/// Returns false if the matrix has no entries.
fn has_entries([rows, columns, count]: [i64; 3], arrays: &[Array], info: Id<MatInfo>) -> Outcome<bool> {
    require_sizes(&[rows, columns, count])?;
    if count == 0 {
        return Ok(false);
    }
    require(rows > 0 && columns > 0, Failure::InvalidSize)?;
    require_pointers(arrays)?;
    info.with(|_| true)
}

#[sparse(hip = "?csru2csr_bufferSizeExt")]
fn hip_csru2csr_buffer_size_ext(
    _call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    #[spelled(hip = "csru2csrInfo_t")] info: Id<MatInfo>,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome {
    has_entries([m, n, nnz], &[csr_val, csr_row_ptr, csr_col_ind], info)?;
    Ok(p_buffer_size_in_bytes.set(TOKEN_BYTES)?)
}

#[sparse(hip = "?csru2csr")]
fn hip_csru2csr(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    #[spelled(hip = "csru2csrInfo_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome {
    if !has_entries([m, n, nnz], &[csr_val, csr_row_ptr, csr_col_ind, p_buffer], info)? {
        return Ok(());
    }
    descr_a.get()?;
    let permutation = match info.with(|info| info.conversion.sorting.clone())? {
        Some(kept) if kept.length == nnz => kept,
        _ => Permutation { length: nnz, origins: Arc::new(DeviceMemory::new(nnz, Datatype::I32)?) },
    };
    let origins = permutation.origins.array();
    create_identity_permutation(call, nnz, origins)?;
    csrsort(call, m, n, nnz, descr_a, csr_row_ptr, csr_col_ind, origins, p_buffer)?;
    permutation.apply(call, "gather", csr_val)?;
    info.with(|info| info.conversion.sorting = Some(permutation))
}

#[sparse(hip = "?csr2csru")]
fn hip_csr2csru(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr_a: Id<MatDescr>,
    csr_val: Output<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Output<Int>,
    #[spelled(hip = "csru2csrInfo_t")] info: Id<MatInfo>,
    p_buffer: Output<Void>,
) -> Outcome {
    if !has_entries([m, n, nnz], &[csr_val, csr_row_ptr, csr_col_ind, p_buffer], info)? {
        return Ok(());
    }
    descr_a.get()?;
    let kept = info.with(|info| info.conversion.sorting.clone())?;
    let permutation = kept.filter(|kept| kept.length == nnz).ok_or(Failure::InvalidValue)?;
    permutation.apply(call, "scatter", csr_col_ind)?;
    permutation.apply(call, "scatter", csr_val)
}

//! The functions that read or change one thing in a sparse matrix's descriptor.

use super::require_none_null;
use crate::prelude::*;

#[sparse(hip = "SpMatGetSize", roc = "spmat_get_size")]
fn get_size(descr: ConstId<SpMat>, rows: Out<i64>, columns: Out<i64>, count: Out<i64>) -> Outcome {
    let matrix = descr.get()?;
    require_none_null(&[rows.is_null(), columns.is_null(), count.is_null()])?;
    rows.set(matrix.rows)?;
    columns.set(matrix.columns)?;
    Ok(count.set(matrix.count)?)
}

#[sparse(hip = "SpMatGetFormat", roc = "spmat_get_format")]
fn get_format(descr: ConstId<SpMat>, format: Answer<Format>) -> Outcome {
    let matrix = descr.get()?;
    format.set(matrix.format)
}

#[sparse(hip = "SpMatGetIndexBase", roc = "spmat_get_index_base")]
fn get_base(descr: ConstId<SpMat>, base: Answer<Base>) -> Outcome {
    let matrix = descr.get()?;
    base.set(matrix.base())
}

#[sparse(
    hip = "SpMatGetValues",
    const_hip = "ConstSpMatGetValues",
    roc = "spmat_get_values",
    const_roc = "const_spmat_get_values"
)]
fn get_values(descr: Id<SpMat>, values: Out<Ptr>) -> Outcome {
    let matrix = descr.get()?;
    Ok(values.set(Ptr(matrix.values.address))?)
}

#[sparse(hip = "SpMatSetValues", roc = "spmat_set_values")]
fn set_values(descr: Id<SpMat>, values: Output<Void>) -> Outcome {
    require_pointers(&[values])?;
    descr.with(|matrix| matrix.values.address = values.address)
}

#[sparse(hip = "DestroySpMat", roc = "destroy_spmat_descr")]
fn destroy(descr: ConstId<SpMat>) -> Outcome {
    descr.destroy()
}

#[sparse(roc = "spmat_get_nnz")]
fn get_count(descr: ConstId<SpMat>, count: Out<i64>) -> Outcome {
    let matrix = descr.get()?;
    let block = matrix.block_size.saturating_mul(matrix.block_size);
    Ok(count.set(match matrix.format {
        Format::BlockedEll => matrix.rows.saturating_mul(matrix.width).saturating_mul(block),
        Format::Ell => matrix.rows.saturating_mul(matrix.width),
        Format::Bsr => matrix.count.saturating_mul(block),
        _ => matrix.count,
    })?)
}

#[sparse(roc = "spmat_set_nnz")]
fn set_count(descr: Id<SpMat>, count: i64) -> Outcome {
    let format = descr.get()?.format;
    require_sizes(&[count])?;
    require(!matches!(format, Format::Ell | Format::BlockedEll), Failure::InvalidValue)?;
    descr.with(|matrix| matrix.count = count)
}

fn set_arrays(descr: Id<SpMat>, outer: Array, inner: Array, values: Array) -> Outcome {
    descr.with(|matrix| {
        matrix.outer.address = outer.address;
        matrix.inner.address = inner.address;
        matrix.values.address = values.address;
    })
}

#[sparse(hip = "CooSetPointers", roc = "coo_set_pointers")]
fn set_coo(descr: Id<SpMat>, rows: Output<Void>, columns: Output<Void>, values: Output<Void>) -> Outcome {
    require_arrays(descr.get()?.count, &[rows, columns, values])?;
    set_arrays(descr, rows, columns, values)
}

#[sparse(roc = "coo_aos_set_pointers")]
fn set_coo_aos(descr: Id<SpMat>, pairs: Output<Void>, values: Output<Void>) -> Outcome {
    set_coo(descr, pairs, pairs, values)
}

#[sparse(roc = "ell_set_pointers")]
fn set_ell(descr: Id<SpMat>, indices: Output<Void>, values: Output<Void>) -> Outcome {
    require_pointers(&[indices, values])?;
    set_arrays(descr, Array::default(), indices, values)
}

#[sparse(
    hip = "CsrSetPointers",
    hip = "CscSetPointers",
    roc = "csr_set_pointers",
    roc = "csc_set_pointers",
    roc = "bsr_set_pointers"
)]
fn set_compressed(descr: Id<SpMat>, offsets: Output<Void>, indices: Output<Void>, values: Output<Void>) -> Outcome {
    require_pointers(&[offsets])?;
    require_arrays(descr.get()?.count, &[indices, values])?;
    set_arrays(descr, offsets, indices, values)
}

#[sparse(hip = "SpMatGetStridedBatch", roc = "spmat_get_strided_batch")]
fn get_batch_count(descr: ConstId<SpMat>, count: Out<i32>) -> Outcome {
    let matrix = descr.get()?;
    Ok(count.set(matrix.batch.count as i32)?)
}

#[sparse(hip = "SpMatSetStridedBatch", roc = "spmat_set_strided_batch")]
fn set_batch_count(descr: Id<SpMat>, count: Int) -> Outcome {
    let Batch { offsets_stride, entries_stride, .. } = descr.get()?.batch;
    set_batch(descr, count, offsets_stride, entries_stride)
}

#[sparse(hip = "CooSetStridedBatch", roc = "coo_set_strided_batch")]
fn set_coo_batch(descr: Id<SpMat>, count: Int, stride: i64) -> Outcome {
    set_batch(descr, count, stride, stride)
}

#[sparse(hip = "CsrSetStridedBatch", roc = "csr_set_strided_batch", roc = "csc_set_strided_batch")]
fn set_batch(descr: Id<SpMat>, count: Int, offsets_stride: i64, entries_stride: i64) -> Outcome {
    descr.get()?;
    require(count > 0 && offsets_stride >= 0 && entries_stride >= 0, Failure::InvalidValue)?;
    descr.with(|matrix| matrix.batch = Batch { count, offsets_stride, entries_stride })
}

/// hipSPARSE's attributes have rocSPARSE's numbers, and so have their values.
#[sparse(hip = "SpMatGetAttribute", roc = "spmat_get_attribute")]
fn get_attribute(
    descr: ConstId<SpMat>,
    #[spelled(hip = "hipsparseSpMatAttribute_t")] attribute: rocsparse_spmat_attribute,
    data: Output<Void>,
    bytes: usize,
) -> Outcome {
    let properties = descr.get()?.properties;
    let number = match attribute {
        rocsparse_spmat_fill_mode => properties.fill.to_c(Library::Roc),
        rocsparse_spmat_diag_type => properties.diagonal.to_c(Library::Roc),
        rocsparse_spmat_matrix_type => properties.kind.to_c(Library::Roc),
        rocsparse_spmat_storage_mode => properties.storage.to_c(Library::Roc),
        _ => Err(Failure::InvalidValue),
    }?;
    require_pointers(&[data])?;
    require(bytes == size_of::<u32>(), Failure::InvalidSize)?;
    data.set_on_host(number)
}

#[sparse(hip = "SpMatSetAttribute", roc = "spmat_set_attribute")]
fn set_attribute(
    descr: Id<SpMat>,
    #[spelled(hip = "hipsparseSpMatAttribute_t")] attribute: rocsparse_spmat_attribute,
    data: Input<Void>,
    bytes: usize,
) -> Outcome {
    let mut properties = descr.get()?.properties;
    require_pointers(&[data])?;
    require(bytes == size_of::<u32>(), Failure::InvalidSize)?;
    let number = data.get_on_host()?;
    match attribute {
        rocsparse_spmat_fill_mode => properties.fill = Fill::from_c(number, Library::Roc)?,
        rocsparse_spmat_diag_type => properties.diagonal = Diagonal::from_c(number, Library::Roc)?,
        rocsparse_spmat_matrix_type => properties.kind = MatrixType::from_c(number, Library::Roc)?,
        rocsparse_spmat_storage_mode => properties.storage = Storage::from_c(number, Library::Roc)?,
        _ => return Err(Failure::InvalidValue),
    }
    descr.with(|matrix| matrix.properties = properties)
}

//! From a sparse matrix to a dense one. What lies between the dense matrix's columns is left alone.

use super::checks::*;
use super::{TOKEN_BYTES, USUAL_TEAM_BITS, team_bits};
use crate::prelude::*;

pub fn column_major(values: Array, rows: i64, columns: i64, leading_dimension: i64) -> Outcome<Dense> {
    require_sizes(&[rows, columns, leading_dimension - rows])?;
    Ok(Dense::new(values, rows, columns, leading_dimension, Order::Column))
}

/// What the generic conversions need, in either direction.
pub fn require_convertible(sparse: &SpMat, dense: &DnMat) -> Outcome {
    let element = dense.values.element;
    require(matches!(sparse.format, Format::Csr | Format::Csc | Format::Coo), Failure::NotImplemented)?;
    sparse.require_usual_indices()?;
    require(element.is_precision() || matches!(element, Datatype::F16 | Datatype::Bf16), Failure::NotImplemented)?;
    require(element == sparse.values.element, Failure::NotImplemented)?;
    require([sparse.rows, sparse.columns] == [dense.rows, dense.columns], Failure::InvalidSize)
}

fn kernel(name: &str, element: Datatype) -> Kernel<'_> {
    Kernel { module: "sparse/conversion_dense", name, variant: element.name() }
}

fn clear(call: &Call, dense: Dense, element: Datatype) -> Outcome {
    let values = Array::new(dense.values, element);
    require_pointers(&[values])?;
    let by_rows = if dense.column_stride == 1 { dense } else { dense.transposed() };
    let elements = dense.rows.saturating_mul(dense.columns);
    if by_rows.row_stride == by_rows.columns {
        return call.zero(values, elements);
    }
    let bits = team_bits(by_rows.rows, elements);
    call.launch_each(kernel("clear", element), by_rows.rows << bits, &[&by_rows, &bits])
}

fn scatter_rows(call: &Call, sparse: &Csr, element: Datatype, dense: Dense) -> Outcome {
    if dense.rows == 0 || dense.columns == 0 {
        return Ok(());
    }
    require_entries(call, sparse, &[sparse.indices.array(), Array::new(sparse.values, element)])?;
    clear(call, dense, element)?;
    let bits = match sparse.count {
        0 => return Ok(()),
        UNCOUNTED => USUAL_TEAM_BITS,
        count => team_bits(sparse.rows, count),
    };
    call.launch_each(kernel("scatter_rows", element), sparse.rows << bits, &[sparse, &bits, &dense])
}

fn scatter_coordinates(call: &Call, sparse: &Coo, element: Datatype, dense: Dense) -> Outcome {
    if dense.rows == 0 || dense.columns == 0 {
        return Ok(());
    }
    let arrays = [sparse.row_indices.array(), sparse.column_indices.array(), Array::new(sparse.values, element)];
    require_arrays(sparse.count, &arrays)?;
    clear(call, dense, element)?;
    call.launch_each(kernel("scatter_coordinates", element), sparse.count, &[sparse, &dense])
}

#[sparse(hip = "?csr2dense", roc = "?csr2dense")]
fn csr2dense(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    csr_val: Input<T>,
    csr_row_ptr: Input<Int>,
    csr_col_ind: Input<Int>,
    a: Output<T>,
    ld: Int,
) -> Outcome {
    let sparse = Csr::new([m, n, UNCOUNTED], csr_row_ptr, csr_col_ind, csr_val, general_base(descr)?);
    scatter_rows(call, &sparse, a.element, column_major(a, m, n, ld)?)
}

/// hipSPARSE takes the rows before the offsets.
#[sparse(hip = "?csc2dense", roc = "?csc2dense")]
fn csc2dense(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    csc_val: Input<T>,
    #[only_roc] csc_col_ptr: Input<Int>,
    csc_row_ind: Input<Int>,
    #[only_hip] csc_offsets: Input<Int>,
    a: Output<T>,
    ld: Int,
) -> Outcome {
    let offsets = if call.library == Library::Hip { csc_offsets } else { csc_col_ptr };
    let transpose = Csr::new([n, m, UNCOUNTED], offsets, csc_row_ind, csc_val, general_base(descr)?);
    scatter_rows(call, &transpose, a.element, column_major(a, m, n, ld)?.transposed())
}

#[sparse(roc = "?coo2dense")]
fn coo2dense(
    call: &Call,
    m: Int,
    n: Int,
    nnz: Int,
    descr: Id<MatDescr>,
    coo_val: Input<T>,
    coo_row_ind: Input<Int>,
    coo_col_ind: Input<Int>,
    a: Output<T>,
    ld: Int,
) -> Outcome {
    let dense = column_major(a, m, n, ld)?;
    require_sizes(&[nnz])?;
    let sparse = Coo::new([m, n, nnz], coo_row_ind, coo_col_ind, coo_val, descr.get()?.base);
    scatter_coordinates(call, &sparse, a.element, dense)
}

fn describe(source: ConstId<SpMat>, target: Id<DnMat>, algorithm: u32) -> Outcome<(SpMat, DnMat)> {
    let source = source.get()?;
    let target = target.get()?;
    require(algorithm == rocsparse_sparse_to_dense_alg_default.0, Failure::InvalidValue)?;
    require_convertible(&source, &target)?;
    Ok((source, target))
}

#[sparse(roc = "sparse_to_dense")]
fn sparse_to_dense(
    call: &Call,
    mat_a: ConstId<SpMat>,
    mat_b: Id<DnMat>,
    alg: rocsparse_sparse_to_dense_alg,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let alg = hipsparseSparseToDenseAlg_t(alg.0);
    if temp_buffer.is_null() {
        hip_sparse_to_dense_buffer_size(call, mat_a, mat_b, alg, buffer_size)
    } else {
        hip_sparse_to_dense(call, mat_a, mat_b, alg, temp_buffer)
    }
}

#[sparse(hip = "SparseToDense_bufferSize")]
fn hip_sparse_to_dense_buffer_size(
    _call: &Call,
    mat_a: ConstId<SpMat>,
    mat_b: Id<DnMat>,
    alg: hipsparseSparseToDenseAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome {
    describe(mat_a, mat_b, alg.0)?;
    Ok(p_buffer_size_in_bytes.set(TOKEN_BYTES)?)
}

#[sparse(hip = "SparseToDense")]
fn hip_sparse_to_dense(
    call: &Call,
    mat_a: ConstId<SpMat>,
    mat_b: Id<DnMat>,
    alg: hipsparseSparseToDenseAlg_t,
    external_buffer: Output<Void>,
) -> Outcome {
    let (sparse, dense) = describe(mat_a, mat_b, alg.0)?;
    require_pointers(&[external_buffer])?;
    let element = dense.values.element;
    match sparse.format {
        Format::Coo => scatter_coordinates(call, &sparse.coo(), element, dense.view()),
        Format::Csc => scatter_rows(call, &sparse.csr(), element, dense.view().transposed()),
        _ => scatter_rows(call, &sparse.csr(), element, dense.view()),
    }
}

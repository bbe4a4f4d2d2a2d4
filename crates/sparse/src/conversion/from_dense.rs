//! From a dense matrix to a sparse one that has its entries that are not zero.

use super::checks::*;
use super::filter::{Filter, Rule};
use super::offsets::{fetch_total, leave_empty, report_empty, report_total, sum_lengths};
use super::to_dense::{column_major, require_convertible};
use super::{TOKEN_BYTES, Temporary};
use crate::prelude::*;

fn count(call: &Call, dense: Dense, element: Datatype, lengths: Array, total: Array) -> Outcome {
    let lengths = lengths.indices(Base::Zero);
    Filter::of_dense(dense, element, Rule::NotZero).count(call, lengths)?;
    sum_lengths(call, dense.rows, lengths, Indices::default(), total)
}

/// `row_indices` may be null.
fn compress(
    call: &Call,
    dense: Dense,
    element: Datatype,
    lengths: Array,
    target: &Csr,
    row_indices: Indices,
) -> Outcome {
    if dense.rows == 0 || dense.columns == 0 {
        return leave_empty(call, dense.rows, target.offsets);
    }
    require_pointers(&[Array::new(dense.values, element), lengths, target.offsets.array()])?;
    sum_lengths(call, dense.rows, lengths.indices(Base::Zero), target.offsets, ABSENT)?;
    require_entries(call, target, &[target.indices.array(), Array::new(target.values, element)])?;
    Filter::of_dense(dense, element, Rule::NotZero).copy(call, target, row_indices)
}

fn to_coordinates(call: &Call, dense: Dense, element: Datatype, lengths: Array, target: &Coo) -> Outcome {
    let offsets = Temporary::new(call, dense.rows + 1, Datatype::I64)?;
    let rows = Csr {
        rows: dense.rows,
        columns: dense.columns,
        count: UNCOUNTED,
        offsets: offsets.array.indices(Base::Zero),
        indices: target.column_indices,
        values: target.values,
    };
    compress(call, dense, element, lengths, &rows, target.row_indices)
}

/// Serves the older functions, whose arrays are the offsets, the indices and the values.
fn compress_lines(call: &Call, dense: Dense, descr: Id<MatDescr>, lengths: Array, arrays: [Array; 3]) -> Outcome {
    let [offsets, indices, values] = arrays;
    let target = Csr::new([dense.rows, dense.columns, UNCOUNTED], offsets, indices, values, general_base(descr)?);
    require_arrays(dense.rows * dense.columns, &[values, indices])?;
    compress(call, dense, values.element, lengths, &target, Indices::default())
}

#[sparse(hip = "?nnz", roc = "?nnz")]
fn nnz(
    call: &Call,
    dir: Direction,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_row_columns: Output<Int>,
    nnz_total_dev_host_ptr: Output<Int>,
) -> Outcome {
    let dense = column_major(a, m, n, ld)?;
    let dense = if dir == Direction::Row { dense } else { dense.transposed() };
    if m == 0 || n == 0 {
        if !nnz_per_row_columns.is_null() {
            call.zero(nnz_per_row_columns, dense.rows)?;
        }
        return report_empty(call, 0, Indices::default(), nnz_total_dev_host_ptr);
    }
    general_base(descr)?;
    require_pointers(&[a, nnz_per_row_columns])?;
    report_total(call, nnz_total_dev_host_ptr, |total| count(call, dense, a.element, nnz_per_row_columns, total))
}

#[sparse(hip = "?dense2csr", roc = "?dense2csr")]
fn dense2csr(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_rows: Input<Int>,
    csr_val: Output<T>,
    csr_row_ptr: Output<Int>,
    csr_col_ind: Output<Int>,
) -> Outcome {
    compress_lines(call, column_major(a, m, n, ld)?, descr, nnz_per_rows, [csr_row_ptr, csr_col_ind, csr_val])
}

/// hipSPARSE takes the rows before the offsets.
#[sparse(hip = "?dense2csc", roc = "?dense2csc")]
fn dense2csc(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_columns: Input<Int>,
    csc_val: Output<T>,
    #[only_roc] csc_col_ptr: Output<Int>,
    csc_row_ind: Output<Int>,
    #[only_hip] csc_offsets: Output<Int>,
) -> Outcome {
    let offsets = if call.library == Library::Hip { csc_offsets } else { csc_col_ptr };
    let transpose = column_major(a, m, n, ld)?.transposed();
    compress_lines(call, transpose, descr, nnz_per_columns, [offsets, csc_row_ind, csc_val])
}

#[sparse(roc = "?dense2coo")]
fn dense2coo(
    call: &Call,
    m: Int,
    n: Int,
    descr: Id<MatDescr>,
    a: Input<T>,
    ld: Int,
    nnz_per_rows: Input<Int>,
    coo_val: Output<T>,
    coo_row_ind: Output<Int>,
    coo_col_ind: Output<Int>,
) -> Outcome {
    let dense = column_major(a, m, n, ld)?;
    let target = Coo::new([m, n, UNCOUNTED], coo_row_ind, coo_col_ind, coo_val, sorted_base(descr)?);
    require_arrays(m * n, &[a, nnz_per_rows, coo_val, coo_row_ind, coo_col_ind])?;
    to_coordinates(call, dense, a.element, nnz_per_rows, &target)
}

/// The buffer keeps the length of each row from the analysis to the conversion.
enum Stage {
    BufferSize(Out<usize>),
    Analysis(Array),
    Conversion(Array),
}

fn run_stage(call: &Call, source: ConstId<DnMat>, target_id: Id<SpMat>, algorithm: u32, stage: Stage) -> Outcome {
    let source = source.get()?;
    let target = target_id.get()?;
    require(algorithm == rocsparse_dense_to_sparse_alg_default.0, Failure::InvalidValue)?;
    require_convertible(&target, &source)?;
    let dense = if target.format == Format::Csc { source.view().transposed() } else { source.view() };
    let element = source.values.element;
    let lengths = match stage {
        Stage::BufferSize(size) => return Ok(size.set(ABSENT.of(Datatype::I64).bytes(dense.rows).max(TOKEN_BYTES))?),
        Stage::Analysis(buffer) | Stage::Conversion(buffer) => buffer.of(Datatype::I64),
    };
    require_pointers(&[lengths])?;
    if let Stage::Analysis(_) = stage {
        let count = fetch_total(call, target.outer.element, |total| count(call, dense, element, lengths, total))?;
        target_id.with(|target| target.count = count)
    } else if target.format == Format::Coo {
        require_arrays(target.count, &[target.outer])?;
        to_coordinates(call, dense, element, lengths, &target.coo())
    } else {
        compress(call, dense, element, lengths, &Csr { count: UNCOUNTED, ..target.csr() }, Indices::default())
    }
}

#[sparse(roc = "dense_to_sparse")]
fn dense_to_sparse(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: rocsparse_dense_to_sparse_alg,
    buffer_size: Out<usize>,
    temp_buffer: Output<Void>,
) -> Outcome {
    let stage = match (temp_buffer.is_null(), buffer_size.is_null()) {
        (true, _) => Stage::BufferSize(buffer_size),
        (false, true) => Stage::Analysis(temp_buffer),
        (false, false) => Stage::Conversion(temp_buffer),
    };
    run_stage(call, mat_a, mat_b, alg.0, stage)
}

#[sparse(hip = "DenseToSparse_bufferSize")]
fn hip_dense_to_sparse_buffer_size(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: hipsparseDenseToSparseAlg_t,
    p_buffer_size_in_bytes: Out<usize>,
) -> Outcome {
    run_stage(call, mat_a, mat_b, alg.0, Stage::BufferSize(p_buffer_size_in_bytes))
}

#[sparse(hip = "DenseToSparse_analysis")]
fn hip_dense_to_sparse_analysis(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: hipsparseDenseToSparseAlg_t,
    external_buffer: Output<Void>,
) -> Outcome {
    run_stage(call, mat_a, mat_b, alg.0, Stage::Analysis(external_buffer))
}

#[sparse(hip = "DenseToSparse_convert")]
fn hip_dense_to_sparse_convert(
    call: &Call,
    mat_a: ConstId<DnMat>,
    mat_b: Id<SpMat>,
    alg: hipsparseDenseToSparseAlg_t,
    external_buffer: Output<Void>,
) -> Outcome {
    run_stage(call, mat_a, mat_b, alg.0, Stage::Conversion(external_buffer))
}

//! The older products of a matrix and a vector.

use super::BUFFER_BYTES;
use super::arrays::{bsr, csr, general_and_sorted, require_kind};
use super::pattern::{Factor, Padding, Pattern};
use super::product::{Product, Sparse, scalars};
use crate::prelude::*;

fn with_vector(call: &Call, a: Sparse, alpha: Array, x: Array, beta: Array, y: Array) -> Outcome<Product> {
    let scalars = scalars(call, alpha, beta)?;
    let [rows, columns] = a.shape();
    require_arrays(rows.min(columns), &[x])?;
    require_arrays(rows, &[y])?;
    Ok(Product::with_vector(a, x, y, scalars))
}

#[sparse(hip = "?csrmv", roc = "?csrmv")]
fn csrmv(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    #[only_roc] _info: Id<MatInfo>,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome {
    require_sizes(&[m, n, count])?;
    let descr = descr.get()?;
    require_kind(&descr, m, n)?;
    let a = csr(operation, [m, n, count], [values, offsets, indices], descr.base)?;
    with_vector(call, a, alpha, x, beta, y)?.run_as(call, descr.kind)
}

#[sparse(roc = "?csrmv_analysis")]
fn csrmv_analysis(
    _call: &Call,
    _operation: Operation,
    m: Int,
    n: Int,
    count: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    info: Id<MatInfo>,
) -> Outcome {
    let descr = descr.get()?;
    info.with(|_| ())?;
    require_kind(&descr, m, n)?;
    require_sizes(&[m, n, count])?;
    require_arrays(m.min(n).min(count), &[values, offsets, indices])
}

#[sparse(roc = "csrmv_clear", roc = "bsrmv_clear")]
fn clear(_call: &Call, info: Id<MatInfo>) -> Outcome {
    info.with(|_| ())
}

#[sparse(hip = "?bsrmv", roc = "?bsrmv")]
fn bsrmv(
    call: &Call,
    direction: Direction,
    operation: Operation,
    mb: Int,
    nb: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    block_size: Int,
    #[only_roc] _info: Id<MatInfo>,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome {
    let descr = descr.get()?;
    descr.require_general()?;
    let block = Block::new(block_size, block_size, direction);
    let a = bsr(operation, [mb, nb, count], [values, offsets, indices], block, descr.base)?;
    with_vector(call, a, alpha, x, beta, y)?.run(call)
}

#[sparse(roc = "?bsrmv_analysis")]
fn bsrmv_analysis(
    _call: &Call,
    direction: Direction,
    operation: Operation,
    mb: Int,
    nb: Int,
    count: Int,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    block_size: Int,
    info: Id<MatInfo>,
) -> Outcome {
    let descr = descr.get()?;
    info.with(|_| ())?;
    descr.require_general()?;
    let block = Block::new(block_size, block_size, direction);
    bsr(operation, [mb, nb, count], [values, offsets, indices], block, descr.base).map(drop)
}

#[sparse(roc = "?gebsrmv")]
fn gebsrmv(
    call: &Call,
    direction: Direction,
    operation: Operation,
    mb: Int,
    nb: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    block_rows: Int,
    block_columns: Int,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome {
    let base = general_and_sorted(descr)?.base;
    let block = Block::new(block_rows, block_columns, direction);
    let a = bsr(operation, [mb, nb, count], [values, offsets, indices], block, base)?;
    with_vector(call, a, alpha, x, beta, y)?.run(call)
}

/// With no mask, all the rows are computed.
#[sparse(hip = "?bsrxmv", roc = "?bsrxmv")]
fn bsrxmv(
    call: &Call,
    direction: Direction,
    operation: Operation,
    mask_size: Int,
    mb: Int,
    nb: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    mask: Input<Int>,
    starts: Input<Int>,
    ends: Input<Int>,
    indices: Input<Int>,
    block_size: Int,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome {
    let base = general_and_sorted(descr)?.base;
    require_sizes(&[mask_size])?;
    let block = Block::new(block_size, block_size, direction);
    let mut a = bsr(operation, [mb, nb, count], [values, starts, indices], block, base)?;
    require_arrays(mask_size, &[mask])?;
    require_arrays(mb, &[ends])?;
    a.pattern.ends = ends.indices(base);
    a.pattern.padding = Padding::ReversedRows;
    a.mask = (!mask.is_null()).then(|| (mask.indices(base), mask_size));
    with_vector(call, a, alpha, x, beta, y)?.run(call)
}

#[sparse(roc = "?coomv")]
fn coomv(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    rows: Input<Int>,
    columns: Input<Int>,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome {
    let descr = descr.get()?;
    descr.require_general()?;
    require_sizes(&[m, n, count])?;
    require_arrays(count, &[values, rows, columns])?;
    let a = Sparse::new(Coo::new([m, n, count], rows, columns, values, descr.base), values, operation);
    with_vector(call, a, alpha, x, beta, y)?.run(call)
}

#[sparse(roc = "?ellmv")]
fn ellmv(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    indices: Input<Int>,
    width: Int,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome {
    let base = general_and_sorted(descr)?.base;
    require_sizes(&[m, n, width])?;
    require(width == 0 || m.min(n) > 0, Failure::InvalidSize)?;
    require_arrays(width, &[values, indices])?;
    let a = Sparse::new(Pattern::ell([m, n], width, indices.indices(base)), values, operation);
    with_vector(call, a, alpha, x, beta, y)?.run(call)
}

#[sparse(hip = "?hybmv", roc = "?hybmv")]
fn hybmv(
    call: &Call,
    operation: Operation,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    hyb: HybId,
    x: Input<T>,
    beta: Scalar<T>,
    y: Output<T>,
) -> Outcome {
    let matrix = hyb.get()?;
    let base = general_and_sorted(descr)?.base;
    let Hyb { rows, columns, ell_width, coo_count, .. } = *matrix;
    let ell = Pattern::ell([rows, columns], ell_width, matrix.ell_columns.array().indices(base));
    let first = with_vector(call, Sparse::new(ell, matrix.ell_values.array(), operation), alpha, x, beta, y)?;
    let values = matrix.coo_values.array();
    require(values.element == y.element || rows == 0, Failure::TypeMismatch)?;
    first.run(call)?;
    let coo = Coo::new([rows, columns, coo_count], matrix.coo_rows.array(), matrix.coo_columns.array(), values, base);
    Product { a: Sparse::new(coo, values, operation), beta: Value::one(y.element), ..first }.run(call)
}

/// It is the transpose of a product whose sparse factor has `x` as its one row.
#[sparse(hip = "?gemvi", roc = "?gemvi")]
fn gemvi(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    count: Int,
    values: Input<T>,
    indices: Input<Int>,
    beta: Scalar<T>,
    y: Output<T>,
    base: Base,
    _buffer: Output<Void>,
) -> Outcome {
    require_sizes(&[m, n, count])?;
    require(count <= n && lda >= if operation == Operation::None { m } else { n }, Failure::InvalidSize)?;
    if m == 0 {
        return Ok(());
    }
    let [alpha, beta] = scalars(call, alpha, beta)?;
    require_arrays(count, &[a, values, indices])?;
    require_pointers(&[y])?;
    require(operation == Operation::None, Failure::NotImplemented)?;
    let row = Pattern { padding: Padding::None, ..Pattern::ell([1, n], count, indices.indices(base)) };
    let x = Sparse::new(row, values, Operation::None);
    let b = Factor::new(Dense::new(a, m, n, lda, Order::Column), a.element, Operation::Transpose);
    Product { a: x, b, c: Dense::new(y, 1, m, m, Order::Row), element: y.element, alpha, beta }.run(call)
}

#[sparse(roc = "?gemvi_buffer_size")]
fn gemvi_buffer_size(_call: &Call, _operation: Operation, m: Int, n: Int, count: Int, bytes: Out<usize>) -> Outcome {
    require_sizes(&[m, n, count])?;
    Ok(bytes.set(BUFFER_BYTES)?)
}

#[sparse(hip = "?gemvi_bufferSize")]
fn hip_gemvi_buffer_size(_call: &Call, _operation: Operation, m: Int, n: Int, count: Int, bytes: Out<i32>) -> Outcome {
    require_sizes(&[m, n, count])?;
    Ok(bytes.set(BUFFER_BYTES as i32)?)
}

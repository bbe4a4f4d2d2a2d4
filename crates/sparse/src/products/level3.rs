//! The older products of a sparse matrix and a dense one, which is stored by columns.

use super::arrays::{bsr, csr, general_and_sorted};
use super::pattern::Factor;
use super::product::{Product, Sparse, scalars};
use crate::prelude::*;

/// An array and its leading dimension.
type Columns = (Array, Int);

fn by_columns((values, leading_dimension): Columns, rows: i64, columns: i64) -> Outcome<Dense> {
    require_arrays(rows.min(columns), &[values])?;
    require(leading_dimension >= rows || columns == 0, Failure::InvalidSize)?;
    Ok(Dense::new(values, rows, columns, leading_dimension, Order::Column))
}

fn multiply(
    call: &Call,
    a: Sparse,
    n: Int,
    (b, b_operation): (Columns, Operation),
    c: Columns,
    [alpha, beta]: [Array; 2],
) -> Outcome {
    require_sizes(&[n])?;
    let [m, k] = a.shape();
    if m == 0 || n == 0 {
        return Ok(());
    }
    let [alpha, beta] = scalars(call, alpha, beta)?;
    let element = a.values.element;
    let stored = if b_operation == Operation::None { by_columns(b, k, n) } else { by_columns(b, n, k) }?;
    Product { a, b: Factor::new(stored, element, b_operation), c: by_columns(c, m, n)?, element, alpha, beta }.run(call)
}

#[sparse(hip = "?csrmm2", roc = "?csrmm")]
fn csrmm(
    call: &Call,
    a_operation: Operation,
    b_operation: Operation,
    m: Int,
    n: Int,
    k: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    require_sizes(&[m, n, k, count])?;
    let a = csr(a_operation, [m, k, count], [values, offsets, indices], general_and_sorted(descr)?.base)?;
    multiply(call, a, n, ((b, ldb), b_operation), (c, ldc), [alpha, beta])
}

#[sparse(hip = "?csrmm")]
fn hip_csrmm(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    k: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    csrmm(
        call,
        operation,
        Operation::None,
        m,
        n,
        k,
        count,
        alpha,
        descr,
        values,
        offsets,
        indices,
        b,
        ldb,
        beta,
        c,
        ldc,
    )
}

#[sparse(roc = "?gebsrmm")]
fn gebsrmm(
    call: &Call,
    direction: Direction,
    a_operation: Operation,
    b_operation: Operation,
    mb: Int,
    n: Int,
    kb: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    block_rows: Int,
    block_columns: Int,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    let base = general_and_sorted(descr)?.base;
    require(b_operation != Operation::ConjugateTranspose, Failure::NotImplemented)?;
    let block = Block::new(block_rows, block_columns, direction);
    let a = bsr(a_operation, [mb, kb, count], [values, offsets, indices], block, base)?;
    multiply(call, a, n, ((b, ldb), b_operation), (c, ldc), [alpha, beta])
}

#[sparse(hip = "?bsrmm", roc = "?bsrmm")]
fn bsrmm(
    call: &Call,
    direction: Direction,
    a_operation: Operation,
    b_operation: Operation,
    mb: Int,
    n: Int,
    kb: Int,
    count: Int,
    alpha: Scalar<T>,
    descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    block_size: Int,
    b: Input<T>,
    ldb: Int,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    gebsrmm(
        call,
        direction,
        a_operation,
        b_operation,
        mb,
        n,
        kb,
        count,
        alpha,
        descr,
        values,
        offsets,
        indices,
        block_size,
        block_size,
        b,
        ldb,
        beta,
        c,
        ldc,
    )
}

/// `C = alpha A Bᵀ + beta C` for a dense `A`, whose transpose is an ordinary product.
/// hipSPARSE calls `Bᵀ` a CSC matrix.
#[sparse(hip = "?gemmi", roc = "?gemmi")]
fn gemmi(
    call: &Call,
    #[only_roc] a_operation: Operation,
    #[only_roc] b_operation: Operation,
    m: Int,
    n: Int,
    k: Int,
    count: Int,
    alpha: Scalar<T>,
    a: Input<T>,
    lda: Int,
    #[only_roc] descr: Id<MatDescr>,
    values: Input<T>,
    offsets: Input<Int>,
    indices: Input<Int>,
    beta: Scalar<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    require_sizes(&[m, n, k, count])?;
    if m == 0 || n == 0 {
        return Ok(());
    }
    let mut properties = MatDescr::default();
    if call.library == Library::Roc {
        require(a_operation == Operation::None && b_operation == Operation::Transpose, Failure::NotImplemented)?;
        properties = descr.get()?;
        properties.require_general()?;
    }
    let alpha = if k == 0 { Value::ZERO } else { call.scalar(alpha)? };
    let dense = Factor::new(by_columns((a, lda), m, k)?, a.element, Operation::Transpose);
    let sparse = csr(Operation::None, [n, k, count], [values, offsets, indices], properties.base)?;
    let beta = call.scalar(beta)?;
    let result = by_columns((c, ldc), m, n)?.transposed();
    Product { a: sparse, b: dense, c: result, element: c.element, alpha, beta }.run(call)
}

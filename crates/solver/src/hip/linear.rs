//! Linear systems and least squares.

use super::{ByteWorkspace, Table, Workspace, without_info};
use crate::prelude::*;
use crate::roc::{cholesky, indefinite, least_squares, lu};

#[hipsolver(mutable_queries, dense_without_length)]
fn getrf<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    _work: Workspace<T>,
    #[unasked] pivots: Output<Int>,
    info: Results<Int>,
) -> Outcome {
    factorise(call, [m, n], a, lda, pivots, info)
}

/// Without pivots it exchanges no rows.
pub fn factorise<T: Number>(
    call: &Call,
    [m, n]: [Int; 2],
    a: Output<T>,
    lda: Int,
    pivots: Output<Int>,
    info: Results<Int>,
) -> Outcome {
    if pivots.is_null() {
        lu::getrf_npvt(call, m, n, a, lda, info, 1)
    } else {
        lu::getrf(call, m, n, a, lda, pivots, info, 1)
    }
}

#[hipsolver(dense_without_workspace)]
fn getrs<T: Number>(
    call: &Call,
    operation: hipsolverOperation_t,
    n: Int,
    columns: Int,
    a: Input<T>,
    lda: Int,
    pivots: Input<Int>,
    b: Output<T>,
    ldb: Int,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    let operation = operation.try_into()?;
    without_info(call, info, 1, || lu::getrs(call, operation, n, columns, a, lda, pivots, b, ldb, 1))
}

/// `X` may be `B`. As in AMD's library there is no iterative refinement, and the number of iterations is not set.
#[hipsolver(two_letters, mutable_queries)]
fn gesv<T: Number>(
    call: &Call,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    pivots: Output<Int>,
    b: Output<T>,
    ldb: Int,
    x: Output<T>,
    ldx: Int,
    _work: ByteWorkspace,
    _iterations: Results<Int>,
    info: Results<Int>,
) -> Outcome {
    let ldx = if is_in_place(call, b, x) { ldb } else { ldx };
    lu::gesv_outofplace(call, n, columns, a, lda, pivots, b, ldb, x, ldx, info)
}

/// It treats `X` and the iterations as [`gesv`] does.
#[hipsolver(two_letters, mutable_queries)]
fn gels<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    x: Output<T>,
    ldx: Int,
    _work: ByteWorkspace,
    _iterations: Results<Int>,
    info: Results<Int>,
) -> Outcome {
    if is_in_place(call, b, x) {
        least_squares::gels(call, Operation::None, m, n, columns, a, lda, b, ldb, info, 1)
    } else {
        least_squares::gels_outofplace(call, Operation::None, m, n, columns, a, lda, b, ldb, x, ldx, info)
    }
}

/// A query's pointers mean nothing.
fn is_in_place<T>(call: &Call, b: Output<T>, x: Output<T>) -> bool {
    !call.is_query() && b.address == x.address
}

#[hipsolver(mutable_queries)]
fn potrf<T: Number>(
    call: &Call,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    cholesky::potrf(call, fill.try_into()?, n, a, lda, info, 1)
}

#[hipsolver(dense_without_workspace)]
fn potrfBatched<T: Number>(
    call: &Call,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Table<T>,
    lda: Int,
    _work: Workspace<T>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    cholesky::potrf(call, fill.try_into()?, n, a, lda, info, count)
}

#[hipsolver(dense_without_workspace)]
fn potrs<T: Number>(
    call: &Call,
    fill: hipsolverFillMode_t,
    n: Int,
    columns: Int,
    a: Input<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    let fill = fill.try_into()?;
    without_info(call, info, 1, || cholesky::potrs(call, fill, n, columns, a, lda, b, ldb, 1))
}

#[hipsolver(dense_without_workspace)]
fn potrsBatched<T: Number>(
    call: &Call,
    fill: hipsolverFillMode_t,
    n: Int,
    columns: Int,
    a: Table<T>,
    lda: Int,
    b: Table<T>,
    ldb: Int,
    _work: Workspace<T>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let fill = fill.try_into()?;
    without_info(call, info, count, || cholesky::potrs(call, fill, n, columns, a, lda, b, ldb, count))
}

#[hipsolver(mutable_queries)]
fn potri<T: Number>(
    call: &Call,
    fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    cholesky::potri(call, fill.try_into()?, n, a, lda, info, 1)
}

#[hipsolver(mutable_queries)]
fn sytrf<T: Number>(
    call: &Call,
    #[unasked(HIPBLAS_FILL_MODE_UPPER)] fill: hipsolverFillMode_t,
    n: Int,
    a: Output<T>,
    lda: Int,
    #[unasked] pivots: Output<Int>,
    _work: Workspace<T>,
    info: Results<Int>,
) -> Outcome {
    indefinite::sytrf(call, fill.try_into()?, n, a, lda, pivots, info, 1)
}

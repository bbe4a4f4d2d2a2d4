//! gtsv: one tridiagonal matrix with many right-hand sides, or a batch of systems that lie one after another.

use rosehip_elimination::{Precision, Tridiagonal};

use super::banded::{self, Scheme, report_buffer_size};
use super::host::{self, HostArray, READ, require_aligned};
use crate::prelude::*;

/// With no pivoting, rocSPARSE needs no buffer for systems up to this order.
const UNBUFFERED_ORDER: i64 = 512;

/// The stride is from one right-hand side to the next.
fn require_shape(m: Int, count: Int, stride: Int) -> Outcome {
    require(m > 1 && count >= 0 && stride >= m, Failure::InvalidSize)
}

#[sparse(
    hip = "?gtsv2_bufferSizeExt",
    hip = "?gtsv2_nopivot_bufferSizeExt",
    roc = "?gtsv_buffer_size",
    roc = "?gtsv_no_pivot_buffer_size"
)]
fn gtsv_buffer_size(
    call: &Call,
    m: Int,
    n: Int,
    lower: Input<T>,
    diagonal: Input<T>,
    upper: Input<T>,
    b: Input<T>,
    ldb: Int,
    size: Out<usize>,
) -> Outcome {
    require_shape(m, n, ldb)?;
    report_buffer_size(call, n, &[lower, diagonal, upper, b], size)
}

#[sparse(hip = "?gtsv2", roc = "?gtsv")]
fn gtsv(
    call: &Call,
    m: Int,
    n: Int,
    lower: Input<T>,
    diagonal: Input<T>,
    upper: Input<T>,
    b: Output<T>,
    ldb: Int,
    buffer: Output<Void>,
) -> Outcome {
    require_shape(m, n, ldb)?;
    require_arrays(n, &[lower, diagonal, upper, b, buffer])?;
    let sides = Dense::new(b, m, n, ldb, Order::Column);
    crate::with_precision!(b.element, E => solve::<E>(call, [lower, diagonal, upper], sides, true))
}

#[sparse(hip = "?gtsv2_nopivot", roc = "?gtsv_no_pivot")]
fn gtsv_no_pivot(
    call: &Call,
    m: Int,
    n: Int,
    lower: Input<T>,
    diagonal: Input<T>,
    upper: Input<T>,
    b: Output<T>,
    ldb: Int,
    buffer: Output<Void>,
) -> Outcome {
    require_shape(m, n, ldb)?;
    require_arrays(n, &[lower, diagonal, upper, b])?;
    require_arrays(n.min(m - UNBUFFERED_ORDER), &[buffer])?;
    let sides = Dense::new(b, m, n, ldb, Order::Column);
    crate::with_precision!(b.element, E => solve::<E>(call, [lower, diagonal, upper], sides, false))
}

/// Each worker factorises the matrix for itself, which takes no longer than waiting for another to do so.
fn solve<E: Element + Precision>(call: &Call, diagonals: [Array; 3], sides: Dense, pivots: bool) -> Outcome {
    if sides.columns == 0 {
        return Ok(());
    }
    let element = diagonals[0].element;
    require_aligned(Array::new(sides.values, element))?;
    let mut staging = call.stream.staging();
    let [lower, diagonal, upper] = diagonals.map(|array| HostArray::declare(&mut staging, array, sides.rows, READ));
    let diagonals = [lower?, diagonal?, upper?];
    let b = staging.declare(sides.operand(element).updated())?;
    let count = sides.columns as usize;
    let share = count.div_ceil(staging.workers());
    host::run(staging, "tridiagonal_solve", count.div_ceil(share), move |units| {
        // SAFETY: this task has declared them.
        let [lower, diagonal, upper] = diagonals.each_ref().map(|array| unsafe { array.get() });
        // SAFETY: this task has declared it, and no other unit has these columns.
        let column = |number: usize| unsafe {
            std::slice::from_raw_parts_mut(
                b.start::<E>(0).add(number * sides.column_stride as usize),
                sides.rows as usize,
            )
        };
        let mut columns = (units.start * share..count.min(units.end * share)).map(column);
        E::solve_tridiagonal(Tridiagonal { lower, diagonal, upper, pivots }, &mut columns)
    })
}

#[sparse(hip = "?gtsv2StridedBatch_bufferSizeExt", roc = "?gtsv_no_pivot_strided_batch_buffer_size")]
fn strided_buffer_size(
    call: &Call,
    m: Int,
    lower: Input<T>,
    diagonal: Input<T>,
    upper: Input<T>,
    x: Input<T>,
    count: Int,
    stride: Int,
    size: Out<usize>,
) -> Outcome {
    require_shape(m, count, stride)?;
    report_buffer_size(call, count, &[lower, diagonal, upper, x], size)
}

#[sparse(hip = "?gtsv2StridedBatch", roc = "?gtsv_no_pivot_strided_batch")]
fn strided(
    call: &Call,
    m: Int,
    lower: Input<T>,
    diagonal: Input<T>,
    upper: Input<T>,
    x: Output<T>,
    count: Int,
    stride: Int,
    buffer: Output<Void>,
) -> Outcome {
    require_shape(m, count, stride)?;
    require_arrays(count, &[lower, diagonal, upper, x])?;
    require_arrays(count.min(m - UNBUFFERED_ORDER), &[buffer])?;
    banded::solve(call, Scheme::StridedThomas, &[lower, diagonal, upper], x, [m, count, stride])
}

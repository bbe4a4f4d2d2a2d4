//! Batches of tridiagonal and pentadiagonal systems whose rows are interleaved.
//!
//! Where rocSPARSE would use a QR factorisation, these use LU with partial pivoting, which is stable too for so narrow
//! a band. hipSPARSE gives the algorithm as a number, and has no stride but the number of systems.

use super::banded::{self, Scheme, report_buffer_size};
use crate::prelude::*;

/// Checks the algorithm and the sizes. Returns the sizes, with the stride that applies.
fn shape(call: &Call, diagonals: i64, algorithm: u32, [m, count, stride]: [Int; 3]) -> Outcome<[Int; 3]> {
    let last_algorithm =
        if diagonals == 3 { rocsparse_gtsv_interleaved_alg_qr.0 } else { rocsparse_gpsv_interleaved_alg_qr.0 };
    require(algorithm <= last_algorithm, Failure::InvalidValue)?;
    let stride = if call.library == Library::Hip { count } else { stride };
    require(m > diagonals / 2 && count >= 0 && stride >= count, Failure::InvalidSize)?;
    Ok([m, count, stride])
}

#[sparse(hip = "?gtsvInterleavedBatch_bufferSizeExt", roc = "?gtsv_interleaved_batch_buffer_size")]
fn tridiagonal_buffer_size(
    call: &Call,
    #[spelled(hip = "int")] algorithm: rocsparse_gtsv_interleaved_alg,
    m: Int,
    lower: Input<T>,
    diagonal: Input<T>,
    upper: Input<T>,
    x: Input<T>,
    count: Int,
    #[only_roc] stride: Int,
    size: Out<usize>,
) -> Outcome {
    shape(call, 3, algorithm.0, [m, count, stride])?;
    report_buffer_size(call, count, &[lower, diagonal, upper, x], size)
}

#[sparse(hip = "?gtsvInterleavedBatch", roc = "?gtsv_interleaved_batch")]
fn tridiagonal(
    call: &Call,
    #[spelled(hip = "int")] algorithm: rocsparse_gtsv_interleaved_alg,
    m: Int,
    lower: Output<T>,
    diagonal: Output<T>,
    upper: Output<T>,
    x: Output<T>,
    count: Int,
    #[only_roc] stride: Int,
    buffer: Output<Void>,
) -> Outcome {
    let sizes = shape(call, 3, algorithm.0, [m, count, stride])?;
    require_arrays(count, &[lower, diagonal, upper, x, buffer])?;
    let scheme = match algorithm {
        rocsparse_gtsv_interleaved_alg_thomas => Scheme::InterleavedThomas,
        _ => Scheme::InterleavedPivoted,
    };
    banded::solve(call, scheme, &[lower, diagonal, upper], x, sizes)
}

#[sparse(hip = "?gpsvInterleavedBatch_bufferSizeExt", roc = "?gpsv_interleaved_batch_buffer_size")]
fn pentadiagonal_buffer_size(
    call: &Call,
    #[spelled(hip = "int")] algorithm: rocsparse_gpsv_interleaved_alg,
    m: Int,
    lowest: Input<T>,
    lower: Input<T>,
    diagonal: Input<T>,
    upper: Input<T>,
    highest: Input<T>,
    x: Input<T>,
    count: Int,
    #[only_roc] stride: Int,
    size: Out<usize>,
) -> Outcome {
    shape(call, 5, algorithm.0, [m, count, stride])?;
    report_buffer_size(call, count, &[lowest, lower, diagonal, upper, highest, x], size)
}

#[sparse(hip = "?gpsvInterleavedBatch", roc = "?gpsv_interleaved_batch")]
fn pentadiagonal(
    call: &Call,
    #[spelled(hip = "int")] algorithm: rocsparse_gpsv_interleaved_alg,
    m: Int,
    lowest: Output<T>,
    lower: Output<T>,
    diagonal: Output<T>,
    upper: Output<T>,
    highest: Output<T>,
    x: Output<T>,
    count: Int,
    #[only_roc] stride: Int,
    buffer: Output<Void>,
) -> Outcome {
    let sizes = shape(call, 5, algorithm.0, [m, count, stride])?;
    require_arrays(count, &[lowest, lower, diagonal, upper, highest, x, buffer])?;
    banded::solve(call, Scheme::InterleavedPivoted, &[lowest, lower, diagonal, upper, highest], x, sizes)
}

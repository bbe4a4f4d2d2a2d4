//! Inverses of triangular matrices, and of general ones from their LU factors.

use super::lu;
use crate::panels::share_lines;
use crate::prelude::*;

fn invert_in_place<T: Number>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    pivots: Option<Strided<Int>>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let has_pivots = pivots.is_none_or(|pivots| pivots.is_given(&[n]));
    call.check(are_sizes(&[n, count]) && lda >= n, a.is_given(&[n]) && has_pivots && info.is_given(&[count]))?;
    let mut job = call.job("getri", count);
    let a = job.matrices(Use::Updated, a, [n, n], lda)?;
    let pivots = pivots.map(|pivots| job.integers(Use::Read, pivots, n)).transpose()?;
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| {
        let a = a.of(member);
        let n = a.order();
        let mut pivots = pivots.map_or_else(|| Ok((1..=n).collect()), |pivots| pivots.pivots(member, 0..n))?;
        let pivots = Vector::of(&mut pivots);
        routines::check_pivots(pivots, n)?;
        // SAFETY: the sizes agree, and the pivots name columns.
        info.set(member, Work::<T>::lend(|work| unsafe { lapack!(T: getri(n, a, pivots, *work) -> info) })?);
        Ok(())
    })
}

#[rocsolver(s, d, c, z)]
fn getri<T: Number>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    pivots: Strided<Int>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    invert_in_place(call, n, a, lda, Some(pivots), info, count)
}

#[rocsolver(s, d, c, z)]
fn getri_npvt<T: Number>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    invert_in_place(call, n, a, lda, None, info, count)
}

/// It solves for the columns of the identity, as rocSOLVER does.
fn invert_into<T: Number>(
    call: &Call,
    n: Int,
    (a, lda): (Output<T>, Int),
    pivots: Option<Strided<Int>>,
    (c, ldc): (Output<T>, Int),
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let has_pivots = pivots.is_none_or(|pivots| pivots.is_given(&[n]));
    call.check(
        are_sizes(&[n, count]) && lda >= n && ldc >= n,
        a.is_given(&[n]) && c.is_given(&[n]) && has_pivots && info.is_given(&[count]),
    )?;
    let mut job = call.job("getri", count);
    let a = job.matrices(Use::Read, a, [n, n], lda)?;
    let pivots = pivots.map(|pivots| job.integers(Use::Read, pivots, n)).transpose()?;
    let c = job.matrices(Use::Written, c, [n, n], ldc)?;
    let info = job.integers(Use::Written, info, 1)?;
    share_lines(&mut job, c.size()[1], a.size(), move |member, slice| {
        let a = a.of(member);
        if slice.start == 0 {
            info.set(member, routines::first_zero_on_diagonal(a));
        }
        let c = c.of(member).with_columns(slice.clone());
        c.fill(T::ZERO);
        for (column, row) in (0..).zip(slice) {
            c.set(row, column, T::ONE);
        }
        match pivots {
            Some(pivots) => lu::solve(member, Operation::None, a, pivots, c)?,
            None => routines::getrs_unpivoted(a, c),
        }
        Ok(())
    })?;
    job.finish()
}

#[rocsolver(s, d, c, z)]
fn getri_outofplace<T: Number>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    pivots: Strided<Int>,
    c: Output<T>,
    ldc: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    invert_into(call, n, (a, lda), Some(pivots), (c, ldc), info, count)
}

#[rocsolver(s, d, c, z)]
fn getri_npvt_outofplace<T: Number>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    c: Output<T>,
    ldc: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    invert_into(call, n, (a, lda), None, (c, ldc), info, count)
}

#[rocsolver(s, d, c, z)]
fn trtri<T: Number>(
    call: &Call,
    fill: Fill,
    diagonal: Diagonal,
    n: Int,
    a: Output<T>,
    lda: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let (job, a, info) = super::cholesky::job_on_triangles(call, "trtri", fill, n, (a, lda), info, count)?;
    job.run(move |member| {
        let a = a.of(member);
        // SAFETY: the matrix is square.
        let found = unsafe { lapack!(T: trtri(fill.letter(), diagonal.letter(), a.order(), a) -> info) };
        accepted(found).map(|found| info.set(member, found))
    })
}

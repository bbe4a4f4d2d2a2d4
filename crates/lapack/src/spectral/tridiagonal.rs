//! Eigenvalues and eigenvectors of symmetric tridiagonal matrices.

use super::dense::with_workspaces;
use super::{NOT_CONVERGED, check_workspace, give_up, is_finite, order_of};
use crate::{Buffer, Fault, Matrix, Number, RealNumber, Result, Vector, Work, accepted, lapack};

/// The job is `N`, for which `Z` is not used, `I` or `V`.
pub fn steqr<T: Number>(job: u8, [d, e]: [Vector<T::Real>; 2], z: Matrix<T>) -> Result<i32> {
    let n = order_of(d, e);
    assert!(job == b'N' || z.order() == n);
    if !is_finite(d) || !is_finite(e) {
        return Ok(give_up(d, &[z]));
    }
    if job == b'N' {
        // SAFETY: the sizes agree.
        return accepted(unsafe { lapack!(real T::Real: sterf(n, d, e) -> info) });
    }
    let work = Buffer::<T::Real>::new(2 * n as usize)?;
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: steqr(job, n, d, e, z, work) -> info) })
}

/// As [`steqr`], by divide and conquer.
pub fn stedc<T: Number>(job: u8, [d, e]: [Vector<T::Real>; 2], z: Matrix<T>) -> Result<i32> {
    let n = order_of(d, e);
    if job == b'N' || !is_finite(d) || !is_finite(e) {
        return steqr(job, [d, e], z);
    }
    assert_eq!(z.order(), n);
    check_workspace(5, n)?;
    if job == b'V' && z.leading_dimension() > n.max(1) {
        // For this job LAPACK uses `Z` as a workspace, and would write between its columns.
        let buffer = Buffer::for_matrix(n, n)?;
        let packed = buffer.matrix(n, n);
        packed.copy_from(z);
        return stedc(job, [d, e], packed).inspect(|_| z.copy_from(packed));
    }
    // SAFETY: the sizes agree, and each workspace is a query or has the size that the routine has asked for.
    with_workspaces(|work: &Work<T>, reals, integers| unsafe {
        if T::IS_COMPLEX {
            lapack!(complex T: stedc(job, n, d, e, z, *work, *reals, *integers) -> info)
        } else {
            lapack!(real T: stedc(job, n, d, e, z, *work, *integers) -> info)
        }
    })
}

/// What [`stebz`] looks for, in LAPACK's terms.
#[derive(Clone, Copy)]
pub struct Bisection<R> {
    pub range: u8,
    pub order: u8,
    pub interval: [R; 2],
    pub indices: [i32; 2],
    pub tolerance: R,
}

/// It sets the numbers of eigenvalues and of blocks, each eigenvalue's block, and where each block ends.
pub fn stebz<R: RealNumber>(
    Bisection { range, order, interval: [vl, vu], indices: [il, iu], tolerance }: Bisection<R>,
    [d, e]: [Vector<R>; 2],
    values: Vector<R>,
    [found, block_count, blocks, block_ends]: [Vector<i32>; 4],
) -> Result<i32> {
    let n = order_of(d, e);
    assert_eq!([values.length(), blocks.length(), block_ends.length()], [n; 3]);
    found.set(0, 0);
    block_count.set(0, 0);
    if n == 0 {
        return Ok(0);
    }
    if !is_finite(d) || !is_finite(e) || (range == b'V' && (vl.is_nan() || vu.is_nan())) {
        return Ok(give_up::<R>(values, &[]));
    }
    let work = Buffer::<R>::new(4 * n as usize)?;
    let integers = Buffer::<i32>::new(3 * n as usize)?;
    // SAFETY: the sizes agree, and both counts have been set above.
    accepted(unsafe {
        lapack!(real R: stebz(
            range, order, n, vl, vu, il, iu, tolerance, d, e, found, block_count, values, blocks, block_ends, work,
            integers
        ) -> info)
    })
}

/// Finds a column of `Z` for each of the values, which [`stebz`] has ordered by blocks.
pub fn stein<T: Number>(
    [d, e]: [Vector<T::Real>; 2],
    values: Vector<T::Real>,
    [blocks, block_ends]: [Vector<i32>; 2],
    z: Matrix<T>,
    failures: Vector<i32>,
) -> Result<i32> {
    let n = order_of(d, e);
    let count = values.length();
    assert!(
        z.rows() == n && block_ends.length() == n && [z.columns(), blocks.length(), failures.length()] == [count; 3]
    );
    check_blocks(blocks, block_ends)?;
    if ![d, e, values].into_iter().all(is_finite) {
        z.fill(T::from_real(num_traits::Float::nan()));
        return Ok(NOT_CONVERGED);
    }
    let work = Buffer::<T::Real>::new(5 * n as usize)?;
    let integers = Buffer::<i32>::new(n as usize)?;
    // SAFETY: the sizes agree, and the blocks lie in the matrix.
    accepted(unsafe {
        lapack!(T: stein(n, d, e, count, values, blocks, block_ends, z, work, integers, failures) -> info)
    })
}

/// Fails unless the blocks up to the last that is named follow each other within the matrix.
fn check_blocks(blocks: Vector<i32>, block_ends: Vector<i32>) -> Result {
    let n = block_ends.length();
    if !blocks.values().all(|block| (1..=n).contains(&block)) {
        return Err(Fault::Refused);
    }
    let mut previous = 0;
    for end in block_ends.part(0..blocks.values().max().unwrap_or(0)).values() {
        if end <= previous || end > n {
            return Err(Fault::Refused);
        }
        previous = end;
    }
    Ok(())
}

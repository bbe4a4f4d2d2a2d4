//! Singular values and vectors of bidiagonal matrices.

use super::{check_workspace, give_up, is_finite, order_of};
use crate::{Buffer, Matrix, Number, RealNumber, Result, Vector, accepted, lapack};

/// Finds `B = Q S P^H`, and makes `P^H V`, `U Q` and `Q^H C`.
pub fn bdsqr<T: Number>(fill: u8, [d, e]: [Vector<T::Real>; 2], [v, u, c]: [Matrix<T>; 3]) -> Result<i32> {
    let n = order_of(d, e);
    assert_eq!([v.rows(), u.columns(), c.rows()], [n; 3]);
    if !is_finite(d) || !is_finite(e) {
        return Ok(give_up(d, &[v, u, c]));
    }
    let work = Buffer::<T::Real>::new(4 * n as usize)?;
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: bdsqr(fill, n, v.columns(), u.rows(), c.columns(), d, e, v, u, c, work) -> info) })
}

/// Finds `B = U S V^T` by divide and conquer. Factors with no elements ask for the values alone.
pub fn bdsdc<R: RealNumber>(fill: u8, [d, e]: [Vector<R>; 2], [u, vt]: [Matrix<R>; 2]) -> Result<i32> {
    let n = order_of(d, e);
    let order = u.order();
    assert!(vt.order() == order && (order == n || order == 0));
    if !is_finite(d) || !is_finite(e) {
        return Ok(give_up::<R>(d, &[u, vt]));
    }
    check_workspace(3, order)?;
    let job = if order == 0 { b'N' } else { b'I' };
    let work = Buffer::<R>::new(3 * (order as usize).pow(2) + 4 * n as usize)?;
    let integers = Buffer::<i32>::new(8 * n as usize)?;
    // SAFETY: the sizes agree. The routine does not use `Q` and `IQ`, for which the workspaces stand in.
    accepted(unsafe { lapack!(real R: bdsdc(fill, job, n, d, e, u, vt, work, integers, work, integers) -> info) })
}

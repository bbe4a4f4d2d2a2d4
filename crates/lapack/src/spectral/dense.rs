//! The decompositions of dense matrices, by divide and conquer, whose work is mostly matrix products.

use super::{check_workspace, give_up, is_finite, triangle_rows};
use crate::{Buffer, Matrix, Number, Result, Vector, Work, accepted, lapack};

/// Finds the eigenvalues of a symmetric or Hermitian matrix in increasing order. The eigenvectors replace the matrix.
pub fn syevd<T: Number>(with_vectors: bool, fill: u8, a: Matrix<T>, values: Vector<T::Real>) -> Result<i32> {
    let n = a.order();
    assert_eq!(values.length(), n);
    if !(0..n).all(|column| is_finite(a.column(column).part(triangle_rows(fill, n, column)))) {
        return Ok(give_up(values, with_vectors.then_some(a).as_slice()));
    }
    check_workspace(if with_vectors { 2 } else { 0 }, n)?;
    let job = if with_vectors { b'V' } else { b'N' };
    // SAFETY: the sizes agree, and each workspace is a query or has the size that the routine has asked for.
    let routine = |work: &Work<T>, reals: &Work<T::Real>, integers: &Work<i32>| unsafe {
        if T::IS_COMPLEX {
            lapack!(complex T: heevd(job, fill, n, a, values, *work, *reals, *integers) -> info)
        } else {
            lapack!(real T: syevd(job, fill, n, a, values, *work, *integers) -> info)
        }
    };
    with_workspaces(routine)
}

/// As [`Work::lend`], for a routine that may have a real and an integer workspace too.
pub(super) fn with_workspaces<T: Number>(routine: impl Fn(&Work<T>, &Work<T::Real>, &Work<i32>) -> i32) -> Result<i32> {
    let work = Work::query()?;
    let reals = Work::query()?;
    let integers = Work::query()?;
    accepted(routine(&work, &reals, &integers))?;
    accepted(routine(&work.allocate()?, &reals.allocate()?, &integers.allocate()?))
}

/// Finds `A = U S V^H`, with the values in decreasing order. `A` is only read, and `spare` has its size.
///
/// The job is `N`, `S` or `A`, and the factors have the sizes of [`factor_sizes`]. On the rare matrix for which divide
/// and conquer does not converge, the slower QR iteration has its turn.
pub fn svd<T: Number>(
    job: u8,
    [a, spare]: [Matrix<T>; 2],
    values: Vector<T::Real>,
    [u, vh]: [Matrix<T>; 2],
) -> Result<i32> {
    let [m, n] = [a.rows(), a.columns()];
    assert_eq!(values.length(), m.min(n));
    assert_eq!([u, vh].map(|factor| [factor.rows(), factor.columns()]), factor_sizes(job, [m, n]));
    spare.copy_from(a);
    if !(0..n).all(|column| is_finite(a.column(column))) {
        return Ok(give_up(values, &[u, vh]));
    }
    if gesdd(job, spare, values, u, vh) == Ok(0) {
        return Ok(0);
    }
    spare.copy_from(a);
    let reals = Buffer::<T::Real>::new(5 * values.length() as usize)?;
    // SAFETY: the sizes agree.
    Work::<T>::lend(|work| unsafe {
        if T::IS_COMPLEX {
            lapack!(complex T: gesvd(job, job, m, n, spare, values, u, vh, *work, reals) -> info)
        } else {
            lapack!(real T: gesvd(job, job, m, n, spare, values, u, vh, *work) -> info)
        }
    })
}

/// Those of `U` and of `V^H`.
pub fn factor_sizes(job: u8, [m, n]: [i32; 2]) -> [[i32; 2]; 2] {
    match job {
        b'A' => [[m, m], [n, n]],
        b'S' => [[m, m.min(n)], [m.min(n), n]],
        _ => [[0, 0], [0, 0]],
    }
}

/// The caller has checked the sizes.
fn gesdd<T: Number>(job: u8, a: Matrix<T>, values: Vector<T::Real>, u: Matrix<T>, vh: Matrix<T>) -> Result<i32> {
    let [m, n] = [a.rows(), a.columns()];
    check_workspace(if job == b'N' { 0 } else { 5 }, m.min(n))?;
    let short = m.min(n) as usize;
    let long = m.max(n) as usize;
    let integers = Buffer::<i32>::new(8 * short)?;
    let reals = Buffer::<T::Real>::new(match job {
        _ if !T::IS_COMPLEX => 0,
        b'N' => 7 * short,
        _ => short * (5 * short + 7).max(2 * long + 2 * short + 1),
    })?;
    // SAFETY: the sizes agree, and the workspaces have those that LAPACK documents.
    Work::<T>::lend(|work| unsafe {
        if T::IS_COMPLEX {
            lapack!(complex T: gesdd(job, m, n, a, values, u, vh, *work, reals, integers) -> info)
        } else {
            lapack!(real T: gesdd(job, m, n, a, values, u, vh, *work, integers) -> info)
        }
    })
}

//! Reductions to bidiagonal, tridiagonal and standard form.

use super::order_of;
use crate::{Matrix, Number, Result, Vector, Work, accepted, lapack};

pub fn gebrd<T: Number>(a: Matrix<T>, [d, e]: [Vector<T::Real>; 2], [tau_q, tau_p]: [Vector<T>; 2]) -> Result {
    assert_eq!([order_of(d, e), tau_q.length(), tau_p.length()], [a.diagonal_length(); 3]);
    if d.length() == 0 {
        return Ok(());
    }
    // SAFETY: the sizes agree.
    Work::<T>::lend(|work| unsafe { lapack!(T: gebrd(a.rows(), a.columns(), a, d, e, tau_q, tau_p, *work) -> info) })
        .map(drop)
}

/// It reduces as many rows and columns as `X` and `Y` have columns.
pub fn labrd<T: Number>(
    a: Matrix<T>,
    [d, e]: [Vector<T::Real>; 2],
    [tau_q, tau_p]: [Vector<T>; 2],
    [x, y]: [Matrix<T>; 2],
) {
    let k = x.columns();
    assert!(k <= a.diagonal_length() && x.rows() == a.rows() && y.rows() == a.columns());
    assert_eq!([d.length(), e.length(), tau_q.length(), tau_p.length(), y.columns()], [k; 5]);
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: labrd(a.rows(), a.columns(), k, a, d, e, tau_q, tau_p, x, y)) };
}

pub fn sytrd<T: Number>(fill: u8, a: Matrix<T>, [d, e]: [Vector<T::Real>; 2], tau: Vector<T>) -> Result {
    let n = a.order();
    assert!(order_of(d, e) == n && tau.length() == e.length());
    // SAFETY: the sizes agree.
    Work::<T>::lend(|work| unsafe { lapack!(T: sytrd | hetrd(fill, n, a, d, e, tau, *work) -> info) }).map(drop)
}

/// It reduces as many rows and columns as `W` has columns.
pub fn latrd<T: Number>(fill: u8, a: Matrix<T>, e: Vector<T::Real>, tau: Vector<T>, w: Matrix<T>) {
    let n = a.order();
    assert!(w.rows() == n && w.columns() <= n && e.length() >= n - 1 && tau.length() >= n - 1);
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: latrd(fill, n, w.columns(), a, e, tau, w)) };
}

/// Turns a generalised eigenproblem of form 1, 2 or 3 into a standard one, given the Cholesky factor of `B`.
///
/// LAPACK conjugates parts of the factor for a while, so no other thread may be reading it.
pub fn sygst<T: Number>(form: i32, fill: u8, a: Matrix<T>, factor: Matrix<T>) -> Result {
    assert_eq!(a.order(), factor.order());
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: sygst | hegst(form, fill, a.order(), a, factor) -> info) }).map(drop)
}

/// Turns eigenvectors of the problem that [`sygst`] has made into those of the generalised one.
pub fn undo_sygst<T: Number>(form: i32, fill: u8, factor: Matrix<T>, vectors: Matrix<T>) {
    let n = factor.order();
    assert_eq!(vectors.rows(), n);
    let [as_upper, as_lower] = if fill == b'U' { [b'N', T::ADJOINT] } else { [T::ADJOINT, b'N'] };
    if form == 3 {
        // SAFETY: the sizes agree.
        unsafe { lapack!(T: trmm(b'L', fill, as_lower, b'N', n, vectors.columns(), T::ONE, factor, vectors)) };
    } else {
        crate::routines::trsm([b'L', fill, as_upper, b'N'], factor, vectors);
    }
}

//! Safe forms of LAPACK's and BLAS's routines. Sizes come from the arguments, and a mismatch is a panic.
//!
//! Options are LAPACK's letters. Where a routine describes its matrix with `info`, that is returned.

use crate::{Fault, Matrix, Number, Result, Vector, accepted, lapack};

fn operated_size<T: Copy>(operation: u8, a: Matrix<T>) -> [i32; 2] {
    if operation == b'N' { [a.rows(), a.columns()] } else { [a.columns(), a.rows()] }
}

/// The order of a matrix that multiplies this one on that side.
pub fn order_on_side<T: Copy>(side: u8, c: Matrix<T>) -> i32 {
    if side == b'L' { c.rows() } else { c.columns() }
}

/// `C = alpha op(A) op(B) + beta C`.
pub fn gemm<T: Number>([op_a, op_b]: [u8; 2], alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
    let [m, k] = operated_size(op_a, a);
    let n = c.columns();
    assert!(m == c.rows() && operated_size(op_b, b) == [k, n]);
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: gemm(op_a, op_b, m, n, k, alpha, a, b, beta, c)) };
}

/// Subtracts `A A^H`, or `A^H A`, from a triangle of `C`.
pub fn subtract_square<T: Number>(fill: u8, operation: u8, a: Matrix<T>, c: Matrix<T>) {
    let [n, k] = operated_size(operation, a);
    assert_eq!(n, c.order());
    let one = T::ONE.real();
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: syrk | herk(fill, operation, n, k, -one, a, one, c)) };
}

/// The options are the side, the triangle, the operation and the diagonal.
pub fn trsm<T: Number>([side, fill, operation, diagonal]: [u8; 4], a: Matrix<T>, b: Matrix<T>) {
    assert_eq!(a.order(), order_on_side(side, b));
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: trsm(side, fill, operation, diagonal, b.rows(), b.columns(), T::ONE, a, b)) };
}

/// Fails unless each pivot names one of so many rows.
pub fn check_pivots(pivots: Vector<i32>, rows: i32) -> Result {
    if pivots.values().all(|pivot| (1..=rows).contains(&pivot)) { Ok(()) } else { Err(Fault::Refused) }
}

/// Swaps each row from `first` on with the one that its pivot names, in order or in reverse. Rows have a pivot each.
pub fn laswp<T: Number>(a: Matrix<T>, pivots: Vector<i32>, first: i32, is_forward: bool) -> Result {
    assert!(pivots.length() <= a.rows());
    check_pivots(pivots.part(first..pivots.length()), a.rows())?;
    let step: i32 = if is_forward { 1 } else { -1 };
    // SAFETY: the rows are the matrix's.
    unsafe { lapack!(T: laswp(a.columns(), a, first + 1, pivots.length(), pivots, step)) };
    Ok(())
}

/// It is the recursive form, which suits our products best.
pub fn getrf<T: Number>(a: Matrix<T>, pivots: Vector<i32>) -> Result<i32> {
    assert_eq!(pivots.length(), a.diagonal_length());
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: getrf2(a.rows(), a.columns(), a, pivots) -> info) })
}

pub fn getrs<T: Number>(operation: u8, a: Matrix<T>, pivots: Vector<i32>, b: Matrix<T>) -> Result {
    let n = a.order();
    assert!(pivots.length() == n && b.rows() == n);
    check_pivots(pivots, n)?;
    // SAFETY: the sizes agree, and the pivots name rows.
    accepted(unsafe { lapack!(T: getrs(operation, n, b.columns(), a, pivots, b) -> info) }).map(drop)
}

/// It is the recursive form.
pub fn potrf<T: Number>(fill: u8, a: Matrix<T>) -> Result<i32> {
    // SAFETY: the matrix is square.
    accepted(unsafe { lapack!(T: potrf2(fill, a.order(), a) -> info) })
}

pub fn potrs<T: Number>(fill: u8, a: Matrix<T>, b: Matrix<T>) -> Result {
    assert_eq!(a.order(), b.rows());
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: potrs(fill, a.order(), b.columns(), a, b) -> info) }).map(drop)
}

//! Safe forms of LAPACK's routines for eigenvalues and singular values, on the terms of [`crate::routines`].
//!
//! LAPACK's iterations may never end, or may leave their arrays, if they meet a NaN or an infinity. So those that
//! iterate look at their input first. If it is not finite, their results are NaNs and their `info` is [`NOT_CONVERGED`].

mod bidiagonal;
mod dense;
mod reductions;
mod tridiagonal;

use std::ops::Range;

use num_traits::Float;

pub use self::{bidiagonal::*, dense::*, reductions::*, tridiagonal::*};
use crate::{Fault, Matrix, Number, Result, Vector};

pub const NOT_CONVERGED: i32 = 1;

fn is_finite<T: Number>(vector: Vector<T>) -> bool {
    vector.values().all(|value| value.widened().is_finite())
}

/// Fills the results with NaNs, and returns the `info` for that.
fn give_up<T: Number>(values: Vector<T::Real>, vectors: &[Matrix<T>]) -> i32 {
    values.fill(T::Real::nan());
    for matrix in vectors {
        matrix.fill(T::from_real(T::Real::nan()));
    }
    NOT_CONVERGED
}

/// The order of the bidiagonal or tridiagonal matrix that has these diagonals.
fn order_of<R: Copy>(diagonal: Vector<R>, off_diagonal: Vector<R>) -> i32 {
    assert_eq!(off_diagonal.length(), (diagonal.length() - 1).max(0));
    diagonal.length()
}

/// Divide and conquer indexes a workspace of up to so many square matrices with 32-bit integers.
fn check_workspace(squares: u64, order: i32) -> Result {
    let elements = (order as u64 + 4).pow(2).saturating_mul(squares);
    if elements < i32::MAX as u64 { Ok(()) } else { Err(Fault::OutOfMemory) }
}

/// The rows that a triangle has in this column.
fn triangle_rows(fill: u8, order: i32, column: i32) -> Range<i32> {
    if fill == b'U' { 0..column + 1 } else { column..order }
}

pub fn copy_triangle<T: Copy>(fill: u8, from: Matrix<T>, to: Matrix<T>) {
    for column in 0..from.order() {
        let rows = triangle_rows(fill, from.order(), column);
        to.column(column).part(rows.clone()).copy_from(from.column(column).part(rows));
    }
}

/// The matrices must not overlap.
pub fn copy_adjoint<T: Number>(from: Matrix<T>, to: Matrix<T>) {
    for column in 0..to.columns() {
        for row in 0..to.rows() {
            to.set(row, column, from.get(column, row).conjugate());
        }
    }
}

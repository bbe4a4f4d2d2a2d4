//! Products with vectors, which the reductions to Hessenberg, tridiagonal and bidiagonal form are bound by. Each function
//! is as safe as the BLAS routine of its name.
#![allow(clippy::too_many_arguments)]

use super::{general, multiply, operated, precision, product};
use crate::{Matrix, Number, Vector, lapack};

/// A product with a vector gains less from its plan than one of matrices does.
const MOST_PLAIN_ELEMENTS: usize = 1024;

/// So many columns of a triangle stay in the cache between their two uses.
const PANEL_WIDTH: i32 = 32;

pub unsafe fn gemv<T: Number>(
    operation: u8,
    m: usize,
    n: usize,
    alpha: T,
    a: *mut T,
    lda: usize,
    x: *mut T,
    incx: i32,
    beta: T,
    y: *mut T,
    incy: i32,
) -> bool {
    if m * n <= MOST_PLAIN_ELEMENTS || incx < 1 || incy != 1 {
        return false;
    }
    let [rows, depth] = if operation == b'N' { [m, n] } else { [n, m] };
    let column = if incx == 1 { general(x, depth) } else { general(x, incx as usize).transposed() };
    let factors = [operated::<T>(operation, general(a, lda)), column];
    // SAFETY: as the caller promises.
    unsafe { multiply(precision::<T>(), &product([rows, 1, depth], alpha, factors, beta, [y as usize, rows])) };
    true
}

/// For real numbers it is `symv`. Each panel beside the diagonal serves in two general products.
pub unsafe fn hemv<T: Number>(
    fill: u8,
    n: i32,
    alpha: T,
    a: *mut T,
    lda: i32,
    x: *mut T,
    incx: i32,
    beta: T,
    y: *mut T,
    incy: i32,
) -> bool {
    if n <= 2 * PANEL_WIDTH || incx != 1 || incy != 1 {
        return false;
    }
    // SAFETY: as the caller promises.
    let (a, x, y) = unsafe { (Matrix::new(a, n, n, lda), Vector::new(x, n), Vector::new(y, n)) };
    let panels = (0..n).step_by(PANEL_WIDTH as usize).map(|first| first..n.min(first.saturating_add(PANEL_WIDTH)));
    for panel in panels.clone() {
        let corner = a.block(panel.clone(), panel.clone());
        // SAFETY: the sizes agree.
        unsafe {
            lapack!(T: symv | hemv(fill, corner.order(), alpha, corner, x.part(panel.clone()), 1, beta, y.part(panel), 1))
        };
    }
    for panel in panels {
        let beside = if fill == b'U' { 0..panel.start } else { panel.end..n };
        let block = a.block(beside.clone(), panel.clone());
        for (operation, from, to) in [(b'N', panel.clone(), beside.clone()), (T::ADJOINT, beside, panel)] {
            let [x, y] = [x.part(from), y.part(to)];
            // SAFETY: the sizes agree.
            unsafe { lapack!(T: gemv(operation, block.rows(), block.columns(), alpha, block, x, 1, T::ONE, y, 1)) };
        }
    }
    true
}

/// For real numbers it is `ger`.
pub unsafe fn gerc<T: Number>(
    m: usize,
    n: usize,
    alpha: T,
    x: *mut T,
    incx: i32,
    y: *mut T,
    incy: i32,
    a: *mut T,
    lda: usize,
) -> bool {
    if m * n <= MOST_PLAIN_ELEMENTS || incx != 1 || incy < 1 {
        return false;
    }
    let row = rosehip_matmul::Factor { is_conjugated: T::IS_COMPLEX, ..general(y, incy as usize) };
    // SAFETY: as the caller promises.
    unsafe { multiply(precision::<T>(), &product([m, n, 1], alpha, [general(x, m), row], T::ONE, [a as usize, lda])) };
    true
}

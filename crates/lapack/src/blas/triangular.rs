//! Products and solves with a triangular matrix. Each function is as safe as the BLAS routine of its name.
#![allow(clippy::too_many_arguments)]

use std::ops::Range;

use rosehip_matmul::{Factor, Part, Solve, Structure, Workspace};

use super::{general, is_small, multiply, operated, precision, product, triangle};
use crate::{Buffer, Matrix, Number};

/// A larger system is halved, so that most of its work is in products.
const MOST_UNKNOWNS: usize = 64;

fn triangular<T: Number>(fill: u8, operation: u8, diagonal: u8, a: *mut T, lda: usize) -> Factor {
    let structure = if diagonal == b'U' { Structure::UnitTriangular } else { Structure::Triangular };
    operated::<T>(operation, Factor { structure, stored: triangle(fill), ..general(a, lda) })
}

/// What lies from this element on.
fn from<T>(factor: Factor, row: usize, column: usize) -> Factor {
    let elements = row * factor.row_stride + column * factor.column_stride;
    Factor { address: factor.address.wrapping_add(elements * size_of::<T>()), ..factor }
}

pub unsafe fn trmm<T: Number>(
    side: u8,
    fill: u8,
    operation: u8,
    diagonal: u8,
    m: usize,
    n: usize,
    alpha: T,
    a: *mut T,
    lda: usize,
    b: *mut T,
    ldb: usize,
) -> bool {
    let order = if side == b'L' { m } else { n };
    if is_small([m, n, order.div_ceil(4)]) {
        return false;
    }
    let Ok(copy) = Buffer::<T>::new(m * n) else { return false };
    let a = triangular(fill, operation, diagonal, a, lda);
    let old = general(copy.start(), m);
    let factors = if side == b'L' { [a, old] } else { [old, a] };
    // SAFETY: as the caller promises.
    unsafe {
        copy.matrix(m as i32, n as i32).copy_from(Matrix::new(b, m as i32, n as i32, ldb as i32));
        multiply(precision::<T>(), &product([m, n, order], alpha, factors, T::ZERO, [b as usize, ldb]));
    }
    true
}

/// `A X = B`. One with `A` on the right has been transposed into this form.
struct System {
    a: Factor,
    b: Factor,
    is_transposed: bool,
    right_hand_sides: usize,
}

pub unsafe fn trsm<T: Number>(
    side: u8,
    fill: u8,
    operation: u8,
    diagonal: u8,
    m: usize,
    n: usize,
    alpha: T,
    a: *mut T,
    lda: usize,
    b: *mut T,
    ldb: usize,
) -> bool {
    let a = triangular(fill, operation, diagonal, a, lda);
    let b = general(b, ldb);
    let (unknowns, system) = match side {
        b'L' => (m, System { a, b, is_transposed: false, right_hand_sides: n }),
        _ => (n, System { a: a.transposed(), b: b.transposed(), is_transposed: true, right_hand_sides: m }),
    };
    let is_thin = system.right_hand_sides <= 2 && unknowns <= MOST_UNKNOWNS;
    if is_thin || is_small([m, n, unknowns.div_ceil(2)]) || alpha == T::ZERO {
        return false;
    }
    // SAFETY: as the caller promises.
    unsafe { system.solve(0..unknowns, alpha) };
    true
}

impl System {
    /// The unknowns that these depend on have been subtracted already.
    unsafe fn solve<T: Number>(&self, unknowns: Range<usize>, alpha: T) {
        let Range { start, end } = unknowns;
        // SAFETY: these are parts of the caller's matrices.
        unsafe {
            if unknowns.len() <= MOST_UNKNOWNS {
                return self.substitute(unknowns, alpha);
            }
            let middle = start + (unknowns.len() / 2).next_multiple_of(16);
            let [first, second] =
                if self.a.stored == Part::Lower { [start..middle, middle..end] } else { [middle..end, start..middle] };
            self.solve(first.clone(), alpha);
            self.subtract(first, second.clone(), alpha);
            self.solve(second, T::ONE);
        }
    }

    unsafe fn substitute<T: Number>(&self, unknowns: Range<usize>, alpha: T) {
        let b = from::<T>(self.b, unknowns.start, 0);
        let solve = Solve {
            precision: precision::<T>(),
            unknowns: unknowns.len(),
            right_hand_sides: self.right_hand_sides,
            alpha: alpha.widened(),
            a: from::<T>(self.a, unknowns.start, unknowns.start),
            b: [b.address, b.row_stride, b.column_stride],
        };
        Workspace::with(solve.workspace_bytes(), &mut |workspace| {
            for piece in 0..solve.pieces() {
                // SAFETY: as the caller promises.
                unsafe { solve.run(piece, workspace) };
            }
        });
    }

    unsafe fn subtract<T: Number>(&self, solved: Range<usize>, rest: Range<usize>, beta: T) {
        let a =
            Factor { structure: Structure::General, stored: Part::All, ..from::<T>(self.a, rest.start, solved.start) };
        let x = from::<T>(self.b, solved.start, 0);
        let b = from::<T>(self.b, rest.start, 0);
        let update = if self.is_transposed {
            let size = [self.right_hand_sides, rest.len(), solved.len()];
            product(size, -T::ONE, [x.transposed(), a.transposed()], beta, [b.address, b.row_stride])
        } else {
            let size = [rest.len(), self.right_hand_sides, solved.len()];
            product(size, -T::ONE, [a, x], beta, [b.address, b.column_stride])
        };
        // SAFETY: as the caller promises.
        unsafe { multiply(precision::<T>(), &update) };
    }
}

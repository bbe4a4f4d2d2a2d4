//! The right-hand sides of a system, and the place for its solutions.

use std::ops::Range;

use crate::Scalar;

/// A matrix with any strides.
#[derive(Clone, Copy)]
pub struct Dense<T> {
    pub first: *mut T,
    pub row_stride: usize,
    pub column_stride: usize,
}

/// Some columns of `alpha * B`, and the same columns of X.
pub struct Sides<T> {
    alpha: T,
    conjugates: bool,
    b: Dense<T>,
    x: Dense<T>,
    rows: usize,
    columns: Range<usize>,
}

impl<T> Dense<T> {
    #[inline(always)]
    fn place(&self, row: usize, column: usize) -> *mut T {
        self.first.wrapping_add(row * self.row_stride + column * self.column_stride)
    }
}

impl<T: Scalar> Sides<T> {
    /// # Safety
    /// While this lives, these columns of B can be read and those of X written, and nothing else uses them. B may be X.
    pub unsafe fn new(
        alpha: T,
        conjugates: bool,
        b: Dense<T>,
        x: Dense<T>,
        rows: usize,
        columns: Range<usize>,
    ) -> Self {
        Self { alpha, conjugates, b, x, rows, columns }
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows
    }

    pub(crate) fn columns(&self) -> Range<usize> {
        self.columns.clone()
    }

    #[inline(always)]
    pub(crate) fn given(&self, row: usize, column: usize) -> T {
        assert!(row < self.rows && self.columns.contains(&column));
        // SAFETY: the element is one of those that `new` was promised.
        let given = unsafe { self.b.place(row, column).read() };
        self.alpha * if self.conjugates { given.conjugate() } else { given }
    }

    #[inline(always)]
    pub(crate) fn store(&mut self, row: usize, column: usize, value: T) {
        assert!(row < self.rows && self.columns.contains(&column));
        // SAFETY: the element is one of those that `new` was promised.
        unsafe { self.x.place(row, column).write(value) }
    }

    /// If a column of X is contiguous, this sets it to its right-hand side, so that it can be solved where it lies.
    pub(crate) fn start_in_place(&mut self, column: usize) -> Option<&mut [[T; 1]]> {
        if self.x.row_stride != 1 {
            return None;
        }
        for row in 0..self.rows {
            self.store(row, column, self.given(row, column));
        }
        // SAFETY: the elements are ours and have just been set. B is not read while they are borrowed.
        Some(unsafe { std::slice::from_raw_parts_mut(self.x.place(0, column).cast(), self.rows) })
    }
}

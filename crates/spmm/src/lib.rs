//! `C = alpha op(A) B + beta C` on the CPU, for a sparse `A` in CSR, BSR or COO, and the sampled product of SDDMM.
//!
//! It is a crate of its own so that it is optimised in every build. It takes no index on trust: an entry that lies
//! outside the matrix is never followed, and the run fails. A result does not depend on how threads share the units.

mod by_entries;
mod by_rows;
mod number;
mod sampled;
mod with_vector;

use std::ops::Range;

use num_complex::{Complex32, Complex64};

use self::number::{Index, Number};

/// The products and rows of one unit, which takes some tens of microseconds.
const UNIT_WORK: usize = 1 << 14;

#[derive(Clone, Copy)]
pub enum Precision {
    F32,
    F64,
    C32,
    C64,
}

#[derive(Clone, Copy)]
pub struct Indices {
    pub address: usize,
    pub is_wide: bool,
}

/// Element `(i, j)` is at `i * strides[0] + j * strides[1]`.
#[derive(Clone, Copy)]
pub struct Dense {
    pub address: usize,
    pub strides: [usize; 2],
}

#[derive(Clone, Copy)]
pub enum Layout {
    /// CSR has blocks of one element.
    Compressed { block: [usize; 2], block_strides: [usize; 2] },
    /// The indices of one entry and the next lie so far apart.
    Coordinates { step: usize },
}

#[derive(Clone, Copy)]
pub struct Sparse {
    pub layout: Layout,
    /// These three count blocks.
    pub rows: usize,
    pub columns: usize,
    pub count: usize,
    /// The offsets, or the row indices. They are at least as wide as the column indices.
    pub outer: Indices,
    pub inner: Indices,
    pub base: usize,
    pub values: usize,
    /// A matrix of larger blocks never is.
    pub is_transposed: bool,
    pub is_conjugated: bool,
    /// Only for a transpose.
    pub skips_diagonal: bool,
    /// Only for COO as a factor, with no transpose. Such entries are padding.
    pub skips_negative_rows: bool,
}

#[derive(Clone, Copy)]
pub struct Product {
    pub precision: Precision,
    /// The product is `A = alpha B Cᵀ + beta A` instead, only where `A` has entries. Nothing is then conjugated.
    pub is_sampled: bool,
    pub a: Sparse,
    pub b: Dense,
    pub is_b_conjugated: bool,
    pub c: Dense,
    /// Those of `B` and `C`.
    pub columns: usize,
    /// The addresses of the scalars.
    pub alpha: usize,
    pub beta: usize,
}

impl Product {
    fn goes_by_rows(&self) -> bool {
        matches!(self.a.layout, Layout::Compressed { .. }) && !self.a.is_transposed
    }

    pub fn units(&self) -> usize {
        if self.is_sampled {
            return sampled::units(self);
        }
        if self.goes_by_rows() { by_rows::units(self) } else { by_entries::units(self) }
    }

    /// Returns false if it met a bad index or offset. The result is then wrong.
    ///
    /// # Safety
    /// The arrays have the sizes that the product says, and nothing else uses what these units write.
    pub unsafe fn run(&self, units: Range<usize>) -> bool {
        // SAFETY: as the caller promises.
        unsafe {
            match self.precision {
                Precision::F32 => self.run_in::<f32>(units),
                Precision::F64 => self.run_in::<f64>(units),
                Precision::C32 => self.run_in::<Complex32>(units),
                Precision::C64 => self.run_in::<Complex64>(units),
            }
        }
    }

    unsafe fn run_in<T: Number>(&self, units: Range<usize>) -> bool {
        // SAFETY: as for `run`.
        unsafe {
            match (self.a.outer.is_wide, self.a.inner.is_wide) {
                (false, _) => self.run_with::<T, i32, i32>(units),
                (true, false) => self.run_with::<T, i64, i32>(units),
                (true, true) => self.run_with::<T, i64, i64>(units),
            }
        }
    }

    unsafe fn run_with<T: Number, Outer: Index, Inner: Index>(&self, units: Range<usize>) -> bool {
        // SAFETY: as for `run`.
        unsafe {
            if self.is_sampled {
                sampled::run::<T, Outer, Inner>(self, units)
            } else if self.goes_by_rows() {
                by_rows::run::<T, Outer, Inner>(self, units)
            } else {
                by_entries::run::<T, Outer, Inner>(self, units)
            }
        }
    }
}

/// Returns the first of `0..count` for which the test fails, by bisection.
fn partition_point(count: usize, test: impl Fn(usize) -> bool) -> usize {
    let mut range = 0..count;
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        if test(middle) {
            range.start = middle + 1;
        } else {
            range.end = middle;
        }
    }
    range.start
}

impl Dense {
    fn at<T>(&self, row: usize, column: usize) -> *mut T {
        (self.address as *mut T).wrapping_add(row * self.strides[0] + column * self.strides[1])
    }
}

impl Sparse {
    #[inline(always)]
    fn is_padding(&self, row: usize) -> bool {
        self.skips_negative_rows && row.cast_signed() < 0
    }

    /// Returns the entries of a row that lie in the arrays, and whether all do.
    ///
    /// # Safety
    /// The matrix has offsets of this type, and this row.
    #[inline(always)]
    unsafe fn entries_of<Outer: Index>(&self, row: usize) -> (Range<usize>, bool) {
        // SAFETY: as the caller promises.
        let [first, end] = [row, row + 1].map(|row| unsafe { Outer::read(self.outer.address, row, self.base) });
        if first <= end && end <= self.count { (first..end, true) } else { (0..0, false) }
    }
}

//! Products that fit the L1 cache. They come in large batches, and the general loops would cost more than their sums.

use std::ptr;

use crate::microkernels::{Lines, Microkernels};
use crate::number::Number;
use crate::product::Plan;
use crate::result::store;
use crate::simd::{Runs, transpose};
use crate::storage::Storage;
use crate::tiling::chunks;
use crate::{Part, Product, Structure, Workspace};

/// For each of the three matrices.
const MAX_BYTES: usize = 16 << 10;

/// Each product is one piece.
pub struct SmallPlan<T: Number> {
    kernels: Microkernels<T>,
    /// The elements of a copy of the left factor, or zero if it is read where it lies.
    copy_length: usize,
}

impl<T: Number> SmallPlan<T> {
    /// The matrices must hold values of `T`.
    pub fn suits(product: &Product) -> bool {
        let Product { rows, columns, depth, a, b, .. } = *product;
        let fits = |rows: usize, columns: usize| rows.saturating_mul(columns) <= MAX_BYTES / size_of::<T>();
        let is_plain = product.is_in_place
            && product.part == Part::All
            && [a, b].map(|of| of.structure) == [Structure::General; 2];
        is_plain && fits(rows, depth) && fits(depth, columns) && fits(rows, columns)
    }

    pub fn new(product: &Product) -> Self {
        // Narrower vectors do just as well for few rows, and may be full.
        let covering = Microkernels::<T>::available().filter(|kernels| kernels.lanes >= product.rows.max(2));
        let kernels = covering.last().unwrap_or_else(Microkernels::best);
        let is_readable = product.a.row_stride == 1 && product.rows.is_multiple_of(kernels.lanes);
        let copy_length = if is_readable { 0 } else { product.rows * product.depth + kernels.lanes };
        Self { kernels, copy_length }
    }

    /// The copy has no gaps. A kernel's last vector runs on into the next column, and those lanes are thrown away.
    unsafe fn copy_left_factor(&self, product: &Product, start: *mut T) -> Lines<T> {
        let Product { rows, depth, .. } = *product;
        let a = product.a.rows::<T>();
        let copy = Runs { start, stride: rows };
        // SAFETY: the caller vouches for the factor, and for room of the copy's length.
        unsafe {
            copy.at(depth, 0).start.write_bytes(0, self.kernels.lanes);
            if a.line_stride != 1 {
                transpose(Runs { start: a.start.cast_mut(), stride: a.line_stride }, copy, rows, depth);
            } else if a.depth_stride == rows {
                ptr::copy_nonoverlapping(a.start, start, rows * depth);
            } else {
                for column in 0..depth {
                    ptr::copy_nonoverlapping(a.at(0, column).start, copy.at(column, 0).start, rows);
                }
            }
        }
        Lines { start, line_stride: 1, depth_stride: rows, ..a }
    }
}

impl<T: Number> Plan for SmallPlan<T> {
    fn pieces(&self) -> usize {
        1
    }

    fn workspace_bytes(&self) -> usize {
        Workspace::bytes_for::<T>(&[self.copy_length])
    }

    unsafe fn run(&self, product: &Product, _: usize, _: usize, workspace: &mut Workspace) {
        if product.changes_nothing() {
            return;
        }
        // SAFETY: as the caller promises, and the workspace has the room that was planned.
        unsafe {
            if !product.has_terms() {
                let whole = [0..product.rows, 0..product.columns];
                return store(product, &Storage::<T>::NATIVE, whole, std::iter::empty(), 0);
            }
            let [room] = workspace.divide([self.copy_length]);
            let a = if self.copy_length == 0 { product.a.rows() } else { self.copy_left_factor(product, room) };
            let b = product.b.transposed().rows();
            let target = product.target::<T>();
            for columns in chunks(0..product.columns, self.kernels.columns) {
                for rows in chunks(0..product.rows, self.kernels.rows) {
                    let size = [rows.len(), columns.len(), product.depth];
                    let target = target.at(rows.start, columns.start);
                    self.kernels.add_outer_products(size, a.at(rows.start, 0), b.at(columns.start, 0), target);
                }
            }
        }
    }
}

//! The product with COO or with a transpose, in which each entry of `A` adds to some row of `C`.
//!
//! Threads would meet in those rows, so a unit is a few columns of `C`, and a vector has only one.

use std::ops::Range;

use crate::number::{Index, Number};
use crate::{Layout, Product};

/// Neighbouring columns fill lines of the cache.
fn unit_columns(product: &Product) -> usize {
    if product.c.strides[1] == 1 { 16 } else { 4 }
}

pub fn units(product: &Product) -> usize {
    product.columns.div_ceil(unit_columns(product))
}

/// # Safety
/// As for [`Product::run`].
pub unsafe fn run<T: Number, Outer: Index, Inner: Index>(product: &Product, units: Range<usize>) -> bool {
    let width = unit_columns(product);
    // SAFETY: as the caller promises, and the columns are in the matrices.
    unsafe {
        if product.columns == 1 {
            return times_columns::<T, Outer, Inner>(*product, 0..1);
        }
        let mut is_sound = true;
        for unit in units {
            let columns = unit * width..product.columns.min((unit + 1) * width);
            is_sound &= times_columns::<T, Outer, Inner>(*product, columns);
        }
        is_sound
    }
}

/// It is inlined so that a vector's copy has no loop over the columns.
#[inline(always)]
unsafe fn times_columns<T: Number, Outer: Index, Inner: Index>(product: Product, columns: Range<usize>) -> bool {
    let Product { a, b, c, alpha, beta, is_b_conjugated, .. } = product;
    let mut is_sound = true;
    // SAFETY: the columns are in the matrices, and so are the entries and indices that are used.
    unsafe {
        let alpha = T::read(alpha, 0);
        let beta = T::read(beta, 0);
        for row in 0..if a.is_transposed { a.columns } else { a.rows } {
            for j in columns.clone() {
                T::update(c.at(row, j), T::default(), beta);
            }
        }
        if alpha.is_zero() {
            return true;
        }
        let add = |entry, row: usize, column: usize| {
            let is_inside = row < a.rows && column < a.columns;
            if is_inside && !(a.skips_diagonal && row == column) {
                let value = alpha * T::read(a.values, entry).conjugate_if(a.is_conjugated);
                let (to, from) = if a.is_transposed { (column, row) } else { (row, column) };
                for j in columns.clone() {
                    let element = b.at::<T>(from, j).read_unaligned().conjugate_if(is_b_conjugated);
                    let result = c.at::<T>(to, j);
                    result.write_unaligned(result.read_unaligned() + value * element);
                }
            }
            is_inside
        };
        if let Layout::Coordinates { step } = a.layout {
            for entry in 0..a.count {
                let row = Outer::read(a.outer.address, entry * step, a.base);
                is_sound &= add(entry, row, Inner::read(a.inner.address, entry * step, a.base));
            }
            return is_sound;
        }
        for row in 0..a.rows {
            let (entries, is_whole) = a.entries_of::<Outer>(row);
            is_sound &= is_whole;
            for entry in entries {
                is_sound &= add(entry, row, Inner::read(a.inner.address, entry, a.base));
            }
        }
    }
    is_sound
}

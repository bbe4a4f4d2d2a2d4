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
        let mut is_sound = true;
        for unit in units {
            let columns = unit * width..product.columns.min((unit + 1) * width);
            is_sound &= times_columns::<T, Outer, Inner>(*product, columns);
        }
        is_sound
    }
}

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
        let is_plain = !(a.is_conjugated || is_b_conjugated || a.skips_diagonal);
        if is_plain && product.columns == 1 && [b.strides[0], c.strides[0]] == [1, 1] {
            return match a.layout {
                Layout::Coordinates { step } => coordinates_times_vector::<T, Inner>(product, step),
                Layout::Compressed { .. } => transpose_times_vector::<T, Outer, Inner>(product),
            };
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
            is_inside || a.is_padding(row)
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

/// Neighbouring entries usually share their row, so each run of them is summed in a register.
#[inline(never)]
unsafe fn coordinates_times_vector<T: Number, I: Index>(Product { a, b, c, alpha, .. }: Product, step: usize) -> bool {
    let mut sides = [(a.outer.address, a.rows), (a.inner.address, a.columns)];
    if a.is_transposed {
        sides.reverse();
    }
    let [(targets, height), (sources, depth)] = sides;
    let mut is_sound = true;
    // SAFETY: the entries are in the matrix, and so are the indices that are used.
    unsafe {
        let alpha = T::read(alpha, 0);
        let mut entry = 0;
        while entry < a.count {
            let target = I::read(targets, entry * step, a.base);
            let mut sum = T::default();
            while entry < a.count && I::read(targets, entry * step, a.base) == target {
                let source = I::read(sources, entry * step, a.base);
                if source < depth {
                    sum = sum + T::read(a.values, entry) * T::read(b.address, source);
                } else {
                    is_sound &= a.is_padding(target);
                }
                entry += 1;
            }
            if target < height {
                T::add_to(c.address, target, alpha * sum);
            } else {
                is_sound &= a.is_padding(target);
            }
        }
    }
    is_sound
}

#[inline(never)]
unsafe fn transpose_times_vector<T: Number, Outer: Index, Inner: Index>(
    Product { a, b, c, alpha, .. }: Product,
) -> bool {
    let mut is_sound = true;
    // SAFETY: the rows are in the matrix, and so are the entries and columns that are used.
    unsafe {
        let alpha = T::read(alpha, 0);
        for row in 0..a.rows {
            let (entries, is_whole) = a.entries_of::<Outer>(row);
            is_sound &= is_whole;
            let factor = alpha * T::read(b.address, row);
            for entry in entries {
                let column = Inner::read(a.inner.address, entry, a.base);
                if column < a.columns {
                    T::add_to(c.address, column, T::read(a.values, entry) * factor);
                } else {
                    is_sound = false;
                }
            }
        }
    }
    is_sound
}

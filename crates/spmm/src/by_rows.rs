//! The product with CSR or BSR, in which each row of `C` is a sum over one row of `A`.
//!
//! Units have equal numbers of entries and rows together, so uneven rows keep all the threads busy.

use std::array::from_fn;
use std::ops::Range;

use crate::number::{Index, Number};
use crate::{Layout, Product, Sparse, UNIT_WORK, partition_point, with_vector};

/// So many columns have their sums in registers: more where they are neighbours, and can share a vector.
const ADJACENT_COLUMNS: usize = 16;
const SCATTERED_COLUMNS: usize = 4;

fn blocks(a: &Sparse) -> ([usize; 2], [usize; 2]) {
    match a.layout {
        Layout::Compressed { block, block_strides } => (block, block_strides),
        Layout::Coordinates { .. } => ([1, 1], [0, 0]),
    }
}

fn unit_length(product: &Product) -> usize {
    let ([rows, columns], _) = blocks(&product.a);
    // Below some length, a unit would use little of each line of the cache that it brings of `C`.
    UNIT_WORK.div_ceil(rows.saturating_mul(columns)).div_ceil(product.columns.clamp(1, 32))
}

pub fn units(product: &Product) -> usize {
    product.a.rows.saturating_add(product.a.count).div_ceil(unit_length(product))
}

/// It never falls as the unit rises, even if the offsets are out of order, so no two units share a row.
unsafe fn first_row<Outer: Index>(product: &Product, unit: usize) -> usize {
    let a = &product.a;
    if unit >= units(product) {
        return a.rows;
    }
    let work_before = unit * unit_length(product);
    partition_point(a.rows, |row| {
        // SAFETY: each row has an offset.
        unsafe { Outer::read(a.outer.address, row, a.base) }.saturating_add(row) < work_before
    })
}

/// # Safety
/// As for [`Product::run`].
pub unsafe fn run<T: Number, Outer: Index, Inner: Index>(product: &Product, units: Range<usize>) -> bool {
    let is_plain = blocks(&product.a).0 == [1, 1] && !product.a.is_conjugated && !product.is_b_conjugated;
    // SAFETY: as the caller promises. The rows and columns are in the matrices.
    unsafe {
        let rows_of =
            |units: Range<usize>| first_row::<Outer>(product, units.start)..first_row::<Outer>(product, units.end);
        let is_needed = !T::read(product.alpha, 0).is_zero();
        let mut is_sound = true;
        if is_needed && is_plain && product.columns == 1 && [product.b.strides[0], product.c.strides[0]] == [1, 1] {
            let mut rows = rows_of(units);
            while let Err(row) = with_vector::run::<T, Outer, Inner>(product, rows.clone()) {
                is_sound &= times_columns::<T, Outer, Inner, 1>(*product, row..row + 1, 0);
                rows.start = row + 1;
            }
            return is_sound;
        }
        // One unit's part of `A` stays in the cache while it meets all the columns.
        for rows in units.map(|unit| rows_of(unit..unit + 1)) {
            let mut column = 0;
            while column < product.columns {
                let rest = product.columns - column;
                let (width, times): (_, unsafe fn(_, _, _) -> _) = match rest {
                    ADJACENT_COLUMNS.. if [product.b.strides[1], product.c.strides[1]] == [1, 1] => {
                        (ADJACENT_COLUMNS, times_columns::<T, Outer, Inner, ADJACENT_COLUMNS>)
                    }
                    SCATTERED_COLUMNS.. => (SCATTERED_COLUMNS, times_columns::<T, Outer, Inner, SCATTERED_COLUMNS>),
                    _ => (1, times_columns::<T, Outer, Inner, 1>),
                };
                is_sound &= times(*product, rows.clone(), column);
                column += width;
            }
        }
        is_sound
    }
}

unsafe fn times_columns<T: Number, Outer: Index, Inner: Index, const WIDTH: usize>(
    product: Product,
    rows: Range<usize>,
    first_column: usize,
) -> bool {
    // SAFETY: as for `run`.
    unsafe {
        if blocks(&product.a).0 == [1, 1] {
            times_columns_of::<T, Outer, Inner, WIDTH, false>(product, rows, first_column)
        } else {
            times_columns_of::<T, Outer, Inner, WIDTH, true>(product, rows, first_column)
        }
    }
}

#[inline(never)]
unsafe fn times_columns_of<T: Number, Outer: Index, Inner: Index, const WIDTH: usize, const HAS_BLOCKS: bool>(
    Product { a, b, c, alpha, beta, is_b_conjugated, .. }: Product,
    rows: Range<usize>,
    first_column: usize,
) -> bool {
    let ([height, breadth], strides) = if HAS_BLOCKS { blocks(&a) } else { ([1, 1], [0, 0]) };
    let mut is_sound = true;
    // SAFETY: the rows are in the matrix, and so are the entries and columns that are used.
    unsafe {
        let alpha = T::read(alpha, 0);
        let beta = T::read(beta, 0);
        let row_of_b = |row| -> [T; WIDTH] {
            if WIDTH == ADJACENT_COLUMNS {
                return b.at::<T>(row, first_column).cast::<[T; WIDTH]>().read_unaligned();
            }
            from_fn(|j| b.at::<T>(row, first_column + j).read_unaligned())
        };
        for row in rows {
            let (entries, is_whole) = if alpha.is_zero() { (0..0, true) } else { a.entries_of::<Outer>(row) };
            is_sound &= is_whole;
            for inner_row in 0..height {
                let mut sums = [T::default(); WIDTH];
                for entry in entries.clone() {
                    let column = Inner::read(a.inner.address, entry, a.base);
                    if column >= a.columns {
                        is_sound = false;
                        continue;
                    }
                    let start = entry * height * breadth + inner_row * strides[0];
                    for inner in 0..breadth {
                        let value = T::read(a.values, start + inner * strides[1]).conjugate_if(a.is_conjugated);
                        let elements = row_of_b(column * breadth + inner);
                        sums = from_fn(|j| sums[j] + value * elements[j].conjugate_if(is_b_conjugated));
                    }
                }
                let start = c.at::<T>(row * height + inner_row, first_column);
                if WIDTH == ADJACENT_COLUMNS {
                    let place = start.cast::<[T; WIDTH]>();
                    let terms = sums.map(|sum| alpha * sum);
                    let old = (!beta.is_zero()).then(|| place.read_unaligned());
                    place.write_unaligned(old.map_or(terms, |old| from_fn(|j| terms[j] + beta * old[j])));
                } else {
                    for (j, sum) in sums.into_iter().enumerate() {
                        T::update(start.add(j * c.strides[1]), alpha * sum, beta);
                    }
                }
            }
        }
    }
    is_sound
}

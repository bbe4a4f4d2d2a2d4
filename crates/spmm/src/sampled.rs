//! The product of two dense matrices, only where the sparse one has entries. A unit is a range of those.

use std::array::from_fn;
use std::ops::Range;

use crate::number::{Index, Number};
use crate::{Layout, Product, UNIT_WORK};

/// So many sums are formed side by side, which makes vectors of them.
const LANES: usize = 8;

fn unit_length(product: &Product) -> usize {
    UNIT_WORK.div_ceil(product.columns.max(1))
}

pub fn units(product: &Product) -> usize {
    product.a.count.div_ceil(unit_length(product))
}

/// # Safety
/// As for [`Product::run`].
pub unsafe fn run<T: Number, Outer: Index, Inner: Index>(product: &Product, units: Range<usize>) -> bool {
    let Product { a, alpha, beta, .. } = *product;
    let entries = units.start * unit_length(product)..a.count.min(units.end * unit_length(product));
    let mut is_sound = true;
    // SAFETY: the entries are in the matrix, and so are the rows and columns that are used.
    unsafe {
        let alpha = T::read(alpha, 0);
        let beta = T::read(beta, 0);
        if alpha.is_zero() && beta == T::ONE {
            return true;
        }
        let mut sample = |entry, row, column| {
            if row >= a.rows || column >= a.columns {
                is_sound = false;
                return;
            }
            let term = if alpha.is_zero() { T::default() } else { alpha * dot::<T>(product, row, column) };
            T::update((a.values as *mut T).add(entry), term, beta);
        };
        if let Layout::Coordinates { step } = a.layout {
            for entry in entries {
                let row = Outer::read(a.outer.address, entry * step, a.base);
                sample(entry, row, Inner::read(a.inner.address, entry * step, a.base));
            }
            return is_sound;
        }
        let end_of = |row| Outer::read(a.outer.address, row + 1, a.base);
        let mut row = crate::partition_point(a.rows, |row| end_of(row) <= entries.start);
        for entry in entries.start.max(Outer::read(a.outer.address, 0, a.base))..entries.end {
            while row < a.rows && end_of(row) <= entry {
                row += 1;
            }
            // The arrays may be longer than the offsets need.
            if row < a.rows {
                sample(entry, row, Inner::read(a.inner.address, entry, a.base));
            }
        }
        // No unit has the entries that lie beyond the arrays, so each also checks a share of the offsets.
        let share = a.rows.div_ceil(self::units(product));
        is_sound && (units.start * share..a.rows.min(units.end * share)).all(|row| a.entries_of::<Outer>(row).1)
    }
}

#[inline(always)]
unsafe fn dot<T: Number>(Product { b, c, columns, .. }: &Product, row_of_b: usize, row_of_c: usize) -> T {
    let mut sums = [T::default(); LANES];
    let in_lanes = if [b.strides[1], c.strides[1]] == [1, 1] { columns - columns % LANES } else { 0 };
    // SAFETY: the caller has checked the rows.
    unsafe {
        for k in (0..in_lanes).step_by(LANES) {
            let left = b.at::<T>(row_of_b, 0).add(k).cast::<[T; LANES]>().read_unaligned();
            let right = c.at::<T>(row_of_c, 0).add(k).cast::<[T; LANES]>().read_unaligned();
            sums = from_fn(|i| sums[i] + left[i] * right[i]);
        }
        let halves: [T; LANES / 2] = from_fn(|i| sums[i] + sums[i + LANES / 2]);
        let mut sum = (halves[0] + halves[2]) + (halves[1] + halves[3]);
        for k in in_lanes..*columns {
            sum = sum + b.at::<T>(row_of_b, k).read_unaligned() * c.at::<T>(row_of_c, k).read_unaligned();
        }
        sum
    }
}

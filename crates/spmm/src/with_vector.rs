//! The product of CSR and a vector. Rows are often short, so every instruction for a row or an entry counts.

use std::ops::Range;

use crate::Product;
use crate::number::{Index, Number};

/// The matrix is fetched so many entries early. The processor's own prefetcher stops at the end of each page.
const AHEAD: usize = 256;

#[inline(always)]
fn prefetch(_address: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address as *const i8);
    }
}

/// Stops at the first row that has a bad offset or index, and returns it untouched.
///
/// # Safety
/// As for [`Product::run`]. The matrix has these rows, and the vectors have no gaps.
pub unsafe fn run<T: Number, Outer: Index, Inner: Index>(product: &Product, rows: Range<usize>) -> Result<(), usize> {
    // SAFETY: as the caller promises.
    unsafe {
        match (product.a.base, T::read(product.beta, 0).is_zero()) {
            (0, true) => run_for::<T, Outer, Inner, 0, false>(*product, rows),
            (0, false) => run_for::<T, Outer, Inner, 0, true>(*product, rows),
            (_, true) => run_for::<T, Outer, Inner, 1, false>(*product, rows),
            (_, false) => run_for::<T, Outer, Inner, 1, true>(*product, rows),
        }
    }
}

#[inline(never)]
unsafe fn run_for<T: Number, Outer: Index, Inner: Index, const BASE: usize, const HAS_BETA: bool>(
    Product { a, b, c, alpha, beta, .. }: Product,
    rows: Range<usize>,
) -> Result<(), usize> {
    // SAFETY: the rows are in the matrix, and so are the entries and columns that are used.
    unsafe {
        let alpha = T::read(alpha, 0);
        let beta = T::read(beta, 0);
        let mut entry = Outer::read(a.outer.address, rows.start, BASE);
        for row in rows {
            let end = Outer::read(a.outer.address, row + 1, BASE);
            if end < entry || end > a.count {
                return Err(row);
            }
            let element = |entry| {
                let column = Inner::read(a.inner.address, entry, BASE);
                if column < a.columns { Ok(T::read(b.address, column)) } else { Err(row) }
            };
            let mut sum = T::default();
            if entry + 4 <= end {
                prefetch(a.values.wrapping_add((entry + AHEAD) * size_of::<T>()));
                // The pairs become vectors, which halves the loads of values and the arithmetic.
                let mut sums = [T::default(); 2];
                while entry + 4 <= end {
                    let x = [element(entry)?, element(entry + 1)?, element(entry + 2)?, element(entry + 3)?];
                    let values = (a.values as *const T).add(entry).cast::<[T; 4]>().read_unaligned();
                    sums = [0, 1].map(|i| sums[i] + (values[i] * x[i] + values[i + 2] * x[i + 2]));
                    entry += 4;
                }
                sum = sums[0] + sums[1];
            }
            for tail in entry..entry + 3 {
                if tail >= end {
                    break;
                }
                sum = sum + element(tail)? * T::read(a.values, tail);
            }
            entry = end;
            let result = if HAS_BETA { alpha * sum + beta * T::read(c.address, row) } else { alpha * sum };
            (c.address as *mut T).add(row).write_unaligned(result);
        }
    }
    Ok(())
}

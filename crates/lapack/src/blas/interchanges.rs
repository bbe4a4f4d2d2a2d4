//! Swaps rows a column at a time. LAPACK's own routine walks along the rows, and so misses the cache at each element.

use std::ptr;

/// So many columns take each swap together, to share the reading of its pivot.
const COLUMNS_AT_ONCE: usize = 4;

/// It is as safe as LAPACK's routine. Rows are counted from one.
pub unsafe fn laswp<T>(
    n: usize,
    a: *mut T,
    lda: usize,
    first: usize,
    last: usize,
    pivots: *mut i32,
    step: i32,
) -> bool {
    if step.abs() != 1 {
        return false;
    }
    for start in (0..n).step_by(COLUMNS_AT_ONCE) {
        let columns = start..n.min(start + COLUMNS_AT_ONCE);
        // SAFETY: the caller vouches for the matrix and the pivots.
        let swap = |row: usize| unsafe {
            let other = pivots.add(row).read_unaligned() as usize - 1;
            for column in columns.clone() {
                ptr::swap(a.add(column * lda + row), a.add(column * lda + other));
            }
        };
        let rows = first - 1..last;
        if step > 0 { rows.for_each(swap) } else { rows.rev().for_each(swap) }
    }
    true
}

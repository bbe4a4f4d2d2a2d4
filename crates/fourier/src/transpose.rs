//! Copies between a matrix's columns and contiguous lines, a whole cache line at a time on both sides.

use crate::Float;
use crate::lattice::{Contiguous, Lattice};

/// Copies as many square blocks as fit, and returns the length and width that they cover.
///
/// # Safety
/// As for [`Lattice::gather`]. The lattice holds `Complex<T>`, and its lines are next to each other.
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub unsafe fn blocks<T: Float, const GATHERS: bool>(
    matrix: &Lattice,
    lines: Contiguous<T>,
    length: usize,
    width: usize,
) -> [usize; 2] {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx") {
        // SAFETY: the processor has AVX, and the caller promises the rest.
        return unsafe { avx::blocks::<T, GATHERS>(*matrix, lines, length, width) };
    }
    [0, 0]
}

#[cfg(target_arch = "x86_64")]
mod avx {
    use std::arch::x86_64::*;

    use super::*;
    use crate::CACHE_LINE_BYTES;

    const VECTOR_BYTES: usize = 32;
    /// The processor does not foresee a jump to another page, so rows are asked for this far ahead.
    const PREFETCHED_ROWS: usize = 8;

    #[target_feature(enable = "avx")]
    pub unsafe fn blocks<T: Float, const GATHERS: bool>(
        matrix: Lattice,
        lines: Contiguous<T>,
        length: usize,
        width: usize,
    ) -> [usize; 2] {
        let side = CACHE_LINE_BYTES / (2 * size_of::<T>());
        let (length, width) = (length - length % side, width - width % side);
        for row in (0..length).step_by(side) {
            for column in (0..width).step_by(side) {
                let in_matrix = matrix.real.wrapping_add(row * matrix.step + column * 2 * size_of::<T>());
                let in_lines = lines.at(column, row).cast();
                if row + PREFETCHED_ROWS < length {
                    for ahead in PREFETCHED_ROWS..PREFETCHED_ROWS + side {
                        _mm_prefetch::<_MM_HINT_T1>(in_matrix.wrapping_add(ahead * matrix.step).cast());
                    }
                }
                // SAFETY: the block lies within both.
                unsafe {
                    if GATHERS {
                        block::<T>(in_matrix, matrix.step, in_lines, lines.pitch);
                    } else {
                        block::<T>(in_lines, lines.pitch, in_matrix, matrix.step);
                    }
                }
            }
        }
        [length, width]
    }

    /// Transposes a square whose rows are each the size of a cache line, by quarters.
    #[inline]
    #[target_feature(enable = "avx")]
    unsafe fn block<T>(from: *const u8, from_pitch: usize, to: *mut u8, to_pitch: usize) {
        let side = VECTOR_BYTES / (2 * size_of::<T>());
        for (down, right) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            // SAFETY: the caller vouches for both squares.
            unsafe {
                let from = from.add(down * side * from_pitch + right * VECTOR_BYTES);
                let to = to.add(right * side * to_pitch + down * VECTOR_BYTES);
                let load = |row: usize| _mm256_loadu_pd(from.add(row * from_pitch).cast());
                let store = |row: usize, vector| _mm256_storeu_pd(to.add(row * to_pitch).cast(), vector);
                if side == 2 {
                    let [first, second] = swap_halves(load(0), load(1));
                    store(0, first);
                    store(1, second);
                } else {
                    let [a, b, c, d] = [load(0), load(1), load(2), load(3)];
                    let [first, third] = swap_halves(_mm256_unpacklo_pd(a, b), _mm256_unpacklo_pd(c, d));
                    let [second, fourth] = swap_halves(_mm256_unpackhi_pd(a, b), _mm256_unpackhi_pd(c, d));
                    store(0, first);
                    store(1, second);
                    store(2, third);
                    store(3, fourth);
                }
            }
        }
    }

    /// Returns both low halves, and both high halves.
    #[inline]
    #[target_feature(enable = "avx")]
    fn swap_halves(a: __m256d, b: __m256d) -> [__m256d; 2] {
        [_mm256_permute2f128_pd::<0x20>(a, b), _mm256_permute2f128_pd::<0x31>(a, b)]
    }
}

//! Moving data with the processor's vector instructions.

pub const CACHE_LINE_BYTES: usize = 64;

/// Lets the compiler use AVX2 and the conversions of halves in `work`, where the processor has them. That
/// holds only for what is inlined, so the closure needs `#[inline(always)]`.
#[inline(always)]
pub fn vectorised(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("f16c") {
        #[target_feature(enable = "avx2,f16c")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        // SAFETY: the processor has these features.
        return unsafe { with_avx2(work) };
    }
    work();
}

/// Starts to bring these bytes into the cache. They need not be valid.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub fn prefetch<T>(start: *const T, bytes: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..bytes + start as usize % CACHE_LINE_BYTES).step_by(CACHE_LINE_BYTES) {
        use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
        // SAFETY: a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(start.wrapping_byte_add(offset).cast()) };
    }
}

/// Contiguous runs of elements, a stride apart.
#[derive(Clone, Copy)]
pub struct Runs<T> {
    pub start: *mut T,
    pub stride: usize,
}

impl<T> Runs<T> {
    pub fn at(self, run: usize, place: usize) -> Self {
        Self { start: self.start.wrapping_add(run * self.stride + place), ..self }
    }
}

/// Copies `count` runs of `length` elements to `length` runs of `count`.
///
/// # Safety
/// Both ends are valid, and apart.
pub unsafe fn transpose<T: Copy>(from: Runs<T>, to: Runs<T>, count: usize, length: usize) {
    // SAFETY: as the caller promises.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        if size_of::<T>() <= 8 && is_x86_feature_detected!("avx") {
            return avx::transpose(from, to, count, length);
        }
        transpose_singly(from, to, count, length);
    }
}

unsafe fn transpose_singly<T: Copy>(from: Runs<T>, to: Runs<T>, count: usize, length: usize) {
    for run in 0..count {
        for place in 0..length {
            // SAFETY: as for `transpose`.
            unsafe { *to.at(place, run).start = *from.at(run, place).start };
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod avx {
    use std::arch::x86_64::*;

    use super::{Runs, transpose_singly};

    /// It moves blocks of one vector's worth of runs, half a vector long. Loading two runs into the halves of each
    /// register leaves only shuffles within those halves.
    #[target_feature(enable = "avx")]
    pub unsafe fn transpose<T: Copy>(from: Runs<T>, to: Runs<T>, count: usize, length: usize) {
        let half = 16 / size_of::<T>();
        let whole_runs = count - count % (2 * half);
        let whole_places = length - length % half;
        // SAFETY: every block lies within the bounds that the caller vouches for.
        unsafe {
            for run in (0..whole_runs).step_by(2 * half) {
                for place in (0..whole_places).step_by(half) {
                    let source = |index: usize| from.at(run + index, place).start;
                    let load = |index| _mm256_loadu2_m128(source(index + half).cast(), source(index).cast());
                    let store = |index, value| _mm256_storeu_ps(to.at(place + index, run).start.cast(), value);
                    if half == 2 {
                        let [first, second] = interleave_pairs(load(0), load(1));
                        store(0, first);
                        store(1, second);
                    } else {
                        let [a, b, c, d] = [load(0), load(1), load(2), load(3)];
                        let [first, second] = interleave_pairs(_mm256_unpacklo_ps(a, b), _mm256_unpacklo_ps(c, d));
                        let [third, fourth] = interleave_pairs(_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
                        store(0, first);
                        store(1, second);
                        store(2, third);
                        store(3, fourth);
                    }
                }
            }
            transpose_singly(from.at(0, whole_places), to.at(whole_places, 0), whole_runs, length - whole_places);
            transpose_singly(from.at(whole_runs, 0), to.at(0, whole_runs), count - whole_runs, length);
        }
    }

    #[target_feature(enable = "avx")]
    fn interleave_pairs(a: __m256, b: __m256) -> [__m256; 2] {
        [_mm256_shuffle_ps::<0b01_00_01_00>(a, b), _mm256_shuffle_ps::<0b11_10_11_10>(a, b)]
    }
}

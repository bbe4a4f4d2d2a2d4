//! Writes past the cache, which saves reading in what is about to be overwritten.

pub use self::processor::{copy, fence};

pub const LINE_BYTES: usize = 64;

/// Returns true if an output of this size would not stay in the cache, which the ranks share.
pub fn pays_for(output_bytes: usize) -> bool {
    output_bytes >= 8 << 20
}

#[cfg(target_arch = "x86_64")]
mod processor {
    use std::arch::x86_64::{__m128i, _mm_loadu_si128, _mm_sfence, _mm_stream_si128};

    use super::LINE_BYTES;

    /// # Safety
    /// As for [`std::ptr::copy`], and the thread calls [`fence`] before anything else uses the target.
    pub unsafe fn copy(from: *const u8, to: *mut u8, bytes: usize) {
        let overlaps = from.addr().abs_diff(to.addr()) < bytes;
        let start = if overlaps { bytes } else { to.align_offset(LINE_BYTES).min(bytes) };
        let end = bytes - (bytes - start) % LINE_BYTES;
        // SAFETY: the three parts make up the ranges, and the second is of whole lines.
        unsafe {
            to.copy_from(from, start);
            for line in (start..end).step_by(LINE_BYTES) {
                for offset in (0..LINE_BYTES).step_by(size_of::<__m128i>()) {
                    _mm_stream_si128(to.add(line + offset).cast(), _mm_loadu_si128(from.add(line + offset).cast()));
                }
            }
            to.add(end).copy_from(from.add(end), bytes - end);
        }
    }

    pub fn fence() {
        // SAFETY: every x86-64 processor has the instruction.
        unsafe { _mm_sfence() };
    }
}

#[cfg(not(target_arch = "x86_64"))]
mod processor {
    pub use std::ptr::copy;

    pub fn fence() {}
}

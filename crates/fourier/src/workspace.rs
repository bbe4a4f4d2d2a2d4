//! The memory in which a thread works on its tiles.

use std::cell::Cell;
use std::collections::TryReserveError;

use num_complex::Complex;

use crate::{CACHE_LINE_BYTES, Float};

/// A thread keeps this much from one use to the next.
const MAX_KEPT_BYTES: usize = 8 << 20;

thread_local! {
    static KEPT: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Lends so many points, which start at a cache line and hold whatever was left in them.
pub fn with<T: Float>(points: usize, work: impl FnOnce(&mut [Complex<T>])) -> Result<(), TryReserveError> {
    let bytes = points * size_of::<Complex<T>>();
    let mut memory = KEPT.take();
    if memory.len() < bytes + CACHE_LINE_BYTES {
        memory = Vec::new();
        memory.try_reserve_exact(bytes + CACHE_LINE_BYTES)?;
        memory.resize(bytes + CACHE_LINE_BYTES, 0);
    }
    let start = memory.as_ptr().addr().wrapping_neg() % CACHE_LINE_BYTES;
    work(bytemuck::cast_slice_mut(&mut memory[start..start + bytes]));
    if memory.len() <= MAX_KEPT_BYTES {
        KEPT.set(memory);
    }
    Ok(())
}

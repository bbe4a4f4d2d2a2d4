//! Finds a quantile of the magnitudes of real numbers.

use crate::{Array, Fault, Result};

/// Sets the one element of `found` to the magnitude that would be at place `rank`, if all were sorted.
///
/// The numbers are the first `height` of every `stride` values. Without their signs, their bits sort as they do.
pub fn select_magnitude(values: Array, height: usize, stride: usize, rank: usize, found: Array) -> Result {
    let without_sign = i64::MAX >> (64 - 8 * values.element_bytes());
    let mut magnitudes = Vec::new();
    magnitudes.try_reserve_exact(values.len().div_ceil(stride) * height)?;
    for start in (0..values.len()).step_by(stride) {
        for index in start..start + height {
            magnitudes.push(values.integer(index)? & without_sign);
        }
    }
    if rank >= magnitudes.len() {
        return Err(Fault::BadIndex);
    }
    found.set_integer(0, *magnitudes.select_nth_unstable(rank).1)
}

//! A set of numbers below some limit, to which many threads may add.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub struct Bits(Box<[AtomicU64]>);

/// The words that a range touches, each with the range's bits in it.
#[inline]
pub fn words(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let (first, last) = (range.start / 64, range.end.wrapping_sub(1) / 64);
    let (head, tail) = (u64::MAX << (range.start % 64), u64::MAX >> (range.end.wrapping_neg() % 64));
    let indices = if range.is_empty() { 0..0 } else { first..last + 1 };
    indices.map(move |i| (i, if i == first { head } else { u64::MAX } & if i == last { tail } else { u64::MAX }))
}

impl Bits {
    /// A large one takes memory only where it is used.
    pub fn new(limit: usize) -> Self {
        let zeros = vec![0_u64; limit.div_ceil(64)].into_boxed_slice();
        // SAFETY: both types have the same layout on a 64-bit processor.
        Self(unsafe { Box::from_raw(Box::into_raw(zeros) as *mut [AtomicU64]) })
    }

    #[inline(always)]
    pub fn insert(&self, range: Range<usize>) {
        for (index, bits) in words(range) {
            let word = &self.0[index];
            if bits == u64::MAX {
                word.store(bits, Relaxed);
            } else if word.load(Relaxed) & bits != bits {
                word.fetch_or(bits, Relaxed);
            }
        }
    }

    pub fn remove(&self, range: Range<usize>) {
        words(range).for_each(|(index, bits)| _ = self.0[index].fetch_and(!bits, Relaxed));
    }

    /// The longest ranges within this one that are wholly in the set, in order.
    pub fn runs(&self, mut rest: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        std::iter::from_fn(move || {
            let start = self.first(rest.clone(), true)?;
            rest.start = self.first(start..rest.end, false).unwrap_or(rest.end);
            Some(start..rest.start)
        })
    }

    /// The first number of the range that is in the set, or that is not.
    #[inline]
    pub fn first(&self, range: Range<usize>, is_member: bool) -> Option<usize> {
        words(range).find_map(|(index, bits)| {
            let word = self.0[index].load(Relaxed);
            let found = if is_member { word } else { !word } & bits;
            (found != 0).then(|| index * 64 + found.trailing_zeros() as usize)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_range_comes_back_as_one_run() {
        for (start, end) in (0..200).flat_map(|start| (start..=200).map(move |end| (start, end))) {
            let bits = Bits::new(200);
            bits.insert(start..end);
            assert!(bits.runs(0..200).eq((start < end).then_some(start..end)));
        }
    }
}

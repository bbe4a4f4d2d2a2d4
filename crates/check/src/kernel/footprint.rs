//! The bytes of allocations that a launch really touched.

use std::ops::Range;
use std::sync::Arc;

use rosehip_device::Address;

use crate::memory::Record;
use crate::memory::bits::words;
use crate::report::Place;

#[derive(Default)]
pub struct Footprint {
    pub touches: Vec<Touch>,
    /// Whether it ran a fence or an ordered atomic operation that reaches beyond a block.
    pub has_fence: bool,
    /// Whether the kernel has a loop that may wait for someone else.
    pub polls: bool,
}

/// What one place in the kernel did to one allocation.
pub struct Touch {
    pub memory: Arc<Record>,
    pub usage: Use,
    pub place: Place,
    /// As the program knows them. They are in order, apart and not empty.
    pub ranges: Vec<Range<Address>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Use {
    /// An atomic update counts as a write.
    pub writes: bool,
    /// Atomic or volatile.
    pub is_atomic: bool,
}

/// How many words one page of a [`Touched`] has.
const PAGE_WORDS: usize = 512;
const PAGE_GRANULES: usize = 64 * PAGE_WORDS;

/// The part of one allocation that one site has touched on one thread.
pub(super) struct Touched {
    bytes: usize,
    /// A granule has two to this power bytes. It shrinks when an access does not fit it.
    shift: u32,
    /// Of a bit for each granule. Each is empty until it is needed.
    pages: Box<[Box<[u64]>]>,
}

impl Touched {
    pub fn new(bytes: usize, shift: u32) -> Self {
        Self { bytes, shift, pages: vec![Box::default(); (bytes >> shift) / PAGE_GRANULES + 1].into() }
    }

    pub fn insert(&mut self, offset: usize, bytes: usize) {
        if !self.try_insert(offset, bytes) {
            self.insert_any(offset..offset + bytes);
        }
    }

    /// It fails unless the range is short and fits the granules, and its page is there.
    #[inline(always)]
    pub fn try_insert(&mut self, offset: usize, bytes: usize) -> bool {
        let (first, count) = (offset >> self.shift, bytes >> self.shift);
        let Some(page) = self.pages.get_mut(first / PAGE_GRANULES) else { return false };
        let (index, bit) = (first % PAGE_GRANULES / 64, first % 64);
        if (offset | bytes) & ((1 << self.shift) - 1) != 0 || count > 64 || index + (bit + count - 1) / 64 >= page.len()
        {
            return false;
        }
        let bits = u64::MAX >> (64 - count);
        page[index] |= bits << bit;
        if bit + count > 64 {
            page[index + 1] |= bits >> (64 - bit);
        }
        true
    }

    /// If a granule is four bytes, what inserts one by its number. That fails unless its page is there.
    #[inline(always)]
    pub fn by_words(&mut self) -> Option<impl FnMut(usize) -> bool> {
        let pages = &mut *self.pages;
        (self.shift == 2).then_some(move |granule: usize| {
            let word =
                pages.get_mut(granule / PAGE_GRANULES).and_then(|page| page.get_mut(granule % PAGE_GRANULES / 64));
            word.map(|word| *word |= 1 << (granule % 64)).is_some()
        })
    }

    fn insert_any(&mut self, offsets: Range<usize>) {
        let shift = (offsets.start | offsets.end).trailing_zeros();
        if shift < self.shift {
            let coarse = std::mem::replace(self, Self::new(self.bytes, shift));
            self.join(&coarse);
        }
        for (index, bits) in words(offsets.start >> self.shift..offsets.end >> self.shift) {
            let page = &mut self.pages[index / PAGE_WORDS];
            if page.is_empty() {
                *page = vec![0; PAGE_WORDS.min((self.bytes >> self.shift).div_ceil(64))].into();
            }
            page[index % PAGE_WORDS] |= bits;
        }
    }

    pub fn join(&mut self, other: &Self) {
        if self.shift != other.shift {
            return other.offsets().into_iter().for_each(|offsets| self.insert(offsets.start, offsets.len()));
        }
        for (own, other) in self.pages.iter_mut().zip(&other.pages) {
            if own.is_empty() {
                own.clone_from(other);
            }
            own.iter_mut().zip(other).for_each(|(own, other)| *own |= other);
        }
    }

    /// In order, and apart.
    pub fn offsets(&self) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let mut add = |start: usize, end: usize| match ranges.last_mut() {
            Some(last) if last.end == start << self.shift => last.end = end << self.shift,
            _ => ranges.push(start << self.shift..end << self.shift),
        };
        for (mut first, page) in (0..).step_by(PAGE_GRANULES).zip(&self.pages) {
            for run in page.chunk_by(|a, b| a == b && (*a == 0 || *a == u64::MAX)) {
                let mut word = run[0];
                while word != 0 {
                    let start = word.trailing_zeros() as usize;
                    let end = start + (word >> start).trailing_ones() as usize;
                    word &= !(u64::MAX >> (64 - end));
                    add(first + start, first + end + 64 * (run.len() - 1));
                }
                first += 64 * run.len();
            }
        }
        ranges
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_threads_parts_are_joined_whatever_their_granules() {
        for shift in [0, 2] {
            let [mut own, mut other] = [2, shift].map(|shift| Touched::new(1 << 20, shift));
            own.insert(0, 256);
            other.insert(256, 512);
            other.insert(500_000, 4);
            own.join(&other);
            assert_eq!(own.offsets(), [0..768, 500_000..500_004]);
        }
    }

    #[test]
    fn ranges_join_across_pages_and_keep_their_gaps() {
        let mut touched = Touched::new(1 << 20, 2);
        let ranges = [8..12, 240..280, 400..100_000, 100_000..300_000, 1000..1004, 13..14];
        ranges.into_iter().for_each(|offsets| touched.insert(offsets.start, offsets.len()));
        assert_eq!(touched.offsets(), [8..12, 13..14, 240..280, 400..300_000]);
    }
}

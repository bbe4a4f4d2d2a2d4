//! The bytes of allocations that a launch really touched.

use std::ops::Range;
use std::sync::Arc;

use rosehip_device::Address;

use super::sparse::Sparse;
use crate::memory::Record;
use crate::memory::bits::Bits;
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

/// How many granules one page of a [`Touched`] covers.
const PAGE_GRANULES: usize = 1 << 15;

/// The part of one allocation that one site has touched so far.
pub(super) struct Touched {
    /// A granule has two to this power bytes.
    shift: u32,
    granules: usize,
    pages: Sparse<Bits>,
}

impl Touched {
    /// The site's accesses start and end on multiples of `granule_bytes`.
    pub fn new(bytes: usize, granule_bytes: usize) -> Self {
        let granules = bytes.div_ceil(granule_bytes);
        Self { shift: granule_bytes.ilog2(), granules, pages: Sparse::new(granules.div_ceil(PAGE_GRANULES)) }
    }

    #[inline]
    pub fn insert(&self, offsets: Range<usize>) {
        let (mut start, end) = (offsets.start >> self.shift, (offsets.end + (1 << self.shift) - 1) >> self.shift);
        while start < end {
            let (page, within) = (start / PAGE_GRANULES, start % PAGE_GRANULES);
            let count = (end - start).min(PAGE_GRANULES - within);
            self.pages.get(page, || Bits::new(self.granules.min(PAGE_GRANULES))).insert(within..within + count);
            start += count;
        }
    }

    pub fn ranges(&self, memory: &Record) -> Vec<Range<Address>> {
        let mut ranges: Vec<Range<Address>> = Vec::new();
        for (page, bits) in self.pages.iter() {
            let address = |granule| memory.address + memory.bytes.min((page * PAGE_GRANULES + granule) << self.shift);
            for run in bits.runs(0..self.granules.min(PAGE_GRANULES)) {
                match ranges.last_mut() {
                    Some(last) if last.end == address(run.start) => last.end = address(run.end),
                    _ => ranges.push(address(run.start)..address(run.end)),
                }
            }
        }
        ranges
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::{Kind, Origin};

    #[test]
    fn ranges_join_across_pages_and_keep_their_gaps() {
        let memory = Record::new(1000, 1 << 20, Kind::Device, Origin::Unknown);
        let touched = Touched::new(memory.bytes, 4);
        [8..12, 16..100_000, 100_000..300_000].into_iter().for_each(|offsets| touched.insert(offsets));
        assert_eq!(touched.ranges(&memory), [1008..1012, 1016..301_000]);
    }
}

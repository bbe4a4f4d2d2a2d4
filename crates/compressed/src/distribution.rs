//! A parallel counting sort, which deals items into buckets and keeps their order within each.
//!
//! The items are cut into pieces, and each piece counts how many of its own go to each bucket. A running sum over
//! buckets, and over pieces within a bucket, turns each count into the place where that piece starts to write. Say that
//! piece 0 counts (2, 1) and piece 1 counts (1, 3). Then piece 0 starts at (0, 3), and piece 1 at (2, 4). The running
//! sum is parallel too: groups of buckets are totalled first.

use std::cell::Cell;
use std::ops::Range;

use crate::array::{at, within};
use crate::{Array, Fault, Result};

const ITEMS_PER_PIECE: usize = 1 << 15;
/// The counts are at most this many times as numerous as the items, unless there is only one piece.
const COUNTS_PER_ITEM: usize = 2;
const BUCKETS_PER_GROUP: usize = 1 << 15;

#[derive(Clone, Copy)]
pub enum Phase {
    Count,
    TotalGroups,
    FindStarts,
    Deal,
}

/// There are fewer than 2^32 items.
#[derive(Clone, Copy)]
pub struct Distribution {
    items: usize,
    buckets: usize,
    pieces: usize,
}

/// One piece's count of each bucket, which later is the place of its next item.
pub(crate) struct Counts<'a>(&'a [Cell<u32>]);

impl Counts<'_> {
    /// Returns the count as it was.
    #[inline]
    pub fn advance(&self, bucket: usize) -> Result<usize> {
        let count = at(self.0, bucket)?;
        Ok(count.replace(count.get().wrapping_add(1)) as usize)
    }
}

impl Distribution {
    pub fn new(items: usize, buckets: usize, workers: usize) -> Self {
        let pieces = workers.min(items / ITEMS_PER_PIECE).min(items * COUNTS_PER_ITEM / buckets.max(1)).max(1);
        Self { items, buckets, pieces }
    }

    /// The length of the table of `u32` that the phases share.
    pub fn table_length(&self) -> usize {
        self.pieces * self.buckets + self.groups()
    }

    /// Each phase, with its number of units.
    pub fn phases(&self) -> [(Phase, usize); 4] {
        [
            (Phase::Count, self.pieces),
            (Phase::TotalGroups, self.groups() - 1),
            (Phase::FindStarts, self.groups()),
            (Phase::Deal, self.pieces),
        ]
    }

    pub(crate) fn buckets(&self) -> usize {
        self.buckets
    }

    pub(crate) fn is_last(&self, piece: usize) -> bool {
        piece + 1 == self.pieces
    }

    pub(crate) fn items(&self, piece: usize) -> Range<usize> {
        self.items * piece / self.pieces..self.items * (piece + 1) / self.pieces
    }

    pub(crate) fn counts<'a>(&self, table: Array<'a>, piece: usize) -> Result<Counts<'a>> {
        within(table.cells(), piece * self.buckets..(piece + 1) * self.buckets).map(Counts)
    }

    pub(crate) fn cleared_counts<'a>(&self, table: Array<'a>, piece: usize) -> Result<Counts<'a>> {
        table.zero(piece * self.buckets..(piece + 1) * self.buckets)?;
        self.counts(table, piece)
    }

    pub(crate) fn total_group(&self, table: Array, group: usize) -> Result {
        let mut total = 0_u32;
        for piece in 0..self.pieces {
            let counts = within(self.counts(table, piece)?.0, self.group(group))?;
            total = counts.iter().fold(total, |total, count| total.wrapping_add(count.get()));
        }
        at(self.group_totals(table)?, group)?.set(total);
        Ok(())
    }

    /// Tells `ended` where each of the group's buckets ends.
    pub(crate) fn find_starts(&self, table: Array, group: usize, ended: impl Fn(usize, usize) -> Result) -> Result {
        let earlier = within(self.group_totals(table)?, 0..group)?;
        let mut next = earlier.iter().fold(0_u32, |total, count| total.wrapping_add(count.get()));
        let counts = table.cells::<u32>();
        let Self { pieces, buckets, .. } = *self;
        for bucket in self.group(group) {
            for piece in 0..pieces {
                next = next.wrapping_add(at(counts, piece * buckets + bucket)?.replace(next));
            }
            ended(bucket, next as usize)?;
        }
        Ok(())
    }

    /// Where a bucket's items lie, once they have all been dealt.
    pub(crate) fn bucket(&self, table: Array, bucket: usize) -> Result<Range<usize>> {
        let ends = self.counts(table, self.pieces - 1)?.0;
        let start = if bucket == 0 { 0 } else { at(ends, bucket - 1)?.get() };
        Ok(start as usize..at(ends, bucket)?.get() as usize)
    }

    /// One piece means that threads would not help, so then there is one group too.
    fn groups(&self) -> usize {
        (self.buckets / BUCKETS_PER_GROUP).clamp(1, self.pieces)
    }

    fn group(&self, group: usize) -> Range<usize> {
        self.buckets * group / self.groups()..self.buckets * (group + 1) / self.groups()
    }

    fn group_totals<'a>(&self, table: Array<'a>) -> Result<&'a [Cell<u32>]> {
        table.cells().get(self.pieces * self.buckets..).ok_or(Fault::BadIndex)
    }
}

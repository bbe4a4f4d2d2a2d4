//! Stable sorts of 32-bit indices, which take a payload along. An empty payload is left alone.

use std::ops::Range;

use crate::array::{at, within};
use crate::distribution::{self, Distribution};
use crate::{Array, Chunks, Matrix, Result};

/// Buckets of about this size sort quickly, but too many of them would not stay in the cache while they fill.
const ENTRIES_PER_BUCKET: usize = 64;
const MAX_BUCKETS: usize = 1 << 13;
/// Sorting costs about this many simple steps for each entry.
pub const STEPS_PER_ENTRY: usize = 4;

/// Maps indices to unsigned numbers that have the same order.
fn key_of(index: i32) -> u32 {
    index.cast_unsigned() ^ 1 << 31
}

fn index_of(key: u32) -> i32 {
    (key ^ 1 << 31).cast_signed()
}

/// Sorts each of these rows by column. The matrix's values are the payload, and have 32 bits.
pub fn sort_rows(matrix: &Matrix, rows: Range<usize>) -> Result {
    let payload = matrix.values.cells::<u32>();
    // Each is a column, and below it the entry's place in its row.
    let mut keys: Vec<u64> = Vec::new();
    let mut unsorted_payload: Vec<u32> = Vec::new();
    for row in rows {
        let entries = matrix.row(row)?;
        let columns = within(matrix.columns.cells::<i32>(), entries.clone())?;
        if columns.is_sorted() {
            continue;
        }
        keys.clear();
        keys.try_reserve(columns.len())?;
        keys.extend(columns.iter().zip(0..).map(|(column, place)| u64::from(key_of(column.get())) << 32 | place));
        keys.sort_unstable();
        for (column, key) in columns.iter().zip(&keys) {
            column.set(index_of((key >> 32) as u32));
        }
        if matrix.values.len() > 0 {
            let payload = within(payload, entries)?;
            unsorted_payload.clear();
            unsorted_payload.try_reserve(payload.len())?;
            unsorted_payload.extend(payload.iter().map(|item| item.get()));
            for (item, &key) in payload.iter().zip(&keys) {
                item.set(unsorted_payload[key as u32 as usize]);
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub enum Phase {
    Distribute(distribution::Phase),
    SortBuckets,
}

/// How coordinates are sorted: they are dealt into buckets by the high bits of the major index, and each is then
/// sorted.
#[derive(Clone, Copy)]
pub struct Plan {
    pub distribution: Distribution,
    low_bits: u32,
    buckets: Chunks,
}

impl Plan {
    /// Major indices are expected to be at most `largest`. Others sort correctly, but not in parallel.
    pub fn new(entries: usize, largest: usize, workers: usize) -> Self {
        let most = (entries / ENTRIES_PER_BUCKET).clamp(1, MAX_BUCKETS);
        let low_bits = usize::BITS - (largest / most).leading_zeros();
        let buckets = (largest >> low_bits) + 1;
        let distribution = Distribution::new(entries, buckets, workers);
        Self { distribution, low_bits, buckets: Chunks::new(buckets, entries * STEPS_PER_ENTRY) }
    }

    pub fn phases(&self) -> Vec<(Phase, usize)> {
        let dealing = self.distribution.phases().map(|(phase, units)| (Phase::Distribute(phase), units));
        dealing.into_iter().chain([(Phase::SortBuckets, self.buckets.units())]).collect()
    }

    fn bucket_of(&self, major: i32) -> usize {
        (major.max(0) as usize >> self.low_bits).min(self.distribution.buckets() - 1)
    }
}

/// Sorts entries by their major index, and then by their minor one.
pub struct CoordinateSort<'a> {
    pub plan: Plan,
    pub major: Array<'a>,
    pub minor: Array<'a>,
    pub payload: Array<'a>,
    /// A `u128` for each entry. From the top, it holds the major index, the minor one, the place and the payload.
    pub records: Array<'a>,
    pub table: Array<'a>,
}

impl CoordinateSort<'_> {
    pub fn run(&self, phase: Phase, units: Range<usize>) -> Result {
        let Phase::Distribute(phase) = phase else { return self.sort_buckets(self.plan.buckets.items(units)) };
        let distribution = &self.plan.distribution;
        for unit in units {
            match phase {
                distribution::Phase::Count => self.count(unit)?,
                distribution::Phase::TotalGroups => distribution.total_group(self.table, unit)?,
                distribution::Phase::FindStarts => distribution.find_starts(self.table, unit, |_, _| Ok(()))?,
                distribution::Phase::Deal => self.deal(unit)?,
            }
        }
        Ok(())
    }

    fn count(&self, piece: usize) -> Result {
        let counts = self.plan.distribution.cleared_counts(self.table, piece)?;
        for major in within(self.major.cells::<i32>(), self.plan.distribution.items(piece))? {
            counts.advance(self.plan.bucket_of(major.get()))?;
        }
        Ok(())
    }

    fn deal(&self, piece: usize) -> Result {
        let places = self.plan.distribution.counts(self.table, piece)?;
        let [majors, minors] = [self.major, self.minor].map(|indices| indices.cells::<i32>());
        let payload = self.payload.cells::<u32>();
        let records = self.records.cells::<u128>();
        for entry in self.plan.distribution.items(piece) {
            let major = at(majors, entry)?.get();
            let item = if self.payload.len() > 0 { at(payload, entry)?.get() } else { 0 };
            let fields = [key_of(major), key_of(at(minors, entry)?.get()), entry as u32, item];
            let record = fields.iter().fold(0, |record, &field| record << 32 | u128::from(field));
            at(records, places.advance(self.plan.bucket_of(major))?)?.set(record);
        }
        Ok(())
    }

    fn sort_buckets(&self, buckets: Range<usize>) -> Result {
        let [majors, minors] = [self.major, self.minor].map(|indices| indices.cells::<i32>());
        let payload = self.payload.cells::<u32>();
        let mut sorted: Vec<u128> = Vec::new();
        for bucket in buckets {
            let entries = self.plan.distribution.bucket(self.table, bucket)?;
            let records = within(self.records.cells::<u128>(), entries.clone())?;
            sorted.clear();
            sorted.try_reserve(records.len())?;
            sorted.extend(records.iter().map(|record| record.get()));
            sorted.sort_unstable();
            for (entry, &record) in entries.zip(&sorted) {
                at(majors, entry)?.set(index_of((record >> 96) as u32));
                at(minors, entry)?.set(index_of((record >> 64) as u32));
                if let Some(item) = payload.get(entry) {
                    item.set(record as u32);
                }
            }
        }
        Ok(())
    }
}

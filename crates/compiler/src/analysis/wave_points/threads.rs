//! Numbers that depend on a thread's place in its block alone, such as `threadIdx.x / 16 * 8`.
//!
//! A block has at most 1,024 threads, so each such number is simply worked out for all of them.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Wave;
use super::interval::{Interval, greatest_common_divisor};
use crate::amdgcn::MAX_BLOCK_THREADS;

/// A number for each thread: that of the first thread, and a table of how much the others' are larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PerThread {
    table: usize,
    pub first: i64,
}

impl PerThread {
    pub const fn constant(value: i64) -> Self {
        Self { table: 0, first: value }
    }

    pub fn as_constant(self) -> Option<i64> {
        (self.table == 0).then_some(self.first)
    }

    pub fn offset(self, by: i64) -> Self {
        Self { first: self.first.wrapping_add(by), ..self }
    }
}

struct Table {
    values: Rc<[i64]>,
    range: Interval,
    divisor: u64,
}

pub struct Threads {
    pub wave: Wave,
    /// Whether a block of unknown shape may have several rows. The rows of a kernel that never asks for y or z are copies
    /// of each other, so one stands for all.
    pub has_rows: bool,
    count: usize,
    /// The first is all zeros.
    tables: Vec<Table>,
    numbers: FxHashMap<Rc<[i64]>, usize>,
    sums: FxHashMap<(usize, usize), usize>,
    multiples: FxHashMap<(usize, i64), usize>,
}

impl Threads {
    pub fn new(wave: Wave, has_rows: bool) -> Self {
        let count = wave.block.map_or(MAX_BLOCK_THREADS, |block| block.iter().product()).max(1) as usize;
        let (tables, numbers, sums, multiples) = Default::default();
        let mut threads = Self { wave, has_rows, count, tables, numbers, sums, multiples };
        threads.tabulate(|_, _| 0);
        threads
    }

    /// The threads of each wave.
    pub fn waves(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (count, size) = (self.count, self.wave.size as usize);
        (0..count).step_by(size).map(move |first| first..count.min(first + size))
    }

    pub fn get(&self, number: PerThread, thread: usize) -> i64 {
        number.first.wrapping_add(self.tables[number.table].values[thread])
    }

    pub fn range(&self, number: PerThread) -> Interval {
        self.tables[number.table].range.plus(Interval::exactly(number.first))
    }

    /// The greatest number that divides every thread's.
    pub fn divisor(&self, number: PerThread) -> u64 {
        greatest_common_divisor(self.tables[number.table].divisor, number.first.unsigned_abs())
    }

    pub fn tabulate(&mut self, value: impl Fn(&Self, usize) -> i64) -> PerThread {
        let first = value(self, 0);
        let values: Rc<[i64]> = (0..self.count).map(|thread| value(self, thread).wrapping_sub(first)).collect();
        let table = *self.numbers.entry(values.clone()).or_insert(self.tables.len());
        if table == self.tables.len() {
            let (mut least, mut most, mut divisor) = (0, 0, 0);
            for &value in values.iter() {
                least = value.min(least);
                most = value.max(most);
                divisor = greatest_common_divisor(value.unsigned_abs(), divisor);
            }
            self.tables.push(Table { values, range: Interval::new(least, most), divisor });
        }
        PerThread { table, first }
    }

    pub fn map(&mut self, number: PerThread, change: impl Fn(i64) -> i64) -> PerThread {
        self.zip(number, PerThread::constant(0), |value, _| change(value))
    }

    pub fn zip(&mut self, left: PerThread, right: PerThread, combine: impl Fn(i64, i64) -> i64) -> PerThread {
        match (left.as_constant(), right.as_constant()) {
            (Some(left), Some(right)) => PerThread::constant(combine(left, right)),
            _ => self.tabulate(|threads, thread| combine(threads.get(left, thread), threads.get(right, thread))),
        }
    }

    /// This and the next make no new table for a new constant, of which unrolled code has thousands.
    pub fn add(&mut self, left: PerThread, right: PerThread) -> PerThread {
        let table = match self.sums.get(&(left.table, right.table)) {
            Some(&known) => known,
            None if left.table == 0 || right.table == 0 => left.table + right.table,
            None => self.zip(left, right, i64::wrapping_add).table,
        };
        self.sums.insert((left.table, right.table), table);
        PerThread { table, first: left.first.wrapping_add(right.first) }
    }

    pub fn multiply(&mut self, left: PerThread, right: PerThread) -> PerThread {
        let (number, factor) = match (left.as_constant(), right.as_constant()) {
            (_, Some(factor)) => (left, factor),
            (Some(factor), _) => (right, factor),
            _ => return self.zip(left, right, i64::wrapping_mul),
        };
        let table = match self.multiples.get(&(number.table, factor)) {
            Some(&known) => known,
            None => self.zip(left, right, i64::wrapping_mul).table,
        };
        self.multiples.insert((number.table, factor), table);
        PerThread { table, first: number.first.wrapping_mul(factor) }
    }
}

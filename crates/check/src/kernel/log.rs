//! Accesses to shared memory since the last barrier, for as long as none of them can conflict.
//!
//! Between two barriers most kernels only read, or let each thread work on words of its own. A few bits for each word
//! show that, at a fraction of the cost of shadow cells.

use super::cell::THREAD;
use super::cells::Span;
use crate::memory::bits::words;

const MAX_ENTRIES: usize = 8192;

/// Neighbouring threads' reads or writes, evenly spaced. Their writes do not overlap.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Entry {
    /// The first thread's.
    pub cell: u64,
    pub offset: u16,
    pub stride: u16,
    /// For each thread.
    pub bytes: u8,
    pub threads: u8,
    /// It is this wide so that the entry has no padding, and is stored in two words.
    pub writes: u16,
}

impl Entry {
    #[inline(always)]
    pub fn of(span: Span, writes: bool) -> Option<Self> {
        let (offset, bytes, threads, is_broadcast) = span.parts();
        let (offset, bytes) = (offset.try_into().ok()?, u8::try_from(bytes).ok()?);
        let stride = if is_broadcast { 0 } else { bytes.into() };
        let entry = Self { cell: span.cell, offset, stride, bytes, threads: threads as u8, writes: writes.into() };
        Some(entry).filter(|_| !(writes && is_broadcast && threads > 1))
    }

    pub fn spans(self) -> impl Iterator<Item = Span> {
        let [offset, stride, bytes, threads] =
            [self.offset, self.stride, self.bytes.into(), self.threads.into()].map(usize::from);
        let together = if stride == 0 || stride == bytes { threads } else { 1 };
        let span = move |first: usize| {
            Span::new(offset + first * stride, bytes, together, stride == 0, self.cell + first as u64)
        };
        (0..threads).step_by(together).map(span)
    }

    /// Where thread 0 would be, and each thread's bytes, if the threads have whole words side by side. Two accesses with
    /// the same pattern share a word only if one thread makes both.
    #[inline(always)]
    fn pattern(self) -> Option<(u32, u8)> {
        let (offset, bytes) = (u32::from(self.offset), u32::from(self.bytes));
        let is_dense = (offset | bytes) % 4 == 0 && (u32::from(self.stride) == bytes || self.threads == 1);
        is_dense.then(|| (offset.wrapping_sub((self.cell & THREAD) as u32 * bytes), self.bytes))
    }
}

/// A bit for each of 64 words.
#[derive(Clone, Copy, Default)]
struct Marks {
    touched: u64,
    /// By an access with another pattern than the first write's.
    crossed: u64,
    written: u64,
}

pub struct Log {
    entries: Vec<Entry>,
    /// The marks are kept from the first write on.
    has_write: bool,
    pattern: Option<(u32, u8)>,
    marks: Box<[Marks]>,
}

impl Log {
    pub fn new(bytes: usize) -> Self {
        let marks = vec![Marks::default(); bytes.div_ceil(4 * 64)].into();
        Self { entries: Vec::new(), has_write: false, pattern: None, marks }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.entries.clear();
        if std::mem::take(&mut self.has_write) {
            self.marks.fill(Marks::default());
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// It fails if the entry may conflict with an earlier one, or there are too many.
    pub fn push(&mut self, entry: Entry) -> bool {
        self.entries.reserve(usize::from(self.entries.len() < MAX_ENTRIES));
        self.try_push(entry)
    }

    /// The same, but it also fails if it would have to allocate.
    #[inline(always)]
    pub fn try_push(&mut self, entry: Entry) -> bool {
        if self.entries.len() == self.entries.capacity() {
            return false;
        }
        if entry.writes != 0 && !self.has_write {
            self.start_marking(entry.pattern());
        }
        let fits = !self.has_write || self.mark(entry);
        fits && self.try_push_unmarked(entry)
    }

    /// For a read before the first write, which needs no more than room.
    #[inline(always)]
    pub fn try_push_read(&mut self, read: Entry) -> bool {
        !self.has_write && self.try_push_unmarked(read)
    }

    #[inline(always)]
    fn try_push_unmarked(&mut self, entry: Entry) -> bool {
        let has_room = self.entries.len() != self.entries.capacity();
        if has_room {
            self.entries.push(entry);
        }
        has_room
    }

    #[inline(never)]
    fn start_marking(&mut self, pattern: Option<(u32, u8)>) {
        (self.has_write, self.pattern) = (true, pattern);
        for index in 0..self.entries.len() {
            self.mark(self.entries[index]);
        }
    }

    /// Says whether no other thread can have made a conflicting access. Gaps count as touched.
    #[inline(always)]
    fn mark(&mut self, entry: Entry) -> bool {
        let start = usize::from(entry.offset);
        let end = start + (usize::from(entry.threads) - 1) * usize::from(entry.stride) + usize::from(entry.bytes);
        let crosses = self.pattern.is_none() || entry.pattern() != self.pattern;
        let (writes, mut conflicts) = (entry.writes != 0, 0);
        for (index, bits) in words(start / 4..end.div_ceil(4)) {
            let marks = &mut self.marks[index];
            let theirs = if crosses { marks.touched } else { marks.crossed };
            conflicts |= bits & if writes { theirs } else { theirs & marks.written };
            marks.touched |= bits;
            marks.crossed |= if crosses { bits } else { 0 };
            marks.written |= if writes { bits } else { 0 };
        }
        conflicts == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn conflict(a: Entry, b: Entry) -> bool {
        let bytes = |e: Entry| {
            (0..u16::from(e.threads)).flat_map(move |t| {
                (0..u16::from(e.bytes)).map(move |i| (e.cell + u64::from(t), e.offset + t * e.stride + i))
            })
        };
        a.writes | b.writes != 0 && bytes(a).any(|(t, at)| bytes(b).any(|(u, other)| at == other && t != u))
    }

    #[test]
    fn no_two_entries_conflict() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut taken = 0;
        for _ in 0..5000 {
            let mut log = Log::new(512);
            loop {
                let (bytes, writes) = (random.choice([1, 4, 4, 8]).unwrap(), random.bool());
                let stride = if writes { bytes } else { random.choice([0, bytes, bytes, 12]).unwrap() };
                let (thread, origin) = (random.u16(0..8), random.choice([240, 240, 242, 244]).unwrap());
                let (offset, threads) = (origin + thread * bytes, random.u8(1..4));
                let entry =
                    Entry { cell: thread.into(), offset, stride, bytes: bytes as u8, threads, writes: writes.into() };
                let is_clear = log.entries().iter().all(|&old| !conflict(old, entry));
                if !log.push(entry) {
                    break;
                }
                assert!(is_clear);
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }

    #[test]
    fn a_thread_may_write_what_it_alone_has_read() {
        let row =
            |offset, writes: bool| Entry { cell: 32, offset, stride: 4, bytes: 4, threads: 32, writes: writes.into() };
        let mut log = Log::new(1024);
        assert!([row(128, false), row(512, false), row(128, true), row(128, false)].map(|e| log.push(e)) == [true; 4]);
        assert!(!log.push(row(132, false)));
    }
}

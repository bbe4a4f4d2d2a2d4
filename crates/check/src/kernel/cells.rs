//! Shadow memory for races: who last wrote each piece of memory, and who has read it since.

use rosehip_abi::check::Class;
use rosehip_device::Unpoisoned;

use super::cell::{AGREED, View};
use super::quick::prefetch;
use crate::memory::state;

pub const PAGE_BYTES: usize = 4096;
/// A cell covers at most two to this power bytes.
const COARSEST: u32 = 7;
/// How much shadow is kept between launches, for each size of cell.
const MAX_SPARE_BYTES: usize = 1 << 30;

/// Many threads may read, or update, at once. Two are kept, as far apart as any: whoever races with one of them all
/// races with one of these.
const WRITE: usize = 0;
const READ: usize = 1;
const UPDATE: usize = 3;
const POLL: usize = 5;
/// A power of two.
const LAYERS: usize = 8;

/// The layer that keeps such an access, and those whose accesses conflict with it.
#[inline(always)]
fn layers(class: Class) -> (usize, &'static [usize]) {
    match class {
        Class::Read => (READ, &[WRITE, UPDATE, UPDATE + 1]),
        Class::Poll => (POLL, &[WRITE]),
        Class::Write => (WRITE, &[WRITE, READ, READ + 1, UPDATE, UPDATE + 1, POLL, POLL + 1]),
        Class::Update => (UPDATE, &[WRITE, READ, READ + 1]),
    }
}

/// Neighbouring threads' accesses, either side by side or all to the same bytes.
#[derive(Clone, Copy)]
pub struct Span {
    /// The first thread's.
    pub cell: u64,
    /// From the top: whether all touch the same bytes, the threads, each one's bytes, and the offset. It is one word so
    /// that it stays in a register.
    shape: u64,
}

impl Span {
    /// It lies within a page or a shared variable.
    #[inline(always)]
    pub fn new(offset: usize, bytes: usize, threads: usize, is_broadcast: bool, cell: u64) -> Self {
        let high = u64::from(is_broadcast) << 56 | u64::from(threads as u8) << 48 | u64::from(bytes as u16) << 32;
        Self { cell, shape: high | u64::from(offset as u32) }
    }

    /// As [`Span::new`] takes them.
    #[inline(always)]
    pub fn parts(self) -> (usize, usize, usize, bool) {
        let Self { shape, .. } = self;
        (shape as u32 as usize, ((shape >> 32) as u16).into(), ((shape >> 48) as u8).into(), shape >> 56 != 0)
    }
}

/// Two accesses to these bytes, which the [`View`] does not order.
pub struct Conflict {
    pub old: u64,
    pub new: u64,
    pub offset: usize,
    pub bytes: usize,
}

/// Hears of conflicts, and says whether both accesses store the same value.
pub type Judge<'a> = &'a mut dyn FnMut(Conflict) -> bool;

/// The shadow of some bytes.
///
/// Waves mostly walk memory in aligned rows, so at first a cell covers a whole row, and names the first of its threads.
/// Cells are split when an access does not fit them, down to one for each byte.
pub struct Cells {
    bytes: usize,
    /// A cell covers two to this power bytes.
    shift: u32,
    /// And each of its threads two to this power, which is no more.
    thread_shift: u32,
    /// A bit for each layer that may hold an access which is not yet ordered before all to come.
    live: u8,
    /// Empty until they are needed.
    layers: [Box<[u64]>; LAYERS],
}

impl Cells {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, shift: COARSEST, thread_shift: COARSEST, live: 0, layers: Default::default() }
    }

    pub fn clear(&mut self) {
        self.layers.iter_mut().filter(|layer| !layer.is_empty()).for_each(|layer| layer.fill(0));
        self.live = 0;
    }

    /// Every access so far is before every one to come.
    #[inline(always)]
    pub fn retire(&mut self) {
        self.live = 0;
    }

    /// If each cell is a word and no other access could conflict with an update, what keeps one by its word's number.
    #[inline(always)]
    pub fn updates_by_word(&mut self, view: View) -> Option<impl FnMut(usize, u64) -> bool> {
        (self.shift == 2 && self.live == 0b11 << UPDATE).then_some(
            #[inline(always)]
            move |word, cell| self.try_keep(UPDATE, word, cell, view),
        )
    }

    /// Keeps the access and says so, if its threads are those of whole cells, nothing conflicts, and the layers are
    /// there. Otherwise it may keep a part. It calls nothing, so that the quick hooks need no frame.
    #[inline(always)]
    pub fn try_access(&mut self, span: Span, class: Class, view: View) -> bool {
        let (offset, bytes, threads, is_broadcast) = span.parts();
        let length = if is_broadcast { bytes } else { bytes * threads };
        if bytes != 1 << self.thread_shift || (offset | length) & ((1 << self.shift) - 1) != 0 {
            return false;
        }
        let ((own, others), first, count) = (layers(class), offset >> self.shift, length >> self.shift);
        let is_live = |live: u8, layer: usize| live >> layer & 1 != 0;
        let mut others = others.iter().fold(0, |mask, layer| mask | 1 << layer) & self.live;
        if is_broadcast || threads == 1 {
            // Of threads that touch the same bytes, the first and the last stand for all.
            let last = span.cell + threads as u64 - 1;
            while others != 0 {
                let old = self.layers[others.trailing_zeros() as usize % LAYERS][first];
                if view.doubt(old, span.cell) | view.doubt(old, last) != 0 {
                    return false;
                }
                others &= others - 1;
            }
            return self.try_keep(own, first, span.cell, view)
                && (threads == 1 || self.try_keep(own, first, last, view));
        }
        prefetch(self.layers[own].as_ptr().wrapping_add(first + 3 * count) as usize, count * size_of::<u64>());
        let new = |index: usize| span.cell + ((index as u64) << (self.shift - self.thread_shift));
        let doubt = |olds: &[u64]| match *olds {
            [old] => view.doubt(old, span.cell),
            _ => olds.iter().enumerate().fold(0, |any, (index, &old)| any | view.doubt(old, new(index))),
        };
        while others != 0 {
            if doubt(&self.layers[others.trailing_zeros() as usize % LAYERS][first..first + count]) != 0 {
                return false;
            }
            others &= others - 1;
        }
        let Some(cells) = self.layers[own].get_mut(first..first + count) else { return false };
        if own != WRITE && is_live(self.live, own) && doubt(cells) != 0 {
            let step = 1 << (self.shift - self.thread_shift);
            return (0..count).all(|index| self.try_keep(own, first + index, span.cell + index as u64 * step, view));
        }
        match cells {
            [cell] => *cell = span.cell,
            _ => cells.iter_mut().enumerate().for_each(|(index, cell)| *cell = new(index)),
        }
        self.live |= 1 << own;
        true
    }

    /// It fails if a layer is missing.
    #[inline(always)]
    fn try_keep(&mut self, own: usize, index: usize, new: u64, view: View) -> bool {
        let [firsts, seconds, ..] = &mut self.layers[own..] else { return false };
        let Some(first) = firsts.get_mut(index) else { return false };
        let second = seconds.get_mut(index).filter(|_| own != WRITE);
        if second.as_ref().is_some_and(|second| view.span_all([*first, **second], new)) {
            return true;
        }
        if own == WRITE || view.is_before(*first, new) {
            *first = new;
            self.live |= 1 << own;
            return true;
        }
        let Some(second) = second else { return false };
        if view.distance(*first, new) >= view.distance(*first, *second) || view.is_before(*second, new) {
            *second = new;
            self.live |= 2 << own;
        }
        true
    }

    pub fn access(&mut self, span: Span, class: Class, view: View, judge: Judge) {
        let (offset, bytes, threads, is_broadcast) = span.parts();
        let thread_shift = (offset | bytes).trailing_zeros();
        if self.layers.iter().all(|layer| layer.is_empty()) {
            self.thread_shift = thread_shift.min(self.thread_shift);
        }
        let is_row = bytes == 1 << self.thread_shift && thread_shift == self.thread_shift && !is_broadcast;
        self.split(if is_row {
            (offset | (bytes * threads)).trailing_zeros()
        } else {
            thread_shift.min(self.thread_shift)
        });
        let own = layers(class).0;
        self.add_layer(own);
        if self.try_access(span, class, view) {
            return;
        }
        if own != WRITE && self.layers[own + 1].is_empty() && self.live >> own & 1 != 0 && is_row {
            self.add_layer(own + 1);
            return self.access(span, class, view, judge);
        }
        self.split(self.thread_shift);
        let (step, distance) = if is_broadcast { (threads.max(2) - 1, 0) } else { (1, bytes) };
        for thread in (0..threads).step_by(step) {
            let start = offset + thread * distance;
            for index in start >> self.shift..(start + bytes) >> self.shift {
                self.access_one(index, span.cell + thread as u64, class, view, judge);
            }
        }
    }

    fn access_one(&mut self, index: usize, new: u64, class: Class, view: View, judge: Judge) {
        let (own, others) = layers(class);
        for &layer in others.iter().filter(|&layer| self.live >> layer & 1 != 0) {
            let cell = &mut self.layers[layer][index];
            if view.is_before(*cell, new) {
                continue;
            }
            if judge(Conflict { old: *cell, new, offset: index << self.shift, bytes: 1 << self.shift }) {
                *cell = new | AGREED;
                return;
            }
            if own == WRITE {
                // It has been judged, and would only keep later accesses out.
                *cell = 0;
            }
        }
        while !self.try_keep(own, index, new, view) {
            self.add_layer(own + 1);
        }
    }

    fn add_layer(&mut self, layer: usize) {
        if self.layers[layer].is_empty() {
            self.layers[layer] = empty_layer(self.bytes, self.shift);
        }
    }

    /// Makes the cells no larger than two to this power bytes.
    fn split(&mut self, shift: u32) {
        if shift >= self.shift {
            return;
        }
        for coarse in self.layers.iter_mut().filter(|layer| !layer.is_empty()) {
            let mut fine = empty_layer(self.bytes, shift);
            for (parts, &whole) in
                fine.chunks_mut(1 << (self.shift - shift)).zip(&*coarse).filter(|(_, whole)| **whole != 0)
            {
                (0..).zip(parts).for_each(|(index, part)| *part = whole + (index << shift >> self.thread_shift));
            }
            *coarse = fine;
        }
        (self.shift, self.thread_shift) = (shift, shift.min(self.thread_shift));
    }
}

/// Small layers come quicker from the allocator than from a list that all threads share.
fn is_kept(bytes: usize, shift: u32) -> bool {
    bytes == PAGE_BYTES && shift < COARSEST - 1
}

#[inline(never)]
fn empty_layer(bytes: usize, shift: u32) -> Box<[u64]> {
    let spare = is_kept(bytes, shift).then(|| state().spare_shadow[shift as usize].lock().unpoisoned().pop()).flatten();
    let Some(mut layer) = spare else { return vec![0; bytes.div_ceil(1 << shift)].into() };
    layer.fill(0);
    layer
}

impl Drop for Cells {
    fn drop(&mut self) {
        if is_kept(self.bytes, self.shift) {
            let mut spare = state().spare_shadow[self.shift as usize].lock().unpoisoned();
            let room = (MAX_SPARE_BYTES / size_of::<u64>() / (PAGE_BYTES >> self.shift)).saturating_sub(spare.len());
            spare.extend(self.layers.iter_mut().map(std::mem::take).filter(|layer| !layer.is_empty()).take(room));
        }
    }
}

#[cfg(test)]
mod tests {
    use rosehip_abi::check::THREAD_BITS;

    use super::*;
    use crate::kernel::cell::{Format, THREAD};

    /// Each access is a block, a thread, a time, a class and some bytes. Gives those that the last one conflicts with.
    fn conflicts(accesses: &[(u64, u64, u64, Class, std::ops::Range<usize>)]) -> Vec<(u64, u64)> {
        let (format, mut cells, mut found) = (Format::new(1, 4), Cells::new(64), Vec::new());
        for (block, thread, time, class, bytes) in accesses.iter().cloned() {
            let cell = format.cell(block << THREAD_BITS | thread, time, 0);
            let span = Span::new(bytes.start, bytes.len(), 1, false, cell);
            found.clear();
            cells.access(span, class, format.view(32, time, time), &mut |conflict| {
                found.push((format.who(conflict.old) >> THREAD_BITS, conflict.old & THREAD));
                false
            });
        }
        found
    }

    #[test]
    fn a_barrier_orders_only_its_own_block() {
        assert_eq!(conflicts(&[(0, 1, 1, Class::Write, 0..4), (0, 2, 2, Class::Read, 0..4)]), []);
        assert_eq!(conflicts(&[(0, 1, 1, Class::Write, 0..4), (1, 2, 2, Class::Read, 0..4)]), [(0, 1)]);
    }

    #[test]
    fn the_farthest_reader_is_kept() {
        let read = |block, thread| (block, thread, 1, Class::Read, 0..4);
        assert_eq!(conflicts(&[read(0, 0), read(1, 5), read(0, 40), (0, 0, 2, Class::Write, 0..4)]), [(1, 5)]);
    }

    #[test]
    fn a_row_that_is_split_keeps_each_of_its_threads() {
        let (format, mut cells, mut found) = (Format::new(1, 4), Cells::new(256), Vec::new());
        let mut judge = |conflict: Conflict| {
            found.push((conflict.old & THREAD, conflict.offset));
            false
        };
        let view = format.view(32, 1, 1);
        cells.access(Span::new(128, 4, 32, false, format.cell(64, 1, 0)), Class::Write, view, &mut judge);
        cells.access(Span::new(128, 4, 16, false, format.cell(64, 1, 0)), Class::Read, view, &mut judge);
        cells.access(Span::new(210, 1, 1, false, format.cell(3, 1, 0)), Class::Read, view, &mut judge);
        assert_eq!(found, [(84, 210)]);
    }

    #[test]
    fn neighbouring_bytes_are_told_apart() {
        let before = [(0, 0, 1, Class::Write, 0..8), (0, 1, 2, Class::Write, 2..3)];
        assert_eq!(conflicts(&[&before[..], &[(0, 2, 2, Class::Write, 3..4)]].concat()), []);
        assert_eq!(conflicts(&[&before[..], &[(0, 2, 2, Class::Read, 0..4)]].concat()), [(0, 1)]);
    }
}

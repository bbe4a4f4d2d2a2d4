//! Shadow memory for races: who last wrote each piece of memory, and who has read it since.
//!
//! A cell is one word that describes an access. From the top it holds the block, the time on that block's clock, the
//! site, a flag, and the thread. Zero is no access.

use rosehip_abi::check::{Class, THREAD_BITS};
use rosehip_device::Unpoisoned;

use crate::memory::state;

pub const PAGE_BYTES: usize = 4096;
pub const THREAD: u64 = (1 << THREAD_BITS) - 1;
/// Several threads wrote this same value.
pub const AGREED: u64 = 1 << THREAD_BITS;
const SITE_SHIFT: u32 = THREAD_BITS + 1;
const LEAST_TIME_BITS: u32 = 10;
/// A cell covers at most two to this power bytes.
const COARSEST: u32 = 4;
/// How much shadow is kept between launches, for each size of cell.
const MAX_SPARE_BYTES: usize = 1 << 30;

/// How one launch divides a cell's bits.
#[derive(Clone, Copy)]
pub struct Format {
    time_shift: u32,
    block_shift: u32,
}

impl Format {
    pub fn new(sites: usize, blocks: u64) -> Self {
        let time_shift = SITE_SHIFT + sites.next_power_of_two().ilog2();
        let block_bits = blocks.next_power_of_two().ilog2().clamp(1, 64 - time_shift - LEAST_TIME_BITS);
        Self { time_shift, block_shift: 64 - block_bits }
    }

    pub fn last_time(self) -> u64 {
        (1 << (self.block_shift - self.time_shift)) - 1
    }

    /// `who` is a block's number followed by a thread's.
    #[inline]
    pub fn cell(self, who: u64, time: u64, site: u32) -> u64 {
        (who >> THREAD_BITS << self.block_shift)
            | time << self.time_shift
            | u64::from(site) << SITE_SHIFT
            | who & THREAD
    }

    pub fn who(self, cell: u64) -> u64 {
        cell >> self.block_shift << THREAD_BITS | cell & THREAD
    }

    pub fn time(self, cell: u64) -> u64 {
        cell >> self.time_shift & self.last_time()
    }

    pub fn site(self, cell: u64) -> u32 {
        ((cell & ((1 << self.time_shift) - 1)) >> SITE_SHIFT) as u32
    }

    /// For a wave whose block's accesses before one time are ordered before it, as are its own before another.
    #[inline]
    pub fn view(self, wave_size: u32, block_time: u64, wave_time: u64) -> View {
        let block = u64::MAX << self.block_shift;
        let wave = block | THREAD & !u64::from(wave_size - 1);
        View { block, wave, block_limit: block_time << self.time_shift, wave_limit: wave_time << self.time_shift }
    }
}

/// What barriers and the program's order alone have ordered, in a form that is quick to test.
#[derive(Clone, Copy)]
pub struct View {
    block: u64,
    wave: u64,
    block_limit: u64,
    wave_limit: u64,
}

impl View {
    /// It has no branches, so that a loop over lanes is vectorised.
    #[inline(always)]
    fn is_before(self, old: u64, new: u64) -> bool {
        let (differences, time) = (old ^ new, (old & !self.block) as i64);
        let limit = if differences & self.wave == 0 { self.wave_limit } else { self.block_limit } as i64;
        (old == 0) | (differences & self.block == 0) & ((time < limit) | (differences & THREAD == 0))
    }

    /// For neighbouring threads' cells, two to the power `shift` each. It knows nothing of a wave's own order.
    #[inline(always)]
    fn are_before_barrier(self, olds: &[u64], first: u64, shift: u32) -> bool {
        let mask = |holds: bool| u64::from(holds).wrapping_neg();
        let conflicts = |(index, &old): (usize, &u64)| {
            let is_recent = (old & !self.block) as i64 >= self.block_limit as i64;
            (old ^ (first + (index as u64 >> shift))) & (self.block | THREAD & mask(is_recent)) & mask(old != 0)
        };
        olds.iter().enumerate().map(conflicts).fold(0, |any, one| any | one) == 0
    }

    /// Greater for another block than for another wave, and for that than for another lane.
    #[inline(always)]
    fn distance(self, a: u64, b: u64) -> u8 {
        u8::from((a ^ b) & self.block != 0) + u8::from((a ^ b) & self.wave != 0)
    }

    pub fn of_any_wave(self) -> Self {
        Self { wave_limit: self.block_limit, ..self }
    }

    pub fn is_same_block(self, a: u64, b: u64) -> bool {
        self.distance(a, b) < 2
    }

    pub fn is_same_wave(self, a: u64, b: u64) -> bool {
        self.distance(a, b) == 0
    }
}

/// Many threads may read, or update, at once. Two are kept, as far apart as any: whoever races with one of them all
/// races with one of these.
const WRITE: usize = 0;
const READ: usize = 1;
const UPDATE: usize = 3;
const POLL: usize = 5;
const LAYERS: usize = 7;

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
    cell: u64,
    offset: u32,
    /// For each thread.
    bytes: u16,
    threads: u8,
    is_broadcast: bool,
}

impl Span {
    /// It lies within a page or a shared variable. It is small, since many are kept.
    #[inline(always)]
    pub fn new(offset: usize, bytes: usize, threads: usize, is_broadcast: bool, cell: u64) -> Self {
        Self { cell, offset: offset as u32, bytes: bytes as u16, threads: threads as u8, is_broadcast }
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

/// The shadow of some bytes. Its cells start as large as the first access, and are split when a smaller one comes.
pub struct Cells {
    bytes: usize,
    shift: u32,
    /// A bit for each layer that may hold an access which is not yet ordered before all to come.
    live: u8,
    /// Empty until they are needed.
    layers: [Box<[u64]>; LAYERS],
}

impl Cells {
    pub fn new(bytes: usize) -> Self {
        Self { bytes, shift: COARSEST, live: 0, layers: Default::default() }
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

    /// Keeps the access, if that needs no smaller cells and nothing conflicts. Otherwise it may keep a part.
    #[inline(always)]
    pub fn try_access(&mut self, span: Span, class: Class, view: View) -> bool {
        let (offset, bytes, threads) = (span.offset as usize, usize::from(span.bytes), usize::from(span.threads));
        let ((own, others), first, each) = (layers(class), offset >> self.shift, bytes >> self.shift);
        if (offset | bytes) & ((1 << self.shift) - 1) != 0 {
            return false;
        }
        let live = self.live;
        let others = || others.iter().filter(move |&layer| live >> layer & 1 != 0);
        if threads == 1 || span.is_broadcast {
            // Of threads that touch the same bytes, the first and the last stand for all.
            let last = span.cell + threads as u64 - 1;
            for index in first..first + each {
                for &layer in others() {
                    let old = self.layers[layer][index];
                    if !view.is_before(old, span.cell) || (threads > 1 && !view.is_before(old, last)) {
                        return false;
                    }
                }
                self.keep(own, index, span.cell, view);
                if threads > 1 {
                    self.keep(own, index, last, view);
                }
            }
            return true;
        }
        let (range, shift) = (first..first + each * threads, each.trailing_zeros());
        let mut is_clear = each.is_power_of_two();
        for &layer in others() {
            is_clear &= view.are_before_barrier(&self.layers[layer][range.clone()], span.cell, shift);
        }
        if !is_clear {
            return false;
        }
        let new = |index: usize| span.cell + (index as u64 >> shift);
        if own == WRITE
            || live >> own & 1 == 0
            || view.are_before_barrier(&self.layers[own][range.clone()], span.cell, shift)
        {
            for (index, cell) in self.layer(own)[range].iter_mut().enumerate() {
                *cell = new(index);
            }
        } else {
            for index in range {
                self.keep(own, index, new(index - first), view);
            }
        }
        true
    }

    #[inline(never)]
    pub fn access(&mut self, span: Span, class: Class, view: View, judge: Judge) {
        let (offset, bytes, threads) = (span.offset as usize, usize::from(span.bytes), usize::from(span.threads));
        if (offset | bytes) & ((1 << self.shift) - 1) != 0 {
            self.split((offset | bytes).trailing_zeros());
        }
        if self.try_access(span, class, view) {
            return;
        }
        let (step, distance) = if span.is_broadcast { (threads.max(2) - 1, 0) } else { (1, bytes) };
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
        self.keep(own, index, new, view);
    }

    #[inline(always)]
    fn keep(&mut self, own: usize, index: usize, new: u64, view: View) {
        let first = &mut self.layer(own)[index];
        if own == WRITE || view.is_before(*first, new) {
            *first = new;
            return;
        }
        let (first, second) = (*first, &mut self.layer(own + 1)[index]);
        if view.distance(first, new) >= view.distance(first, *second) || view.is_before(*second, new) {
            *second = new;
        }
    }

    #[inline(always)]
    fn layer(&mut self, layer: usize) -> &mut [u64] {
        if self.live >> layer & 1 == 0 {
            self.live |= 1 << layer;
            if self.layers[layer].is_empty() {
                self.layers[layer] = empty_layer(self.bytes, self.shift);
            }
        }
        &mut self.layers[layer]
    }

    #[cold]
    fn split(&mut self, shift: u32) {
        for coarse in self.layers.iter_mut().filter(|layer| !layer.is_empty()) {
            let mut fine = empty_layer(self.bytes, shift);
            fine.chunks_mut(1 << (self.shift - shift)).zip(&*coarse).for_each(|(parts, &whole)| parts.fill(whole));
            *coarse = fine;
        }
        self.shift = shift;
    }
}

#[inline(never)]
fn empty_layer(bytes: usize, shift: u32) -> Box<[u64]> {
    let spare = (bytes == PAGE_BYTES).then(|| state().spare_shadow[shift as usize].lock().unpoisoned().pop()).flatten();
    let Some(mut layer) = spare else { return vec![0; bytes.div_ceil(1 << shift)].into() };
    layer.fill(0);
    layer
}

impl Drop for Cells {
    fn drop(&mut self) {
        if self.bytes == PAGE_BYTES {
            let mut spare = state().spare_shadow[self.shift as usize].lock().unpoisoned();
            let room = (MAX_SPARE_BYTES / size_of::<u64>() / (PAGE_BYTES >> self.shift)).saturating_sub(spare.len());
            spare.extend(self.layers.iter_mut().map(std::mem::take).filter(|layer| !layer.is_empty()).take(room));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
    fn neighbouring_bytes_are_told_apart() {
        let before = [(0, 0, 1, Class::Write, 0..8), (0, 1, 2, Class::Write, 2..3)];
        assert_eq!(conflicts(&[&before[..], &[(0, 2, 2, Class::Write, 3..4)]].concat()), []);
        assert_eq!(conflicts(&[&before[..], &[(0, 2, 2, Class::Read, 0..4)]].concat()), [(0, 1)]);
    }
}

//! The interpreter's memory, which refuses accesses that are out of bounds, that race, or that read what is not set.

use crate::order::{Access, Order};
use crate::tree::{ACCUMULATORS, Array, Atomic, CELLS_PER_THREAD, INPUT_REACH, Kernel, LOCALS, SUMS};

/// The same as in the generated program.
fn input_word(index: i64) -> u32 {
    let mixed = (index as u32).wrapping_mul(2_654_435_761);
    mixed ^ (mixed >> 15)
}

/// Two equal uses give the same result in either order.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Read,
    Write(u32),
    Atomic(Atomic),
}

#[derive(Clone, Default)]
struct Word {
    value: Option<u32>,
    /// Every access so far, grouped by its use.
    history: Vec<(Use, Vec<Access>)>,
}

impl Word {
    fn holding(value: u32) -> Self {
        Self { value: Some(value), history: Vec::new() }
    }

    /// Gives the value, unless this access races with an earlier one.
    fn touch(&mut self, order: &Order, thread: usize, how: Use) -> Option<&mut Option<u32>> {
        let mut conflicting = self.history.iter().filter(|(earlier, _)| *earlier != how).flat_map(|(_, group)| group);
        if !conflicting.all(|&earlier| order.precedes(earlier, thread)) {
            return None;
        }
        match self.history.iter_mut().find(|(earlier, _)| *earlier == how) {
            Some((_, group)) => group.push(order.access(thread)),
            None => self.history.push((how, vec![order.access(thread)])),
        }
        Some(&mut self.value)
    }
}

/// In its methods, a `thread` is counted through the grid.
pub struct Memory {
    pub order: Order,
    block_threads: usize,
    cells: Vec<Word>,
    fields: Vec<Word>,
    sums: Vec<Word>,
    tile: Vec<Word>,
    strip: Vec<Word>,
    locals: Vec<[Option<u32>; LOCALS as usize]>,
    accumulators: Vec<[Option<u32>; ACCUMULATORS as usize]>,
    pub results: Vec<u32>,
    pub tickets: u32,
    pub locked_total: u32,
}

impl Memory {
    pub fn new(kernel: &Kernel) -> Self {
        let threads = kernel.threads();
        Self {
            order: Order::new(kernel.block_threads(), kernel.wave_size as usize),
            block_threads: kernel.block_threads(),
            cells: vec![Word::holding(0); threads * CELLS_PER_THREAD as usize],
            fields: vec![Word::holding(0); kernel.blocks() * kernel.strip_words],
            sums: vec![Word::holding(0); SUMS as usize],
            tile: Vec::new(),
            strip: vec![Word::default(); kernel.strip_words],
            locals: vec![[Some(0); LOCALS as usize]; threads],
            accumulators: vec![[Some(0); ACCUMULATORS as usize]; threads],
            results: vec![0; threads],
            tickets: 0,
            locked_total: 0,
        }
    }

    pub fn start_block(&mut self) {
        self.tile = (0..self.block_threads as u32).map(Word::holding).collect();
        self.strip.fill(Word::default());
    }

    pub fn load(&mut self, thread: usize, array: Array, index: i64) -> Option<u32> {
        match array {
            Array::Words | Array::Bytes if !(-INPUT_REACH..INPUT_REACH).contains(&index) => None,
            Array::Words => Some(input_word(index)),
            Array::Bytes => Some(input_word(index) & 0xff),
            Array::StripBytes => Some((self.load(thread, Array::Strip, index >> 2)? >> (8 * (index & 3))) & 0xff),
            _ => *self.word(thread, array, index, Use::Read)?,
        }
    }

    pub fn store(&mut self, thread: usize, array: Array, index: i64, value: u32) -> Option<()> {
        *self.word(thread, array, index, Use::Write(value))? = Some(value);
        Some(())
    }

    pub fn atomic(&mut self, thread: usize, array: Array, index: i64, operation: Atomic, value: u32) -> Option<()> {
        let word = self.word(thread, array, index, Use::Atomic(operation))?.as_mut()?;
        *word = match operation {
            Atomic::Add => word.wrapping_add(value),
            Atomic::Xor => *word ^ value,
            Atomic::Max => value.max(*word),
            Atomic::Or => *word | value,
            Atomic::Multiply => word.wrapping_add(1).wrapping_mul((value << 1) | 1).wrapping_sub(1),
        };
        Some(())
    }

    fn word(&mut self, thread: usize, array: Array, index: i64, how: Use) -> Option<&mut Option<u32>> {
        let index = usize::try_from(index).ok()?;
        let words = match array {
            Array::Words | Array::Bytes | Array::StripBytes => return None,
            Array::Local => return self.locals[thread].get_mut(index),
            Array::Accumulators => return self.accumulators[thread].get_mut(index),
            Array::Cells => &mut self.cells,
            Array::Sums => &mut self.sums,
            Array::Tile => &mut self.tile,
            Array::Strip => &mut self.strip,
            Array::Field => self.fields.chunks_mut(self.strip.len()).nth(thread / self.block_threads)?,
        };
        words.get_mut(index)?.touch(&self.order, thread, how)
    }

    /// The writable buffer: each thread's result, the cells, the fields, the sums, the ticket counter, the tickets'
    /// total, the free lock and the total that it guards.
    pub fn finish(self) -> Vec<u32> {
        let total = (0..self.tickets).fold(0, u32::wrapping_add);
        let words = self.cells.iter().chain(&self.fields).chain(&self.sums).filter_map(|word| word.value);
        self.results.into_iter().chain(words).chain([self.tickets, total, 0, self.locked_total]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each thread is a wave of its own.
    fn is_allowed(accesses: &[(usize, Use)]) -> bool {
        let order = Order::new(2, 1);
        let mut word = Word::default();
        accesses.iter().all(|&(thread, how)| word.touch(&order, thread, how).is_some())
    }

    #[test]
    fn only_reads_like_atomics_and_equal_stores_may_meet() {
        let (add, max) = (Use::Atomic(Atomic::Add), Use::Atomic(Atomic::Max));
        assert!(is_allowed(&[(0, Use::Write(1)), (0, Use::Read), (0, add)]));
        assert!(is_allowed(&[(0, Use::Read), (1, Use::Read)]) && is_allowed(&[(0, add), (1, add), (0, add)]));
        assert!(is_allowed(&[(0, Use::Write(1)), (1, Use::Write(1))]));
        assert!(!is_allowed(&[(0, Use::Write(1)), (1, Use::Write(2))]) && !is_allowed(&[(0, add), (1, max)]));
        assert!(!is_allowed(&[(0, Use::Write(1)), (0, Use::Read), (1, Use::Read)]));
        assert!(!is_allowed(&[(0, Use::Read), (1, Use::Read), (1, Use::Write(1))]));
    }
}

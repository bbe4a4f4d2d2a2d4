//! The interpreter's memory, which refuses accesses that are out of bounds or that race.

use crate::tree::{Array, Atomic, CELLS_PER_THREAD, INPUT_REACH, Kernel, LOCALS, SUMS};

/// The same as in the generated program.
pub fn input_word(index: i64) -> u32 {
    let mixed = (index as u32).wrapping_mul(2_654_435_761);
    mixed ^ (mixed >> 15)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    Atomic(Atomic),
}

/// Who has touched a word since the last barrier.
#[derive(Clone, Copy, Default)]
enum History {
    #[default]
    Nobody,
    /// One thread, and its use if all were the same.
    One(usize, Option<Use>),
    Many(Use),
}

#[derive(Clone, Copy, Default)]
struct Word {
    value: u32,
    history: History,
}

impl Word {
    fn touch(&mut self, thread: usize, how: Use) -> Option<&mut u32> {
        self.history = match self.history {
            History::Nobody => History::One(thread, Some(how)),
            History::One(same, earlier) if same == thread => History::One(thread, earlier.filter(|&e| e == how)),
            History::One(_, Some(earlier)) | History::Many(earlier) if earlier == how && how != Use::Write => {
                History::Many(how)
            }
            _ => return None,
        };
        Some(&mut self.value)
    }
}

pub struct Memory {
    cells: Vec<Word>,
    sums: Vec<Word>,
    tile: Vec<Word>,
    locals: Vec<u32>,
    pub results: Vec<u32>,
    pub tickets: u32,
}

impl Memory {
    pub fn new(kernel: &Kernel) -> Self {
        let threads = kernel.threads();
        Self {
            cells: vec![Word::default(); threads * CELLS_PER_THREAD as usize],
            sums: vec![Word::default(); SUMS as usize],
            tile: vec![Word::default(); kernel.block_threads()],
            locals: vec![0; threads * LOCALS as usize],
            results: vec![0; threads],
            tickets: 0,
        }
    }

    pub fn start_block(&mut self) {
        self.tile.iter_mut().zip(0..).for_each(|(word, value)| *word = Word { value, ..Word::default() });
    }

    pub fn barrier(&mut self) {
        self.tile.iter_mut().for_each(|word| word.history = History::Nobody);
    }

    pub fn load(&mut self, thread: usize, array: Array, index: i64) -> Option<u32> {
        match array {
            Array::Words | Array::Bytes if !(-INPUT_REACH..INPUT_REACH).contains(&index) => None,
            Array::Words => Some(input_word(index)),
            Array::Bytes => Some(input_word(index) & 0xff),
            _ => self.word(thread, array, index, Use::Read).copied(),
        }
    }

    /// `thread` is counted through the grid.
    pub fn word(&mut self, thread: usize, array: Array, index: i64, how: Use) -> Option<&mut u32> {
        let index = usize::try_from(index).ok()?;
        let words = match array {
            Array::Words | Array::Bytes => return None,
            Array::Local => return self.locals.chunks_mut(LOCALS as usize).nth(thread)?.get_mut(index),
            Array::Cells => &mut self.cells,
            Array::Sums => &mut self.sums,
            Array::Tile => &mut self.tile,
        };
        words.get_mut(index)?.touch(thread, how)
    }

    /// The writable buffer: each thread's result, the cells, the sums, the ticket counter and the tickets' total.
    pub fn finish(self) -> Vec<u32> {
        let total = (0..self.tickets).fold(0, u32::wrapping_add);
        let words = self.cells.iter().chain(&self.sums).map(|word| word.value);
        self.results.into_iter().chain(words).chain([self.tickets, total]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_allowed(accesses: &[(usize, Use)]) -> bool {
        let mut word = Word::default();
        accesses.iter().all(|&(thread, how)| word.touch(thread, how).is_some())
    }

    #[test]
    fn only_reads_and_like_atomics_may_meet() {
        let (add, max) = (Use::Atomic(Atomic::Add), Use::Atomic(Atomic::Max));
        assert!(is_allowed(&[(0, Use::Write), (0, Use::Read), (0, add)]));
        assert!(is_allowed(&[(0, Use::Read), (1, Use::Read)]) && is_allowed(&[(0, add), (1, add), (0, add)]));
        assert!(!is_allowed(&[(0, Use::Write), (1, Use::Write)]) && !is_allowed(&[(0, add), (1, max)]));
        assert!(!is_allowed(&[(0, Use::Write), (0, Use::Read), (1, Use::Read)]));
        assert!(!is_allowed(&[(0, Use::Read), (1, Use::Read), (1, Use::Write)]));
    }
}

//! Sparse accumulators, which add up scaled rows and give the sum back in order of column.

use std::cell::Cell;

use crate::array::zeros;
use crate::number::{Index, Number};
use crate::{Fault, Result};

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone, Copy)]
pub struct Row<'a, J, T> {
    pub columns: &'a [Cell<J>],
    pub values: &'a [Cell<T>],
    pub base: usize,
}

/// Each column's terms are added in the order in which they come, so the two kinds give the same bits.
pub trait Accumulator<T>: Sized + Send + 'static {
    fn new(width: usize) -> Result<Self>;
    fn add<J: Index>(&mut self, factor: T, row: Row<J, T>) -> Result;
    /// Visits each column that has a term, in ascending order, and leaves the accumulator empty.
    fn drain(&mut self, visit: impl FnMut(usize, T) -> Result) -> Result;
    /// Returns how many columns have a term, and leaves an accumulator of patterns empty.
    fn count(&mut self) -> usize;
}

/// A sum and a bit for every column.
///
/// Adding a term takes no branch that depends on the pattern. Only the words of bits that were touched are sorted, and
/// they are far fewer than the columns where those lie close together. Columns 130, 3, 129 and 3 touch words 2 and 0,
/// whose bits then give 3, 129 and 130.
pub struct Dense<T> {
    sums: Vec<T>,
    bits: Vec<u64>,
    /// The words of `bits` that are not zero. There is one spare slot, since each term writes the next.
    words: Vec<usize>,
    word_count: usize,
}

impl<T: Number> Accumulator<T> for Dense<T> {
    fn new(width: usize) -> Result<Self> {
        let words = width.div_ceil(WORD_BITS);
        Ok(Self { sums: zeros(width)?, bits: zeros(words)?, words: zeros(words + 1)?, word_count: 0 })
    }

    #[inline]
    fn add<J: Index>(&mut self, factor: T, row: Row<J, T>) -> Result {
        let sums = &mut self.sums[..];
        let bits = &mut self.bits[..];
        let words = &mut self.words[..];
        let mut word_count = self.word_count;
        for (column, value) in row.columns.iter().zip(row.values) {
            let column = column.get().position(row.base);
            let sum = sums.get_mut(column).ok_or(Fault::BadIndex)?;
            *sum = *sum + factor * value.get();
            let word = column / WORD_BITS;
            let earlier = bits[word];
            bits[word] = earlier | 1 << (column % WORD_BITS);
            words[word_count] = word;
            word_count += usize::from(earlier == 0);
        }
        self.word_count = word_count;
        Ok(())
    }

    #[inline]
    fn drain(&mut self, mut visit: impl FnMut(usize, T) -> Result) -> Result {
        let sums = &mut self.sums[..];
        let words = &mut self.words[..std::mem::take(&mut self.word_count)];
        words.sort_unstable();
        for &word in &*words {
            let mut bits = std::mem::take(&mut self.bits[word]);
            while bits != 0 {
                let column = word * WORD_BITS + bits.trailing_zeros() as usize;
                visit(column, std::mem::replace(&mut sums[column], T::zeroed()))?;
                bits &= bits - 1;
            }
        }
        Ok(())
    }

    fn count(&mut self) -> usize {
        let mut count = 0;
        for &word in &self.words[..std::mem::take(&mut self.word_count)] {
            count += std::mem::take(&mut self.bits[word]).count_ones() as usize;
        }
        count
    }
}

/// A list of the terms, which is sorted at the end. It is for matrices that have far more columns than entries.
pub struct Listed<T> {
    width: usize,
    terms: Vec<(usize, T)>,
}

impl<T: Number> Accumulator<T> for Listed<T> {
    fn new(width: usize) -> Result<Self> {
        Ok(Self { width, terms: Vec::new() })
    }

    fn add<J: Index>(&mut self, factor: T, row: Row<J, T>) -> Result {
        self.terms.try_reserve(row.columns.len())?;
        for (column, value) in row.columns.iter().zip(row.values) {
            let column = column.get().position(row.base);
            if column >= self.width {
                return Err(Fault::BadIndex);
            }
            self.terms.push((column, factor * value.get()));
        }
        Ok(())
    }

    fn drain(&mut self, mut visit: impl FnMut(usize, T) -> Result) -> Result {
        self.terms.sort_by_key(|term| term.0);
        for terms in self.terms.chunk_by(|left, right| left.0 == right.0) {
            visit(terms[0].0, terms.iter().fold(T::zeroed(), |sum, term| sum + term.1))?;
        }
        self.terms.clear();
        Ok(())
    }

    fn count(&mut self) -> usize {
        self.terms.sort_by_key(|term| term.0);
        self.terms.dedup_by_key(|term| term.0);
        self.terms.drain(..).count()
    }
}

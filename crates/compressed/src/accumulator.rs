//! Sparse accumulators, which add up scaled rows and give the sum back in order of column.

use crate::array::zeros;
use crate::number::{Index, Nothing, Number};
use crate::typed::Row;
use crate::{Fault, Result};

const WORD_BITS: usize = u64::BITS as usize;

/// Each column's terms are added in the order in which they come, so all kinds give the same bits.
pub trait Accumulator<T>: Sized + Send + 'static {
    fn new(width: usize) -> Result<Self>;
    fn add<J: Index>(&mut self, factor: T, row: Row<J, T>) -> Result;
}

pub trait Count: Accumulator<Nothing> {
    /// Returns how many columns have a term, and leaves the accumulator empty.
    fn count(&mut self) -> usize;
}

pub trait Drain<T>: Accumulator<T> {
    /// Visits each column that has a term, in ascending order, and leaves the accumulator empty.
    fn drain(&mut self, visit: impl FnMut(usize, T) -> Result) -> Result;
}

/// For every column, the number of the last sum that it had a term in. So nothing is cleared between sums.
pub struct Stamps {
    stamps: Vec<u32>,
    current: u32,
    count: usize,
}

impl Accumulator<Nothing> for Stamps {
    fn new(width: usize) -> Result<Self> {
        Ok(Self { stamps: zeros(width)?, current: 1, count: 0 })
    }

    #[inline(always)]
    fn add<J: Index>(&mut self, _: Nothing, row: Row<J, Nothing>) -> Result {
        let current = self.current;
        let mut count = self.count;
        for (column, _) in row.iter() {
            let stamp = self.stamps.get_mut(column).ok_or(Fault::BadIndex)?;
            count += usize::from(std::mem::replace(stamp, current) != current);
        }
        self.count = count;
        Ok(())
    }
}

impl Count for Stamps {
    fn count(&mut self) -> usize {
        if self.current == u32::MAX {
            self.stamps.fill(0);
            self.current = 0;
        }
        self.current += 1;
        std::mem::take(&mut self.count)
    }
}

/// A sum and a bit for every column.
///
/// Only the words of bits that were touched are sorted, and they are far fewer than the columns where those lie close
/// together. Columns 130, 3, 129 and 3 touch words 2 and 0, whose bits then give 3, 129 and 130.
pub struct Dense<T> {
    sums: Vec<T>,
    bits: Vec<u64>,
    /// The words of `bits` that are not zero.
    words: Vec<usize>,
    word_count: usize,
}

impl<T: Number> Accumulator<T> for Dense<T> {
    fn new(width: usize) -> Result<Self> {
        let words = width.div_ceil(WORD_BITS);
        Ok(Self { sums: zeros(width)?, bits: zeros(words)?, words: zeros(words)?, word_count: 0 })
    }

    #[inline(always)]
    fn add<J: Index>(&mut self, factor: T, row: Row<J, T>) -> Result {
        let sums = &mut self.sums[..];
        let bits = &mut self.bits[..];
        let words = &mut self.words[..];
        let mut word_count = self.word_count;
        for (column, value) in row.iter() {
            let sum = sums.get_mut(column).ok_or(Fault::BadIndex)?;
            *sum = *sum + factor * value;
            let word = column / WORD_BITS;
            let earlier = bits[word];
            bits[word] = earlier | 1 << (column % WORD_BITS);
            if earlier == 0 {
                words[word_count] = word;
                word_count += 1;
            }
        }
        self.word_count = word_count;
        Ok(())
    }
}

impl<T: Number> Drain<T> for Dense<T> {
    #[inline(always)]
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
        for (column, value) in row.iter() {
            if column >= self.width {
                return Err(Fault::BadIndex);
            }
            self.terms.push((column, factor * value));
        }
        Ok(())
    }
}

impl<T: Number> Drain<T> for Listed<T> {
    fn drain(&mut self, mut visit: impl FnMut(usize, T) -> Result) -> Result {
        self.terms.sort_by_key(|term| term.0);
        for terms in self.terms.chunk_by(|left, right| left.0 == right.0) {
            visit(terms[0].0, terms.iter().fold(T::zeroed(), |sum, term| sum + term.1))?;
        }
        self.terms.clear();
        Ok(())
    }
}

impl Count for Listed<Nothing> {
    fn count(&mut self) -> usize {
        self.terms.sort_by_key(|term| term.0);
        self.terms.dedup_by_key(|term| term.0);
        self.terms.drain(..).count()
    }
}

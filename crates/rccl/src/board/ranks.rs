//! Sets of ranks.

use std::fmt;

pub const MAX_RANKS: usize = u64::BITS as usize;

/// A bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Ranks(pub u64);

impl Ranks {
    pub fn only(rank: usize) -> Self {
        Self(1 << rank)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn contains(self, rank: usize) -> bool {
        self.0 >> rank & 1 != 0
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        let end = MAX_RANKS - self.0.leading_zeros() as usize;
        (0..end).filter(move |&rank| self.contains(rank))
    }

    pub fn filter(self, is_kept: impl Fn(usize) -> bool) -> Self {
        self.iter().filter(|&rank| is_kept(rank)).collect()
    }
}

impl FromIterator<usize> for Ranks {
    fn from_iter<T: IntoIterator<Item = usize>>(ranks: T) -> Self {
        ranks.into_iter().map(Self::only).fold(Self::default(), Self::with)
    }
}

impl fmt::Display for Ranks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<_> = self.iter().map(|rank| rank.to_string()).collect();
        write!(formatter, "{} {}", if numbers.len() == 1 { "rank" } else { "ranks" }, numbers.join(", "))
    }
}

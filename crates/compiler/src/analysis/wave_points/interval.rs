//! Interval arithmetic.

/// Stands for no bound. No index that matters comes near it.
const UNBOUNDED: i64 = 1 << 60;
/// A bound past this came from [`UNBOUNDED`], and says nothing.
const LARGEST_BOUND: i64 = 1 << 44;

/// The integers from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Interval {
    pub least: i64,
    pub most: i64,
}

impl Interval {
    pub const ALL: Self = Self { least: -UNBOUNDED, most: UNBOUNDED };

    /// Very large bounds are dropped.
    pub fn new(least: i64, most: i64) -> Self {
        Self {
            least: if least < -LARGEST_BOUND { -UNBOUNDED } else { least.min(LARGEST_BOUND) },
            most: if most > LARGEST_BOUND { UNBOUNDED } else { most.max(-LARGEST_BOUND) },
        }
    }

    pub fn exactly(value: i64) -> Self {
        Self::new(value, value)
    }

    pub fn at_least(least: i64) -> Self {
        Self::new(least, UNBOUNDED)
    }

    pub fn at_most(most: i64) -> Self {
        Self::new(-UNBOUNDED, most)
    }

    pub fn upper_bound(self) -> Option<i64> {
        (self.most < UNBOUNDED).then_some(self.most)
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self::new(self.least + other.least, self.most + other.most)
    }

    pub fn times(self, other: Self) -> Self {
        let (a, b) = (self.least.saturating_mul(other.least), self.least.saturating_mul(other.most));
        let (c, d) = (self.most.saturating_mul(other.least), self.most.saturating_mul(other.most));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn scaled(self, factor: i64) -> Self {
        let (first, second) = (self.least.saturating_mul(factor), self.most.saturating_mul(factor));
        Self::new(first.min(second), first.max(second))
    }
}

pub fn greatest_common_divisor(mut first: u64, mut second: u64) -> u64 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}

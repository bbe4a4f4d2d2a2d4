//! Vector clocks over streams.

use std::collections::BTreeMap;

/// Counts the host's actions, on all its threads, in the order in which they happened.
pub type Stamp = u64;

/// All that comes before some point.
#[derive(Clone, Debug, Default)]
pub struct Clock {
    /// For each stream, how many of its operations.
    streams: BTreeMap<u64, u64>,
    /// The host's actions up to this one.
    pub host: Stamp,
}

impl Clock {
    pub fn of(&self, stream: u64) -> u64 {
        self.streams.get(&stream).copied().unwrap_or(0)
    }

    pub fn advance(&mut self, stream: u64, operations: u64) {
        let known = self.streams.entry(stream).or_default();
        *known = operations.max(*known);
    }

    pub fn join(&mut self, other: &Self) {
        other.streams.iter().for_each(|(&stream, &operations)| self.advance(stream, operations));
        self.host = self.host.max(other.host);
    }

    /// Nobody will ask about the past of the other streams.
    pub fn retain(&mut self, matters: impl Fn(u64) -> bool) {
        self.streams.retain(|&stream, _| matters(stream));
    }
}

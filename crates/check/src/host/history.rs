//! The finished work of one stream that something may yet race with.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::work::Work;

/// Beyond either limit the oldest work is forgotten, which keeps memory flat in a program that never waits.
const MAX_WORK: usize = 4096;
const MAX_RANGES: usize = 1 << 21;

#[derive(Default)]
pub struct History {
    /// By index, each with its likeness.
    work: BTreeMap<u64, (u64, Arc<Work>)>,
    by_likeness: FxHashMap<u64, u64>,
    ranges: usize,
}

impl History {
    /// It replaces earlier work that is just like it, since whatever races with that races with this.
    pub fn add(&mut self, work: Arc<Work>) {
        let likeness = work.likeness();
        if let Some(&earlier) = self.by_likeness.get(&likeness) {
            self.remove(earlier);
        }
        self.forget_while(|history, _| history.work.len() >= MAX_WORK || history.ranges > MAX_RANGES);
        self.ranges += work.effects.range_count();
        self.by_likeness.insert(likeness, work.index());
        self.work.insert(work.index(), (likeness, work));
    }

    pub fn forget_up_to(&mut self, index: u64) {
        self.forget_while(|_, oldest| oldest <= index);
    }

    /// Newest first.
    pub fn after(&self, index: u64) -> impl Iterator<Item = &Arc<Work>> {
        self.work.range(index + 1..).rev().map(|(_, (_, work))| work)
    }

    pub fn is_empty(&self) -> bool {
        self.work.is_empty()
    }

    fn forget_while(&mut self, should: impl Fn(&Self, u64) -> bool) {
        while let Some(oldest) = self.work.keys().next().copied().filter(|&oldest| should(self, oldest)) {
            self.remove(oldest);
        }
    }

    fn remove(&mut self, index: u64) {
        if let Some((likeness, work)) = self.work.remove(&index) {
            self.by_likeness.remove(&likeness);
            self.ranges -= work.effects.range_count();
        }
    }
}

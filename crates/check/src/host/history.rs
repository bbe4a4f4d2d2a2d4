//! The finished work of one stream that something may yet race with.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rosehip_device::Address;
use rustc_hash::FxHashMap;

use super::work::{Access, Bytes, Work};
use crate::kernel::Use;

/// Beyond either limit the oldest work is forgotten, which keeps memory flat in a program that never waits.
const MAX_WORK: usize = 4096;
const MAX_RANGES: usize = 1 << 21;

/// Up to this much work, looking at all of it is quicker than a search.
const FEW: u64 = 8;

/// A way of using memory, and a power of two that the span of the access does not exceed.
type Class = (Use, usize);

fn class_of(access: &Access) -> Class {
    (access.usage, access.span().len().next_power_of_two())
}

#[derive(Default)]
pub struct History {
    /// By index, each with its likeness.
    work: BTreeMap<u64, (u64, Arc<Work>)>,
    by_likeness: FxHashMap<u64, u64>,
    /// Where each access starts, and the index of its work.
    by_address: FxHashMap<Class, BTreeSet<(Address, u64)>>,
    ranges: usize,
    pollers: usize,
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
        self.pollers += usize::from(work.effects.polls);
        for access in &work.effects.accesses {
            self.by_address.entry(class_of(access)).or_default().insert((access.span().start, work.index()));
        }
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

    /// At least the later work that uses these bytes in a way that matters. Some may come more than once.
    pub fn near(&self, index: u64, bytes: Bytes, matters: impl Fn(Use) -> bool) -> impl Iterator<Item = &Arc<Work>> {
        let are_few = self.work.keys().next_back().is_none_or(|&newest| newest <= index + FEW);
        let classes = self.by_address.iter().filter(move |((usage, _), _)| !are_few && matters(*usage));
        let starts = classes.flat_map(move |((_, reach), starts)| {
            starts.range((bytes.start.saturating_sub(reach - 1), 0)..(bytes.end, 0))
        });
        let found =
            starts.filter(move |(_, found)| *found > index).filter_map(|(_, found)| Some(&self.work.get(found)?.1));
        are_few.then(|| self.after(index)).into_iter().flatten().chain(found)
    }

    pub fn has_pollers(&self) -> bool {
        self.pollers > 0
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
            self.pollers -= usize::from(work.effects.polls);
            for access in &work.effects.accesses {
                self.by_address.entry(class_of(access)).or_default().remove(&(access.span().start, index));
            }
        }
    }
}

//! Judges the host's own accesses, and each pair of unordered operations.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rosehip_device::Address;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::clock::Stamp;
use super::order::{Judge, Order};
use super::pages::{Cover, Pages};
use super::work::{Access, Bytes, Effects, Work};
use crate::finding::host::{EarlyAccess, Side, StreamRace};
use crate::{CallSite, session};

/// How many of the host's accesses are kept for work that has not finished.
const MAX_LOGGED: usize = 1 << 16;

#[derive(Clone)]
pub struct HostAccess {
    pub bytes: Bytes,
    pub writes: bool,
    pub site: CallSite,
}

#[derive(Default)]
pub struct Watch {
    pub pages: Pages,
    /// Oldest first.
    log: VecDeque<(Stamp, HostAccess)>,
    /// Hashes of pairs of places.
    reported: FxHashSet<u64>,
    now: Stamp,
}

#[derive(Default)]
pub struct Checker {
    pub order: Order,
    pub watch: Watch,
}

impl Checker {
    pub fn replay(&mut self) {
        self.watch.now = self.order.tick();
        self.order.replay(&mut self.watch);
        let oldest = self.order.oldest_pending().unwrap_or(Stamp::MAX);
        let outdated = self.watch.log.partition_point(|(stamp, _)| *stamp < oldest);
        self.watch.log.drain(..outdated);
        if self.order.is_idle() {
            self.watch.pages.forget_wanted();
        }
    }

    /// Opens what the host may now use.
    pub fn relax(&mut self) {
        let is_running = self.order.is_running();
        for start in self.watch.pages.covered() {
            if is_running { self.watch.pages.mark_stale(start) } else { self.fit(start) }
        }
    }

    /// Nothing is running. A flag stays closed, since the host may learn from it.
    pub fn fit(&mut self, start: Address) {
        let Some(watched) = self.watch.pages.find(start) else { return };
        let unawaited = self.order.unawaited(&watched.pages, |_| true);
        let accesses = unawaited.iter().flat_map(|work| {
            let plain = work.effects.in_host_memory().filter(|access| !access.usage.is_atomic);
            plain.chain(work.effects.flags())
        });
        self.watch.pages.fit(start, accesses);
    }

    /// The host sees, or may see from now on, the flags within these bytes.
    pub fn read_flags(&mut self, bytes: &Bytes) {
        let mut setters = self.order.unawaited(bytes, |usage| usage.is_atomic && usage.writes);
        setters.retain(|work| work.effects.flags().any(|flag| flag.within(bytes).is_some()));
        setters.iter().for_each(|work| self.order.learn(&work.clock));
        if !setters.is_empty() {
            self.relax();
        }
    }

    /// `site` is asked for only if it is needed. Says whether the access had to be kept for later.
    pub fn judge_host(&mut self, bytes: Bytes, writes: bool, site: impl FnOnce() -> CallSite) -> bool {
        if !writes {
            self.read_flags(&bytes);
        }
        let suspects = self.order.unawaited(&bytes, |usage| !usage.is_atomic && (usage.writes || writes));
        let conflicts = |access: &Access| access.races_with_host(&bytes, writes).is_some();
        let conflict = suspects.into_iter().find(|work| work.effects.in_host_memory().any(conflicts));
        let is_kept = self.order.is_running() && self.watch.log.len() < MAX_LOGGED;
        if is_kept || conflict.is_some() {
            let access = HostAccess { bytes, writes, site: site() };
            conflict.inspect(|work| report_early(&mut self.watch.reported, &access, work));
            self.watch.log.extend(is_kept.then(|| (self.order.tick(), access)));
        }
        is_kept
    }
}

fn report_early(reported: &mut FxHashSet<u64>, host: &HostAccess, work: &Work) {
    let mut accesses = work.effects.in_host_memory();
    let found = accesses.find_map(|access| Some((access, access.races_with_host(&host.bytes, host.writes)?)));
    if let Some((access, bytes)) = found
        && reported.insert(FxBuildHasher.hash_one((&host.site, &work.request.site)))
    {
        session::report(&EarlyAccess { host, work: Side { request: &work.request, access }, bytes });
    }
}

impl Watch {
    /// Since when the host cannot have touched these bytes unseen.
    fn watched_since(&self, access: &Access) -> Stamp {
        match self.pages.find(access.span().start).map(|watched| watched.cover) {
            Some(Cover::Closed(since)) if self.log.len() < MAX_LOGGED => since,
            _ => self.now,
        }
    }
}

impl Judge for Watch {
    fn handshake(&self, effects: &Effects) -> Stamp {
        let last_write = |polled: &Access| {
            let seen = self.log.iter().rfind(|(_, host)| host.writes && polled.within(&host.bytes).is_some());
            let unseen = if effects.polls { self.watched_since(polled) } else { 0 };
            seen.map_or(0, |(stamp, _)| *stamp).max(unseen)
        };
        effects.atomics().filter(|access| access.is_host_memory).map(last_write).max().unwrap_or(0)
    }

    fn compare(&mut self, work: &Work, unordered: &Work) {
        let (first, second) = if work.submitted < unordered.submitted { (work, unordered) } else { (unordered, work) };
        for earlier in &first.effects.accesses {
            for later in second.effects.accesses.iter().filter(|later| later.memory.ptr_eq(&earlier.memory)) {
                if let Some(bytes) = earlier.races_with(later) {
                    let earlier = Side { request: &first.request, access: earlier };
                    let later = Side { request: &second.request, access: later };
                    if self.reported.insert(FxBuildHasher.hash_one((earlier.site(), later.site()))) {
                        session::report(&StreamRace { earlier, later, bytes });
                    }
                    return;
                }
            }
        }
    }

    fn finished(&mut self, work: &Work) -> bool {
        if work.effects.in_host_memory().next().is_none() {
            return false;
        }
        let flags = work.effects.flags().filter(|flag| flag.is_host_memory);
        let is_unwatched = flags.clone().any(|flag| self.watched_since(flag) > work.submitted.max(work.clock.host));
        let concurrent = self.log.range(self.log.partition_point(|(stamp, _)| *stamp <= work.clock.host)..);
        for (_, host) in concurrent.take_while(|_| !is_unwatched) {
            if !host.writes && flags.clone().any(|flag| flag.within(&host.bytes).is_some()) {
                return true;
            }
            report_early(&mut self.reported, host, work);
        }
        work.effects.in_host_memory().for_each(|access| self.pages.close(access.span().start, self.now));
        is_unwatched
    }
}

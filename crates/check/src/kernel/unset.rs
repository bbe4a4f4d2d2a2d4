//! Reads of memory that nothing wrote. Each gives a taint, and is reported only if the value comes to matter.

use std::ops::Range;
use std::sync::Arc;

use rosehip_abi::check::{Class, Exchange, MAX_LANES, MAX_MEMBERS, THREAD_BITS};
use rosehip_device::Address;

use super::Watcher;
use super::access::Run;
use super::cursor::Target;
use super::hooks::Call;
use crate::finding::kernel::{Fate, Object, UnsetRead};
use crate::memory::Record;
use crate::report::{self, Severity};

/// The taint of a byte of memory that has never been written. Any other stands for a read.
pub const NEVER_SET: u8 = u8::MAX;

#[derive(Clone, Copy)]
struct Read {
    who: u64,
    offset: usize,
    bytes: usize,
}

/// The reads of one site from one object.
struct Origin {
    site: u32,
    start: Address,
    object: Object,
    latest: Read,
    /// Each thread's latest, by its number.
    by_thread: Vec<Option<Read>>,
    /// The first use.
    finding: Option<UnsetRead>,
    /// Device memory that its values were copied to.
    copies: Vec<(Arc<Record>, Range<usize>, UnsetRead)>,
}

#[derive(Default)]
pub struct Taints {
    /// A taint is an index plus one.
    origins: Vec<Origin>,
    /// Whether the exchange has any.
    pub are_loaded: bool,
}

impl Taints {
    #[inline(always)]
    pub fn clear_loaded(&mut self, exchange: &mut Exchange) {
        if self.are_loaded {
            (exchange.loaded_taints, self.are_loaded) = ([[0; MAX_LANES]; MAX_MEMBERS], false);
        }
    }
}

fn thread(who: u64) -> usize {
    who as usize % (1 << THREAD_BITS)
}

impl Watcher<'_> {
    /// The site's cursor admits this byte.
    fn taint_at(&self, site: u32, address: Address) -> u8 {
        let cursor = &self.cursors[site as usize];
        match cursor.target {
            Target::Shared(index) => self.shared[index].taints[address - cursor.start],
            _ if self.is_set(site, address, 1) => 0,
            _ => NEVER_SET,
        }
    }

    pub(super) fn is_all_unset(&self, run: Run) -> bool {
        (run.address..run.address + run.bytes).all(|address| self.taint_at(run.site, address) != 0)
    }

    /// The taint for one thread's read of bytes that were never set.
    fn new_taint(&mut self, read: Run) -> u8 {
        let (cursor, origins) = (&self.cursors[read.site as usize], &mut self.taints.origins);
        let latest = Read { who: read.who, offset: read.address - cursor.start, bytes: read.bytes };
        let known = origins.iter().position(|origin| (origin.site, origin.start) == (read.site, cursor.start));
        let index = match (known, &cursor.target) {
            (Some(index), _) => index,
            (None, _) if origins.len() == usize::from(NEVER_SET) - 1 => {
                return origins.iter().position(|origin| origin.site == read.site).map_or(0, |index| index as u8 + 1);
            }
            (None, target) => {
                let object = match target {
                    Target::Global(region, _) => Object::Memory(region.record.clone()),
                    &Target::Shared(index) => self.shared[index].describer(&self.reporter.launch.kernel.plan)(),
                    Target::Foreign => return 0,
                };
                let (by_thread, finding, copies) = Default::default();
                origins.push(Origin {
                    site: read.site,
                    start: cursor.start,
                    object,
                    latest,
                    by_thread,
                    finding,
                    copies,
                });
                origins.len() - 1
            }
        };
        let origin = &mut origins[index];
        origin.by_thread.resize(origin.by_thread.len().max(thread(read.who) + 1), None);
        (origin.latest, origin.by_thread[thread(read.who)]) = (latest, Some(latest));
        index as u8 + 1
    }

    /// A part of a struct is tainted only if none of it is set, since it may hold padding.
    fn taint_of(&mut self, read: Run, is_piece: bool) -> u8 {
        let taints = (read.address..read.address + read.bytes).map(|address| self.taint_at(read.site, address));
        match if is_piece { taints.min() } else { taints.max() }.unwrap_or(0) {
            NEVER_SET => self.new_taint(read),
            taint => taint,
        }
    }

    /// Some of the run's bytes are not set.
    #[cold]
    pub(super) fn read_unset(&mut self, call: Call, run: Run) {
        let access = self.reporter.launch.kernel.accesses[run.site as usize];
        if run.class == Class::Update && !access.combines {
            return;
        }
        self.taints.are_loaded = true;
        for (own, member) in members(run, access.members) {
            let taint = self.taint_of(own, access.is_piece);
            self.exchange.loaded_taints[member][(own.who - call.first) as usize] = taint;
            if access.combines {
                self.use_taint(taint, own.site, own.who);
            }
        }
    }

    #[cold]
    pub(super) fn store_tainted(&mut self, call: Call, run: Run) {
        let access = self.reporter.launch.kernel.accesses[run.site as usize];
        for (own, member) in members(run, access.members) {
            let taints = self.exchange.stored_taints.each_ref().map(|taints| taints[(own.who - call.first) as usize]);
            let is_whole = access.is_whole && taints[..access.members.into()].iter().all(|&taint| taint != 0);
            self.write_taint(own, taints[member], call.form.computed >> member & 1 != 0, is_whole);
        }
    }

    #[cold]
    pub(super) fn copy_unset(&mut self, read: Run, write: Run, is_all_unset: bool) {
        let mut done = 0;
        while done < read.bytes {
            let taint_at = |offset: usize| self.taint_at(read.site, read.address + offset);
            let bytes = (done..read.bytes).take_while(|&offset| taint_at(offset) == taint_at(done)).count();
            let [read, write] = [read, write].map(|run| Run { address: run.address + done, bytes, ..run });
            let taint = self.taint_of(read, true);
            self.write_taint(write, taint, false, is_all_unset);
            done += bytes;
        }
    }

    /// For one thread's store. `is_whole` says that the value is more than a struct's unset part.
    fn write_taint(&mut self, write: Run, taint: u8, is_computed: bool, is_whole: bool) {
        let cursor = &self.cursors[write.site as usize];
        let offsets = write.address - cursor.start..write.address - cursor.start + write.bytes;
        match &cursor.target {
            _ if taint == 0 => self.mark_set(write.site, write.address, write.bytes),
            &Target::Shared(index) => {
                self.shared[index].taints[offsets].fill(taint);
                self.shared[index].is_all_set = false;
            }
            _ if !is_computed && !is_whole => {}
            Target::Global(region, _) if !is_computed && region.record.kind.is_out_of_hosts_reach() => {
                let record = region.record.clone();
                record.mark_unset(offsets.clone());
                let copies = &mut self.taints.origins[usize::from(taint) - 1].copies;
                if let Some((_, hull, _)) = copies.iter_mut().find(|(known, ..)| Arc::ptr_eq(known, &record)) {
                    *hull = hull.start.min(offsets.start)..hull.end.max(offsets.end);
                } else {
                    let finding = self.unset_read(taint, write.site, write.who, Fate::ReachesHost);
                    self.taints.origins[usize::from(taint) - 1].copies.push((record, offsets, finding));
                }
            }
            _ => {
                self.use_taint(taint, write.site, write.who);
                self.mark_set(write.site, write.address, write.bytes);
            }
        }
    }

    fn unset_read(&self, taint: u8, site: u32, who: u64, fate: Fate) -> UnsetRead {
        let (origin, launch) = (&self.taints.origins[usize::from(taint) - 1], self.reporter.launch);
        let own = origin.by_thread.get(thread(who)).copied().flatten().filter(|read| read.who == who);
        let Read { who: reader, offset, bytes } = own.unwrap_or(origin.latest);
        let (object, reader) = (origin.object.clone(), launch.actor(origin.site, reader));
        let copied_from = if let Object::Memory(record) = &object { record.copied_from(offset) } else { None };
        UnsetRead {
            scene: launch.scene(),
            reader,
            object,
            offset,
            bytes,
            user: launch.actor(site, who),
            fate,
            copied_from,
        }
    }

    pub(super) fn use_taint(&mut self, taint: u8, site: u32, who: u64) {
        let index = usize::from(taint).wrapping_sub(1);
        if self.taints.origins.get(index).is_some_and(|origin| origin.finding.is_none()) {
            self.taints.origins[index].finding = Some(self.unset_read(taint, site, who, Fate::Used));
        }
    }

    /// A read that is only unset because it overtook the write has been reported as a race by now.
    pub(super) fn report_unset_reads(&mut self) {
        for Origin { site, finding, copies, .. } in std::mem::take(&mut self.taints.origins) {
            if self.reporter.launch.has_raced(site) {
                continue;
            }
            copies.into_iter().for_each(|(record, offsets, finding)| record.note_unset_copy(offsets, finding.into()));
            if let Some(finding) =
                finding.filter(|_| self.reporter.is_new((report::Kind::Uninitialized, Severity::Error, site, site)))
            {
                crate::session::report(&finding);
            }
        }
    }
}

/// Each thread's access to each member, with the member's index.
fn members(run: Run, count: u8) -> impl Iterator<Item = (Run, usize)> {
    let bytes = run.bytes / usize::from(count);
    let each = move |own: Run| {
        (0..count.into()).map(move |member| (Run { address: own.address + member * bytes, bytes, ..own }, member))
    };
    (0..run.threads).map(move |index| run.thread(index)).flat_map(each)
}

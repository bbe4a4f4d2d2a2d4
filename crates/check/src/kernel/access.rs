//! Checks one access of neighbouring threads, and does it.

use std::ops::Range;
use std::slice;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use rosehip_abi::check::Class;
use rosehip_device::Address;

use super::Watcher;
use super::cells::{Conflict, PAGE_BYTES, Span};
use super::cursor::Target;
use super::races::{Case, Stores};
use super::shared::are_clean;
use crate::finding::kernel::Object;
use crate::memory::Kind;

/// Neighbouring threads' accesses, either side by side or all to the same bytes.
#[derive(Clone, Copy)]
pub struct Run {
    pub site: u32,
    pub class: Class,
    /// The block's number, followed by the first thread's.
    pub who: u64,
    pub threads: usize,
    pub is_broadcast: bool,
    pub address: Address,
    /// For each thread.
    pub bytes: usize,
    /// What is read goes here, and what is written comes from here. Null if the kernel does the access itself.
    pub data: *mut u8,
}

impl Run {
    pub fn length(&self) -> usize {
        if self.is_broadcast { self.bytes } else { self.bytes * self.threads }
    }

    /// One of its threads by itself.
    pub fn thread(&self, index: usize) -> Self {
        let skip = if self.is_broadcast { 0 } else { index * self.bytes };
        let data = if self.data.is_null() { self.data } else { self.data.wrapping_add(skip) };
        let (who, address) = (self.who + index as u64, self.address.wrapping_add(skip));
        Self { who, threads: 1, is_broadcast: false, address, data, ..*self }
    }

    /// # Safety
    /// The memory at `open` and the run's data are valid, and apart.
    unsafe fn transfer(&self, open: Address) {
        let (from, to) = if self.class == Class::Write { (self.data, open as _) } else { (open as _, self.data) };
        if !self.data.is_null() {
            // SAFETY: as the caller promises.
            unsafe { super::quick::copy(from, to, self.length()) }
        }
    }

    fn span(&self, offset: usize, cell: u64) -> Span {
        Span::new(offset, self.bytes, self.threads, self.is_broadcast, cell)
    }

    /// Whether a store that starts at `open` leaves these of its bytes as they are.
    ///
    /// # Safety
    /// As for [`Run::transfer`].
    unsafe fn changes_nothing(&self, open: Address, part: Range<usize>) -> bool {
        // SAFETY: as the caller promises.
        let read = |start: *const u8| unsafe { slice::from_raw_parts(start.add(part.start), part.len()) };
        read(self.data) == read(open as _)
    }
}

impl Watcher<'_> {
    /// Looks for races, notes the footprint, and moves the data.
    ///
    /// # Safety
    /// The site's cursor admits the run, and its data is valid. Foreign memory may fault.
    pub(super) unsafe fn perform(&mut self, run: Run) {
        let cursor = &mut self.cursors[run.site as usize];
        let (offset, open) = (run.address - cursor.start, run.address.wrapping_add(cursor.distance));
        match &mut cursor.target {
            Target::Foreign => self.last_foreign = Some((run.site, run.who, run.address)),
            &mut Target::Shared(index) => {
                let (variable, view) = (&mut self.shared[index], self.clock.view(run.who));
                let object = variable.describer(&self.reporter.launch.kernel.plan);
                let span = run.span(offset, self.clock.cell(run.who, run.site));
                let stores = Stores { exchange: &self.exchange, form: self.form, start: run.address - offset };
                let mut case = Case { reporter: &mut self.reporter, clock: &self.clock, view, stores };
                variable.access(span, run.class, view, &mut |conflict| {
                    let part = conflict.offset.wrapping_sub(offset);
                    let part = part..part.wrapping_add(conflict.bytes);
                    // SAFETY: as the caller promises. Only this run's own conflicts are between two writes.
                    case.judge(conflict, || unsafe { run.changes_nothing(open, part.clone()) }, &object)
                });
            }
            Target::Global(region, touched) => {
                touched.iter_mut().for_each(|touched| touched.insert(offset, run.length()));
                // Where threads have been seen to store the same value, storing what is there tells nothing new.
                // SAFETY: as the caller promises.
                let is_repeated = cursor.has_agreed && unsafe { run.changes_nothing(open, 0..run.length()) };
                if is_repeated {
                    return;
                }
                if region.pages.is_some() {
                    // SAFETY: as the caller promises.
                    return unsafe {
                        if offset % PAGE_BYTES + run.length() <= PAGE_BYTES {
                            self.in_page(run)
                        } else {
                            self.by_pages(run)
                        }
                    };
                }
            }
        }
        // SAFETY: as the caller promises.
        unsafe { run.transfer(open) }
    }

    /// # Safety
    /// As for [`Watcher::perform`].
    unsafe fn by_pages(&mut self, mut run: Run) {
        let start = self.cursors[run.site as usize].start;
        let room = |address: Address| PAGE_BYTES - (address - start) % PAGE_BYTES;
        while run.threads > 0 {
            let whole = if run.is_broadcast { 0 } else { run.threads.min(room(run.address) / run.bytes) };
            let mut done = if whole > 0 { run.bytes } else { 0 };
            while done < run.bytes {
                let (address, data) =
                    (run.address + done, run.data.wrapping_add(if run.data.is_null() { 0 } else { done }));
                let part = Run { address, data, bytes: room(address).min(run.bytes - done), threads: 1, ..run };
                // SAFETY: as the caller promises.
                unsafe { self.in_page(part) };
                done += part.bytes;
            }
            if whole > 0 {
                // SAFETY: as the caller promises.
                unsafe { self.in_page(Run { threads: whole, ..run }) };
            }
            let taken = whole.max(1);
            run = Run { threads: run.threads - taken, is_broadcast: run.is_broadcast, ..run.thread(taken) };
        }
    }

    /// The data moves while the page is locked, so that what a racing thread finds does not depend on timing.
    ///
    /// # Safety
    /// As for [`Watcher::perform`]. The run lies in one page of a region that has them.
    unsafe fn in_page(&mut self, run: Run) {
        let cursor = &self.cursors[run.site as usize];
        let Target::Global(region, _) = &cursor.target else { return };
        let (offset, open) = (run.address - cursor.start, run.address.wrapping_add(cursor.distance));
        if cursor.distance == 0 && matches!(region.record.kind, Kind::Lent) {
            // SAFETY: if the program has closed this memory, the launch ends here, before the page is locked for good.
            let byte = unsafe { AtomicU8::from_ptr(open as _) };
            std::hint::black_box(if run.class == Class::Write {
                byte.fetch_or(0, Relaxed)
            } else {
                byte.load(Relaxed)
            });
        }
        let (page, within, view) = (offset / PAGE_BYTES, offset % PAGE_BYTES, self.clock.view(run.who));
        let span = run.span(within, self.clock.cell(run.who, run.site));
        let stores = Stores { exchange: &self.exchange, form: self.form, start: run.address - offset };
        let mut case = Case { reporter: &mut self.reporter, clock: &self.clock, view, stores };
        let Some(mut cells) = region.page(offset).map(|page| page.lock()) else { return };
        let mut has_agreed = false;
        cells.access(span, run.class, view, &mut |conflict| {
            let part = conflict.offset - within..conflict.offset - within + conflict.bytes;
            let conflict = Conflict { offset: page * PAGE_BYTES + conflict.offset, ..conflict };
            // SAFETY: as the caller promises.
            let stores_the_same = || unsafe { run.changes_nothing(open, part.clone()) };
            let agrees = case.judge(conflict, stores_the_same, || Object::Memory(region.record.clone()));
            has_agreed |= agrees;
            agrees
        });
        // SAFETY: as the caller promises.
        unsafe { run.transfer(open) };
        drop(cells);
        let cursor = &mut self.cursors[run.site as usize];
        if has_agreed && !cursor.has_agreed {
            // The site's hook is chosen again.
            (cursor.has_agreed, cursor.form) = (true, Default::default());
        }
    }

    /// The site's cursor admits these bytes.
    pub(super) fn is_set(&self, site: u32, address: Address, bytes: usize) -> bool {
        let cursor = &self.cursors[site as usize];
        let offsets = address - cursor.start..address - cursor.start + bytes;
        match &cursor.target {
            Target::Foreign => true,
            &Target::Shared(index) => self.shared[index].is_all_set || are_clean(&self.shared[index].taints[offsets]),
            Target::Global(region, _) => {
                region.record.set_bytes().is_none_or(|set| set.first(offsets, false).is_none())
            }
        }
    }

    /// The site's cursor admits these bytes.
    pub(super) fn mark_set(&mut self, site: u32, address: Address, bytes: usize) {
        let cursor = &self.cursors[site as usize];
        let offsets = address - cursor.start..address - cursor.start + bytes;
        match &cursor.target {
            &Target::Shared(index) if !self.shared[index].is_all_set => self.shared[index].taints[offsets].fill(0),
            Target::Global(region, _) => region.record.mark_set(offsets),
            _ => {}
        }
    }
}

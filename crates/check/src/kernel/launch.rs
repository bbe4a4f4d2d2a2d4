//! What all the threads that run one launch share.

use std::sync::atomic::Ordering::{AcqRel, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use rosehip_abi::check::{Access, Acquire, Action, Class, MAX_ACCESS_BYTES, Plan, THREAD_BITS};
use rosehip_device::{Address, LaunchShape, Unpoisoned, readable_name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cell::Format;
use super::cells::{Cells, PAGE_BYTES};
use super::footprint::Touched;
use super::order::HandOvers;
use super::sparse::Sparse;
use super::{Footprint, LaunchRecord, Touch, Use};
use crate::CallSite;
use crate::finding::kernel::{Actor, Scene};
use crate::memory::{self, Kind, Record};
use crate::report::{self, Place, Severity, Source};

/// Findings with the same key are reported once. It ends with their sites.
pub(super) type Key = (report::Kind, Severity, u32, u32);

type Reported = Mutex<FxHashSet<Key>>;

pub struct Kernel {
    name: Arc<str>,
    pub(super) plan: Plan,
    places: Vec<Place>,
    /// By site. Those of other sites are never looked at.
    pub(super) accesses: Vec<Access>,
    /// Whether any thread can learn through memory that another has got somewhere.
    pub(super) acquires: bool,
    polls: bool,
    /// A library's kernel serves many callers, and each has findings of its own.
    reported: Mutex<FxHashMap<Option<CallSite>, Arc<Reported>>>,
}

impl Kernel {
    /// `polls` says that it has a loop which may wait for someone else.
    pub fn new(symbol: &str, mut plan: Plan, polls: bool) -> Arc<Self> {
        let source = |s: rosehip_abi::check::Source| Source {
            file: s.file,
            line: s.line,
            column: s.column,
            function: s.function,
        };
        let places =
            plan.places.drain(..).map(|chain| Place::Device(chain.into_iter().map(source).collect())).collect();
        let access = |action: &Action| if let Action::Access(access) = action { *access } else { Access::default() };
        let accesses: Vec<Access> = plan.sites.iter().map(|site| access(&site.action)).collect();
        let acquires = accesses.iter().any(|access| access.acquires != Acquire::Nothing);
        let name = readable_name(symbol).into();
        Arc::new(Self { name, plan, places, accesses, acquires, polls, reported: Mutex::default() })
    }

    pub(super) fn place(&self, site: u32) -> Place {
        self.places[self.plan.sites[site as usize].place as usize].clone()
    }
}

/// One allocation, as one launch uses it.
pub(super) struct Region {
    pub record: Arc<Record>,
    /// Nothing if the launch cannot write to it, and so has no race on it.
    pub pages: Option<Sparse<Page>>,
    /// By site. A cursor takes one out for as long as it is here.
    touched: Mutex<FxHashMap<u32, Vec<Touched>>>,
}

/// It is held for some nanoseconds, and letting it go costs no atomic instruction.
type Page = spin::mutex::SpinMutex<Cells, spin::relax::Yield>;

impl Region {
    /// That which holds this offset.
    pub fn page(&self, offset: usize) -> Option<&Page> {
        let index = offset / PAGE_BYTES;
        let make = || Page::new(Cells::new(PAGE_BYTES.min(self.record.bytes - index * PAGE_BYTES)));
        Some(self.pages.as_ref()?.get(index, make))
    }

    pub fn take_touched(&self, site: u32, access_bytes: usize) -> Touched {
        let known = self.touched.lock().unpoisoned().get_mut(&site).and_then(Vec::pop);
        known.unwrap_or_else(|| Touched::new(self.record.bytes, (access_bytes | MAX_ACCESS_BYTES).trailing_zeros()))
    }

    pub fn return_touched(&self, site: u32, touched: Touched) {
        self.touched.lock().unpoisoned().entry(site).or_default().push(touched);
    }
}

pub struct Launch {
    pub(super) kernel: Arc<Kernel>,
    pub(super) record: Arc<LaunchRecord>,
    pub(super) reported: Arc<Reported>,
    pub(super) shape: LaunchShape,
    pub(super) format: Format,
    pub(super) hand_overs: HandOvers,
    pub(super) has_fence: AtomicBool,
    arguments: Box<[u8]>,
    /// Where the allocations start that it may write to, if that is known.
    written: Option<Vec<Address>>,
    /// By the address of each one's record.
    regions: Mutex<FxHashMap<usize, Arc<Region>>>,
    unfinished_blocks: AtomicU64,
}

impl Launch {
    /// Called while the launch is being submitted.
    pub fn new(kernel: Arc<Kernel>, shape: LaunchShape, arguments: &[u8]) -> Self {
        let target = |&offset: &u64| {
            let pointer = usize::from_ne_bytes(*arguments.get(offset as usize..)?.first_chunk()?);
            let record = memory::find(pointer).filter(|record| record.range().contains(&pointer));
            // A pointer that is not in an allocation may be moved into any. A null one is most likely never used.
            record.map(|record| record.address).or((pointer == 0).then_some(0))
        };
        let blocks = shape.grid.iter().map(|&axis| u64::from(axis)).product();
        let record = LaunchRecord::current();
        let caller = record.site.is_in_library().then(|| record.site.clone());
        let reported = kernel.reported.lock().unpoisoned().entry(caller).or_default().clone();
        Self {
            record,
            reported,
            shape,
            format: Format::new(kernel.plan.sites.len(), blocks),
            hand_overs: HandOvers::default(),
            has_fence: false.into(),
            arguments: arguments.into(),
            written: kernel.plan.written_arguments.as_ref().and_then(|offsets| offsets.iter().map(target).collect()),
            regions: Mutex::default(),
            unfinished_blocks: blocks.into(),
            kernel,
        }
    }

    /// Whether an error has been reported for a race at this site.
    pub(super) fn has_raced(&self, site: u32) -> bool {
        let is_race = |&(kind, severity, a, b): &Key| {
            (kind, severity) == (report::Kind::DataRace, Severity::Error) && [a, b].contains(&site)
        };
        self.reported.lock().unpoisoned().iter().any(is_race)
    }

    pub(super) fn has_argument(&self, pointer: Address) -> bool {
        self.arguments.as_chunks().0.contains(&pointer.to_ne_bytes())
    }

    pub(super) fn region(&self, record: &Arc<Record>) -> Arc<Region> {
        let make = || {
            record.catch_up_with_host(self.kernel.polls);
            let may_be_written = self.written.as_ref().is_none_or(|written| written.contains(&record.address))
                || record.kind == Kind::Lent
                || (self.kernel.plan.writes_variables && matches!(record.kind, Kind::Variable(_)));
            let pages = may_be_written.then(|| Sparse::new(record.bytes.div_ceil(PAGE_BYTES)));
            Arc::new(Region { record: record.clone(), pages, touched: Mutex::default() })
        };
        self.regions.lock().unpoisoned().entry(Arc::as_ptr(record) as usize).or_insert_with(make).clone()
    }

    pub(super) fn forget(&self, record: &Arc<Record>) {
        self.regions.lock().unpoisoned().remove(&(Arc::as_ptr(record) as usize));
    }

    /// The last blocks leave the footprint, and free the shadow memory.
    pub(super) fn finish_blocks(&self, count: u64) {
        if self.unfinished_blocks.fetch_sub(count, AcqRel) != count {
            return;
        }
        let mut touches = Vec::new();
        for (_, region) in self.regions.lock().unpoisoned().drain() {
            let mut written_bytes = 0;
            for (site, mut parts) in region.touched.lock().unpoisoned().drain() {
                let Access { class, is_volatile, .. } = self.kernel.accesses[site as usize];
                let is_atomic = is_volatile || matches!(class, Class::Poll | Class::Update);
                let usage = Use { writes: matches!(class, Class::Write | Class::Update), is_atomic };
                let Some(mut touched) = parts.pop() else { continue };
                parts.iter().for_each(|part| touched.join(part));
                let start = region.record.address;
                let ranges: Vec<_> =
                    touched.offsets().into_iter().map(|part| start + part.start..start + part.end).collect();
                written_bytes += ranges.iter().filter(|_| usage.writes).map(|range| range.len()).sum::<usize>();
                let touch = Touch { memory: region.record.clone(), usage, place: self.kernel.place(site), ranges };
                touches.extend((!touch.ranges.is_empty()).then_some((site, touch)));
            }
            region.record.settle(written_bytes);
        }
        touches.sort_by_key(|(site, touch)| (*site, touch.memory.address));
        let touches = touches.into_iter().map(|(_, touch)| touch).collect();
        *self.record.footprint.lock().unpoisoned() =
            Footprint { touches, has_fence: self.has_fence.load(Relaxed), polls: self.kernel.polls };
    }

    pub(super) fn scene(&self) -> Scene {
        Scene { kernel: self.kernel.name.clone(), launched: self.record.site.clone() }
    }

    /// `who` is a block's number followed by a thread's.
    pub(super) fn actor(&self, site: u32, who: u64) -> Actor {
        let position = |mut number: u64, sizes: [u32; 3]| {
            let axes = sizes.iter().rposition(|&size| size > 1).unwrap_or(0) + 1;
            let next = |&size: &u32| {
                let (rest, coordinate) = (number / u64::from(size), number % u64::from(size));
                number = rest;
                coordinate
            };
            sizes[..axes].iter().map(next).collect()
        };
        Actor {
            place: self.kernel.place(site),
            block: position(who >> THREAD_BITS, self.shape.grid),
            thread: position(who % (1 << THREAD_BITS), self.shape.block),
        }
    }
}

//! Watches one run of a launch's blocks.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use rosehip_abi::check::{Action, Array, Class, Exchange, Form, Hook, MAX_ACCESS_BYTES, MAX_LANES, MAX_MEMBERS};
use rosehip_device::{Address, Unpoisoned, is_mapped};

use super::access::Run;
use super::barriers::Barriers;
use super::cursor::Cursor;
use super::hooks::{self, each_lane};
use super::launch::{Key, Launch};
use super::order::Clock;
use super::shared::{self, Variable};
use super::unset::Taints;
use crate::finding::kernel::{BadAccess, BadFree, HostPointer, Object, WrongLaneMask, WrongWaveSize};
use crate::finding::race::DataRace;
use crate::memory::{self, Origin};
use crate::report::{Kind, Severity};
use crate::session;

#[repr(C)]
pub struct Watcher<'a> {
    /// First, so that a hook finds the rest.
    pub(super) exchange: Exchange,
    /// Takes the volatile and atomic accesses that are refused.
    pub(super) nowhere: [u128; MAX_ACCESS_BYTES / 16],
    pub(super) reporter: Reporter<'a>,
    /// Both by site.
    pub(super) hooks: Vec<Hook>,
    pub(super) cursors: Vec<Cursor>,
    pub(super) shared_base: Address,
    pub(super) shared: Vec<Variable>,
    pub(super) clock: Clock,
    pub(super) barriers: Barriers,
    pub(super) taints: Taints,
    pub(super) has_fence: bool,
    /// That of the access which is being checked. A copy has none.
    pub(super) form: Option<Form>,
    /// The site, thread and address of the last access that could fault.
    pub(super) last_foreign: Option<(u32, u64, Address)>,
    /// The site and wave of the last bad access.
    pub(super) wrapped_row: Option<(u32, u64)>,
    /// The site and first thread of the last call to the heap.
    heap_call: (u32, u64),
}

pub(super) struct Reporter<'a> {
    pub launch: &'a Launch,
    /// A mistake is mostly made by many threads in a row.
    recent: [Option<Key>; 16],
    /// Warnings of lockstep wait, since the same two lines may yet turn out to race between waves.
    pub held_back: Vec<(Key, DataRace)>,
}

impl Reporter<'_> {
    fn release_warnings(&mut self) {
        for ((kind, _, first, second), race) in self.held_back.drain(..) {
            let has_error = self.launch.reported.lock().unpoisoned().contains(&(kind, Severity::Error, first, second));
            if !has_error {
                session::report(&race);
            }
        }
    }

    pub fn is_new(&mut self, key: Key) -> bool {
        let recent = &mut self.recent[(key.2 + 5 * key.3) as usize % 16];
        recent.replace(key) != Some(key) && self.launch.reported.lock().unpoisoned().insert(key)
    }
}

impl<'a> Watcher<'a> {
    /// `shared_base` is the entry's `shared`.
    pub fn new(launch: &'a Launch, shared_base: Address) -> Box<Self> {
        let (plan, threads) = (&launch.kernel.plan, launch.shape.block.iter().product::<u32>());
        let (lanes, taints) = ([0; MAX_LANES], [[0; MAX_LANES]; MAX_MEMBERS]);
        let acquiring_waves = if launch.kernel.acquires { threads.div_ceil(plan.wave_size) as usize } else { 0 };
        let hooks: Vec<Hook> = plan.sites.iter().map(|site| hooks::first_for(&site.action)).collect();
        Box::new(Self {
            exchange: Exchange {
                values: [0; MAX_LANES * MAX_ACCESS_BYTES],
                addresses: lanes,
                bases: lanes,
                sources: lanes,
                source_bases: lanes,
                details: [0; MAX_LANES],
                loaded_taints: taints,
                stored_taints: taints,
                storing_lanes: 0,
                hooks: hooks.as_ptr(),
            },
            hooks,
            nowhere: Default::default(),
            reporter: Reporter { launch, recent: Default::default(), held_back: Vec::new() },
            cursors: plan.sites.iter().map(|_| Cursor::default()).collect(),
            shared_base,
            shared: shared::variables(plan, launch.shape.dynamic_shared_bytes),
            clock: Clock::new(launch.format, plan.wave_size, acquiring_waves),
            barriers: Barriers::new(threads, plan.wave_size),
            taints: Taints::default(),
            has_fence: false,
            form: None,
            last_foreign: None,
            wrapped_row: None,
            heap_call: (0, 0),
        })
    }

    /// Has `entry` run the blocks, from the first and as many as it is given, with this exchange in its launch.
    ///
    /// # Safety
    /// The watcher is valid, and nothing else uses it until this returns or is abandoned, but for the kernel's calls.
    pub unsafe fn run_blocks(this: *mut Self, blocks: Range<u64>, entry: impl Fn(*mut Exchange, u64, u32)) {
        let count = blocks.end - blocks.start;
        // SAFETY: as the caller promises. No reference is held while the kernel runs.
        unsafe {
            let launch = (*this).reporter.launch;
            if launch.kernel.plan.is_plain {
                entry(this.cast(), blocks.start, count as u32);
            } else {
                for block in blocks {
                    (*this).start_block();
                    entry(this.cast(), block, 1);
                    (*this).barriers.end_block(&mut (*this).reporter);
                }
            }
            (*this).reporter.release_warnings();
            (*this).report_unset_reads();
            (*this).cursors.clear();
            if (*this).has_fence {
                launch.has_fence.store(true, Relaxed);
            }
            launch.finish_blocks(count);
        }
    }

    fn start_block(&mut self) {
        self.shared.iter_mut().for_each(Variable::start_block);
        self.clock.restart();
        self.barriers.start_block();
    }

    /// # Safety
    /// The exchange is a watcher's, and the caller is its kernel.
    #[inline(always)]
    pub(super) unsafe fn enter<'b>(exchange: *mut Exchange) -> &'b mut Self {
        // SAFETY: as the caller promises.
        let this = unsafe { &mut *exchange.cast::<Self>() };
        this.clock.finish_acquiring(&this.reporter.launch.hand_overs);
        this
    }

    #[inline(always)]
    pub(super) fn event(&mut self, site: u32, lanes: u64, first: u64) {
        let wave = self.clock.wave(first);
        let barrier_opens = match self.reporter.launch.kernel.plan.sites[site as usize].action {
            Action::Barrier => self.barriers.arrive(&mut self.reporter, site, wave, first, lanes),
            Action::Return => self.barriers.end(wave, lanes),
            Action::WaveSync => return self.clock.meet(first),
            _ => return self.rare_event(site, lanes, first),
        };
        if barrier_opens {
            self.clock.pass_barrier();
            for variable in &mut self.shared {
                variable.pass_barrier();
            }
        }
    }

    #[inline(never)]
    fn rare_event(&mut self, site: u32, lanes: u64, first: u64) {
        let (launch, lane) = (self.reporter.launch, lanes.trailing_zeros() as usize % MAX_LANES);
        let (who, detail) = (first + lane as u64, self.exchange.details[lane]);
        match launch.kernel.plan.sites[site as usize].action {
            Action::Fence(scope) => self.fence(first, scope),
            Action::Heap => self.heap_call = (site, who),
            Action::TaintUsed => {
                each_lane(lanes)
                    .for_each(|lane| self.use_taint(self.exchange.details[lane] as u8, site, first + lane as u64));
            }
            Action::Overrun { ref array, object_bytes, bytes, writes } => {
                let (total, bytes) = (object_bytes as usize, bytes.map(|bytes| bytes as usize));
                let object = match array {
                    Array::Private => Object::Private { bytes: total },
                    Array::Table(name) => Object::Table { name: name.clone(), bytes: total },
                    Array::Member => Object::Member { bytes: total },
                };
                self.bad_access(site, who, writes, object, detail as isize, bytes);
            }
            Action::WaveSize(mistake) if self.reporter.is_new((Kind::WaveSize, Severity::Warning, site, site)) => {
                session::report(&WrongWaveSize {
                    scene: launch.scene(),
                    actor: launch.actor(site, who),
                    mistake,
                    detail,
                });
            }
            Action::WrongLaneMask if self.reporter.is_new((Kind::LaneMask, Severity::Error, site, site)) => {
                session::report(&WrongLaneMask { scene: launch.scene(), actor: launch.actor(site, who), mask: detail });
            }
            // They are listed so that a new action cannot go unhandled.
            Action::WaveSize(_) | Action::WrongLaneMask => {}
            Action::Access(_) | Action::Barrier | Action::Return | Action::WaveSync => {}
        }
    }

    /// Reports one thread's access and says so, unless the site's cursor can be moved to it.
    pub(super) fn stray(&mut self, run: Run, base: Address) -> bool {
        let Err((object, start)) = self.seek(run.site, base, run.address, run.bytes) else { return false };
        let writes = matches!(run.class, Class::Write | Class::Update);
        self.bad_access(run.site, run.who, writes, object, run.address.wrapping_sub(start) as isize, Some(run.bytes));
        true
    }

    fn bad_access(&mut self, site: u32, who: u64, writes: bool, object: Object, offset: isize, bytes: Option<usize>) {
        let launch = self.reporter.launch;
        let is_freed = matches!(&object, Object::Memory(record) if !record.is_live_for(launch.record.stamp));
        if self.reporter.is_new((
            if is_freed { Kind::UseAfterFree } else { Kind::OutOfBounds },
            Severity::Error,
            site,
            site,
        )) {
            let (scene, actor) = (launch.scene(), launch.actor(site, who));
            session::report(&BadAccess { scene, actor, writes, object, is_freed, offset, bytes });
        }
    }

    /// The access goes to memory that is in no allocation. If the host passed its base, that is not private memory either.
    pub(super) fn note_foreign(&mut self, run: Run, base: Address) {
        let launch = self.reporter.launch;
        let key = (Kind::OutOfBounds, Severity::Warning, run.site, run.site);
        let is_ordinary = || memory::find(base).is_none() && is_mapped(base, 1);
        if launch.has_argument(base) && is_ordinary() && self.reporter.is_new(key) {
            let writes = matches!(run.class, Class::Write | Class::Update);
            session::report(&HostPointer { scene: launch.scene(), actor: launch.actor(run.site, run.who), writes });
        }
    }

    /// The kernel has been abandoned, for a bad address or for something else.
    pub fn abandon(&mut self, for_bad_address: bool) {
        self.reporter.release_warnings();
        self.report_unset_reads();
        if let Some((site, who, address)) = self.last_foreign.filter(|_| for_bad_address) {
            let class = self.reporter.launch.kernel.accesses[site as usize].class;
            self.bad_access(
                site,
                who,
                matches!(class, Class::Write | Class::Update),
                Object::Nothing,
                address as isize,
                None,
            );
        }
    }

    fn heap_origin(&self) -> Origin {
        Origin::Device(self.reporter.launch.kernel.place(self.heap_call.0))
    }

    /// Zero if there is no memory.
    pub fn malloc(&mut self, bytes: usize) -> Address {
        memory::heap::allocate(bytes, self.heap_origin()).unwrap_or(0)
    }

    pub fn free(&mut self, address: Address) {
        let (launch, (site, who)) = (self.reporter.launch, self.heap_call);
        if let Some(record) = memory::heap::free(address, self.heap_origin()) {
            self.cursors
                .iter_mut()
                .filter(|cursor| cursor.is_on(&record))
                .for_each(|cursor| *cursor = Cursor::default());
            launch.forget(&record);
        } else if self.reporter.is_new((Kind::UseAfterFree, Severity::Error, site, site)) {
            let place = launch.actor(site, who).place;
            session::report(&BadFree { scene: launch.scene(), place, address, memory: memory::find(address) });
        }
    }
}

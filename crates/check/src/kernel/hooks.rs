//! What a checked kernel calls. Each hook cuts a wave's lanes into runs that can be checked as one.

use rosehip_abi::check::{Acquire, Action, Class, Exchange, Form, Hook, MAX_ACCESS_BYTES, Scope};
use rosehip_device::Address;

use super::Watcher;
use super::access::Run;
use super::cursor::Target;
use super::order::{Signal, Words};

/// How much of a long copy is checked at once.
const COPY_STEP_BYTES: usize = 1024;

/// A hook's arguments.
#[derive(Clone, Copy)]
pub struct Call {
    /// The block's number, followed by that of the thread in lane 0.
    pub first: u64,
    pub form: Form,
    pub is_admitted: bool,
}

/// The hook that a site starts with.
pub fn first_for(action: &Action) -> Hook {
    match action {
        Action::Access(access) if access.members == 0 => copy,
        Action::Access(_) => general,
        Action::Barrier => barrier,
        _ => event,
    }
}

/// Takes any access but a copy or a fill.
///
/// # Safety
/// The caller is the kernel that a [`Watcher`] runs. It passes that watcher's exchange, filled in as [`Hook`] says for
/// this site, and calls the hook that the watcher has put in the site's slot.
#[inline(never)]
pub unsafe extern "C" fn general(exchange: *mut Exchange, site: u32, lanes: u64, first: u64, base: usize, form: Form) {
    // SAFETY: a kernel passes its watcher's exchange, filled in as the contract says.
    unsafe { Watcher::enter(exchange).access(site, lanes, first, base, form) }
}

/// # Safety
/// As for [`general`].
unsafe extern "C" fn barrier(exchange: *mut Exchange, site: u32, lanes: u64, first: u64, base: usize, form: Form) {
    // SAFETY: a kernel passes its watcher's exchange.
    unsafe {
        let Watcher { barriers, clock, .. } = &mut *exchange.cast();
        if clock.is_acquiring() || !barriers.try_join(site, clock.wave(first), lanes) {
            event(exchange, site, lanes, first, base, form);
        }
    }
}

/// # Safety
/// As for [`general`].
#[inline(never)]
unsafe extern "C" fn event(exchange: *mut Exchange, site: u32, lanes: u64, first: u64, _: usize, _: Form) {
    // SAFETY: a kernel passes its watcher's exchange.
    unsafe { Watcher::enter(exchange) }.event(site, lanes, first)
}

/// # Safety
/// As for [`general`].
unsafe extern "C" fn copy(exchange: *mut Exchange, site: u32, lanes: u64, first: u64, _: usize, _: Form) {
    // SAFETY: a kernel passes its watcher's exchange, filled in as the contract says.
    unsafe {
        let watcher = Watcher::enter(exchange);
        watcher.form = None;
        watcher.exchange.storing_lanes = lanes;
        each_lane(lanes).for_each(|lane| watcher.copy(site, first + lane as u64, lane));
    }
}

pub fn each_lane(mut lanes: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

impl Watcher<'_> {
    /// # Safety
    /// The exchange is filled in for this call.
    unsafe fn access(&mut self, site: u32, mut lanes: u64, first: u64, base: Address, form: Form) {
        let access = &self.reporter.launch.kernel.accesses[site as usize];
        let (class, bytes) = (access.class, usize::from(access.members) * usize::from(access.member_bytes));
        let call = Call { first, form, is_admitted: access.is_admitted };
        self.form = Some(form);
        if class != Class::Write {
            self.taints.clear_loaded(&mut self.exchange);
        }
        if let Some(scope) = access.fence {
            self.fence(first, scope);
        }
        let (row_length, stride) = (usize::from(form.row_length), form.stride as usize);
        let is_broadcast = row_length > 1 && stride == 0;
        let mut words = Words::default();
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % 64;
            let (row, within) = (lane >> row_length.trailing_zeros(), lane & (row_length - 1));
            let address = self.exchange.addresses[row].wrapping_add(within.wrapping_mul(stride));
            let base = if form.has_bases { self.exchange.bases[lane] } else { base };
            let active = (lanes >> lane).trailing_ones() as usize;
            let threads = if row_length == 1 {
                let follows = |&next: &usize| {
                    self.exchange.addresses[(lane + next) % 64] == address.wrapping_add(next * bytes)
                        && (!form.has_bases || self.exchange.bases[(lane + next) % 64] == base)
                };
                1 + (1..active).take_while(follows).count()
            } else if is_broadcast || stride == bytes {
                active.min(row_length - within)
            } else {
                1
            };
            lanes &= !(u64::MAX >> (64 - threads) << lane);
            let slot = if class != Class::Write && is_broadcast { lane - within } else { lane };
            let data = if call.is_admitted {
                std::ptr::null_mut()
            } else {
                self.exchange.values.as_mut_ptr().wrapping_add(slot * bytes)
            };
            let run = Run { site, class, who: call.first + lane as u64, threads, is_broadcast, address, bytes, data };
            words.insert(address, run.length());
            // SAFETY: the data lies in the exchange.
            unsafe {
                if class == Class::Write && is_broadcast && threads > 1 {
                    self.store_together(call, run, base);
                } else {
                    self.run(call, run, base);
                }
            }
        }
        if self.cursors[site as usize].form != form {
            let quick = self.quick_hook(site, form);
            let front = self.walking_hook(site, form).or(quick.and_then(|_| self.express_hook(site, form)));
            let cursor = &mut self.cursors[site as usize];
            (cursor.form, cursor.other_hook, self.hooks[site as usize]) =
                (form, quick, front.or(quick).unwrap_or(general));
        }
        if call.is_admitted && self.reporter.launch.kernel.acquires {
            let is_global = !matches!(self.cursors[site as usize].target, Target::Shared(_));
            if class == Class::Update {
                let signal = Signal { words, is_global, is_volatile: access.is_volatile };
                self.clock.release(&self.reporter.launch.hand_overs, call.first, signal);
            }
            if access.acquires != Acquire::Nothing {
                self.clock.begin_acquiring(call.first, access.acquires, words, is_global);
            }
        }
    }

    pub(super) fn fence(&mut self, who: u64, scope: Scope) {
        self.clock.fence(who, scope);
        self.has_fence |= scope == Scope::Device;
    }

    /// # Safety
    /// The run's data is valid.
    unsafe fn run(&mut self, call: Call, run: Run, base: Address) {
        let (site, length, lane) = (run.site, run.length(), (run.who - call.first) as usize);
        if !self.cursors[site as usize].admits(base, run.address, length) {
            if self.seek(site, base, run.address, length).is_err() {
                // SAFETY: as the caller promises.
                return unsafe { self.refuse(call, run, base) };
            }
            if matches!(self.cursors[site as usize].target, Target::Foreign) {
                self.note_foreign(run, base);
            }
        }
        // SAFETY: the cursor admits it.
        unsafe { self.perform(run) };
        let reads = matches!(run.class, Class::Read | Class::Poll);
        if (reads || call.is_admitted) && !self.is_set(site, run.address, length) {
            self.read_unset(call, run);
        }
        if !reads && call.form.computed != 0 {
            self.store_tainted(call, run);
        } else if !reads {
            self.mark_set(site, run.address, length);
        }
        if call.is_admitted {
            self.exchange.details[lane..lane + run.threads].fill(self.cursors[site as usize].distance as u64);
        }
    }

    /// Threads that store to one address do so in turn, each with its own value.
    ///
    /// # Safety
    /// The run's data is valid for each of them.
    #[cold]
    unsafe fn store_together(&mut self, call: Call, run: Run, base: Address) {
        // SAFETY: as the caller promises.
        unsafe {
            let mut values = std::slice::from_raw_parts(run.data, run.threads * run.bytes).chunks(run.bytes);
            let first = values.next();
            let agree = call.form.is_uniform || values.all(|value| Some(value) == first);
            let different = if agree { 2 } else { run.threads };
            for index in 0..different {
                self.run(call, Run { data: run.data.add(index * run.bytes), ..run.thread(index) }, base);
            }
        }
    }

    /// Some thread's access is bad. It reads zero, and writes nowhere.
    ///
    /// # Safety
    /// The run's data is valid.
    #[cold]
    unsafe fn refuse(&mut self, call: Call, run: Run, base: Address) {
        if run.threads > 1 {
            // SAFETY: as the caller promises.
            return (0..run.threads).for_each(|index| unsafe { self.run(call, run.thread(index), base) });
        }
        // A row's addresses count on from its first lane's, whose 32-bit index may be the only one that has wrapped.
        let unwrapped = run.address.wrapping_sub((call.form.stride as usize) << 32);
        let has_wrapped =
            call.form.row_length > 1 && unwrapped != run.address && self.wrapped_row == Some((run.site, call.first));
        if has_wrapped && !call.is_admitted && self.seek(run.site, base, unwrapped, run.bytes).is_ok() {
            // SAFETY: as the caller promises.
            return unsafe { self.run(call, Run { address: unwrapped, ..run }, base) };
        }
        self.wrapped_row = Some((run.site, call.first));
        self.stray(run, base);
        if !call.is_admitted && run.class != Class::Write {
            // SAFETY: as the caller promises.
            unsafe { run.data.write_bytes(0, run.bytes) };
        } else if call.is_admitted {
            self.nowhere = [0; MAX_ACCESS_BYTES / 16];
            let distance = (&raw mut self.nowhere as usize).wrapping_sub(run.address);
            self.exchange.details[(run.who - call.first) as usize] = distance as u64;
        }
    }

    /// # Safety
    /// The exchange is filled in for a copy.
    unsafe fn copy(&mut self, site: u32, who: u64, lane: usize) {
        let Exchange { addresses, bases, sources, source_bases, details, .. } = &self.exchange;
        let (length, is_fill) = (details[lane] as usize, !self.reporter.launch.kernel.accesses[site as usize].is_piece);
        let mut buffer = [if is_fill { sources[lane] as u8 } else { 0 }; COPY_STEP_BYTES];
        let data = buffer.as_mut_ptr();
        let write = Run {
            site,
            class: Class::Write,
            who,
            threads: 1,
            is_broadcast: false,
            address: addresses[lane],
            bytes: length,
            data,
        };
        let read = Run { site: site + 1, class: Class::Read, address: sources[lane], ..write };
        let sides = [(write, bases[lane]), (read, source_bases[lane])];
        let mut is_in_order = length > 0;
        for (run, base) in sides.into_iter().take(if length == 0 { 0 } else { 2 - usize::from(is_fill) }) {
            if !self.cursors[run.site as usize].admits(base, run.address, length) {
                is_in_order &= !self.stray(run, base);
            }
        }
        let steps = if is_in_order { length.div_ceil(COPY_STEP_BYTES) } else { 0 };
        let is_whole = self.reporter.launch.kernel.accesses[site as usize].is_whole;
        let is_all_unset = is_in_order && !is_fill && is_whole && self.is_all_unset(read);
        for step in 0..steps {
            // Ranges that overlap come out as `memmove` leaves them.
            let start = COPY_STEP_BYTES * if write.address > read.address { steps - 1 - step } else { step };
            let [read, write] = [read, write].map(|run| Run {
                address: run.address.wrapping_add(start),
                bytes: COPY_STEP_BYTES.min(length - start),
                ..run
            });
            // SAFETY: both cursors admit the whole, and the buffer holds a step.
            [read, write].into_iter().skip(is_fill.into()).for_each(|run| unsafe { self.perform(run) });
            if is_fill || self.is_set(read.site, read.address, read.bytes) {
                self.mark_set(site, write.address, write.bytes);
            } else {
                self.copy_unset(read, write, is_all_unset);
            }
        }
    }
}

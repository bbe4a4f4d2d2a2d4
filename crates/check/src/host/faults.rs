//! Sees the host's accesses to closed pages, and lets them go ahead.
//!
//! The handler opens the page for one instruction and closes it again, so each access is judged by its own bytes. It
//! takes locks and allocates, which is safe since neither the checker nor `malloc` touches the pages that it is for.

use std::ffi::{c_int, c_void};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{mem, ptr};

use corosensei::stack::DefaultStack;
use rosehip_device::Address;

use super::instruction::Interrupted;
use super::pages::{Cover, pages_around};
use super::watch::{Checker, HostAccess};
use super::{Bytes, checker, is_in_arena, settle};
use crate::finding::host::{BadRange, DeviceAccess};
use crate::{CallSite, memory, session};

/// A step costs two signals. When the allowance is spent, only the first access to each page is judged.
const FIRST_STEPS: usize = 100_000;
const STEPS_FOR_AN_OPERATION: usize = 4;
/// An access costs more if it must be kept, which takes a backtrace.
const COST_OF_KEEPING: usize = 8;
/// A thread that is seen this often at one address is polling it.
const POLLS: usize = 16;
const SMALL_STACK_BYTES: usize = 256 << 10;

static STEPS: AtomicUsize = AtomicUsize::new(FIRST_STEPS);

type Handler = unsafe extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

/// A handler that the program installs over ours gets another of ours on top, so each knows what it displaced.
const HANDLERS: [Handler; 6] = [handle::<0>, handle::<1>, handle::<2>, handle::<3>, handle::<4>, handle::<5>];
const SIGNALS: [c_int; 3] = [libc::SIGSEGV, libc::SIGTRAP, libc::SIGABRT];
static DISPLACED: [[OnceLock<libc::sigaction>; HANDLERS.len()]; SIGNALS.len()] =
    [const { [const { OnceLock::new() }; HANDLERS.len()] }; SIGNALS.len()];

/// Called, under the checker's lock, before any page is closed.
pub fn catch() {
    STEPS.fetch_add(STEPS_FOR_AN_OPERATION, Relaxed);
    for (signal, displaced) in SIGNALS.into_iter().zip(&DISPLACED) {
        // SAFETY: zeros are a valid action, and the handlers have the type that `SA_SIGINFO` asks for.
        unsafe {
            let mut present: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut present);
            let is_for_present = |slot: &OnceLock<_>| slot.get_or_init(|| present).sa_sigaction == present.sa_sigaction;
            if !HANDLERS.iter().any(|&handler| handler as usize == present.sa_sigaction)
                && let Some(index) = displaced.iter().position(is_for_present)
            {
                let sa_flags = present.sa_flags & !libc::SA_RESETHAND | libc::SA_SIGINFO | libc::SA_ONSTACK;
                let ours = libc::sigaction { sa_sigaction: HANDLERS[index] as usize, sa_flags, ..present };
                libc::sigaction(signal, &ours, ptr::null_mut());
            }
        }
    }
}

/// # Safety
/// The arguments are those that the system gives a handler with `SA_SIGINFO`.
unsafe extern "C" fn handle<const INDEX: usize>(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    const ACCESS_ERROR: c_int = 2;
    // SAFETY: the system passes valid pointers, and `errno` is this thread's own.
    unsafe {
        let (errno, address) = (*libc::__errno_location(), (*info).si_addr() as Address);
        let mut interrupted = Interrupted::new(context);
        let is_handled = match (signal, (*info).si_code) {
            (libc::SIGSEGV, ACCESS_ERROR) if super::system_calls::may_be_closed(address) => {
                with_room(&mut interrupted, |interrupted| on_fault(address, interrupted))
            }
            (libc::SIGTRAP, libc::TRAP_TRACE) if checker().watch.pages.release() => {
                interrupted.set_stepping(false);
                true
            }
            (libc::SIGABRT, _) => with_room(&mut interrupted, |_| {
                judge_what_is_left();
                false
            }),
            _ => false,
        };
        *libc::__errno_location() = errno;
        let displaced = SIGNALS.iter().zip(&DISPLACED).find(|(own, _)| **own == signal);
        if !is_handled && let Some(displaced) = displaced.and_then(|(_, actions)| actions[INDEX].get()) {
            rosehip_device::pass_signal_on(displaced, signal, info, context);
        }
    }
}

/// An assertion may have failed because of the very race whose other side is still running. But `abort` may also have been
/// called with a lock held, so an alarm ends any wait for that.
fn judge_what_is_left() {
    const SECONDS: u32 = 5;
    // SAFETY: the process is about to end, and has no more use for its own alarm.
    unsafe {
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
        libc::alarm(SECONDS);
        drop(settle());
        libc::alarm(0);
    }
}

/// The program's own stack for signals may be tiny.
fn with_room(interrupted: &mut Interrupted, run: impl FnOnce(&mut Interrupted) -> bool) -> bool {
    match interrupted.signal_stack_bytes().filter(|&bytes| bytes < SMALL_STACK_BYTES) {
        Some(_) => {
            DefaultStack::new(SMALL_STACK_BYTES).is_ok_and(|stack| corosensei::on_stack(stack, || run(interrupted)))
        }
        None => run(interrupted),
    }
}

fn on_fault(address: Address, interrupted: &mut Interrupted) -> bool {
    let Some(writes) = interrupted.writes(address) else { return false };
    let page = pages_around(&(address..address + 1));
    // An operand that runs into this page from the one before faults at the page's start.
    let may_start_earlier = address == page.start && memory::find(address).is_none_or(|found| found.address != address);
    let bytes = address..address + if may_start_earlier { 1 } else { interrupted.operand_bytes() };
    let site = || CallSite::of_fault(interrupted.instruction());
    let is_watched = checker().watch.pages.find(address).is_some();
    let (mut state, cost) = if is_watched {
        let mut state = settle();
        let is_kept = state.judge_host(bytes, writes, site);
        if refit(&mut state, address) {
            return true;
        }
        (state, if is_kept { COST_OF_KEEPING } else { 1 })
    } else if is_in_arena(address) && report_forbidden(HostAccess { bytes, writes, site: site() }, None) {
        (checker(), COST_OF_KEEPING)
    } else {
        return false;
    };
    let can_step = !is_polling(address) && interrupted.can_step();
    if can_step
        && STEPS.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(cost)).is_ok()
        && state.watch.pages.hold(page.clone())
    {
        interrupted.set_stepping(true);
        return true;
    }
    state.read_flags(&page);
    state.watch.pages.give_up(&page)
}

/// Opens the pages that were closed only on suspicion, and says whether there may have been any.
pub(super) fn refit(state: &mut Checker, address: Address) -> bool {
    let is_running = state.order.is_running();
    let is_loose = |cover| matches!(cover, Cover::Closed(_) | Cover::Loose { is_stale: true });
    let found = state.watch.pages.find(address).filter(|watched| !is_running && is_loose(watched.cover));
    found.map(|watched| watched.pages.start).inspect(|&start| state.fit(start)).is_some()
}

fn is_polling(address: Address) -> bool {
    static LAST: [AtomicUsize; 2] = [const { AtomicUsize::new(0) }; 2];
    let [last_address, repeats] = &LAST;
    if last_address.swap(address, Relaxed) != address {
        repeats.store(0, Relaxed);
    }
    repeats.fetch_add(1, Relaxed) % POLLS == POLLS - 1
}

/// For memory that is never open to the host. Says whether it is such.
pub(super) fn report_forbidden(access: HostAccess, call: Option<&'static str>) -> bool {
    let Bytes { start, .. } = access.bytes;
    let Some(memory) = memory::find(start) else { return false };
    if memory.freed().is_some() || !memory.range().contains(&start) {
        session::report(&BadRange { access: &access, call, memory: &memory, is_freed: memory.freed().is_some() });
    } else {
        session::report(&DeviceAccess { access: &access, memory: &memory });
    }
    true
}

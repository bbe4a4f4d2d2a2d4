//! The host's side of the checker: races between streams, the host's own accesses, bad copies and leaks.
//!
//! The runtime wraps each stream's queue in a [`CheckedQueue`], and says when memory comes and goes.

mod clock;
mod exchange;
mod faults;
mod history;
mod instruction;
mod order;
mod pages;
mod queue;
mod refusal;
mod system_calls;
mod task;
mod watch;
mod work;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, Once};
use std::time::Duration;

use rosehip_device::process::PerProcess;
use rosehip_device::{Address, Unpoisoned};
use rosehip_observe::poll_for;

pub use self::queue::{CheckedQueue, as_node, on_word};
pub use self::refusal::{call_begins, call_failed, check_range};
use self::watch::Checker;
pub(crate) use self::watch::HostAccess;
pub(crate) use self::work::{Access, Action, Bytes, Request};
use crate::finding::host::{Leak, SecondFree};
use crate::memory::{self, Kind, Origin};
use crate::{CallSite, session};

/// How long the host waits for one operation to show what it touches. It may be waiting for the host.
const PATIENCE: Duration = Duration::from_millis(100);

fn checker() -> MutexGuard<'static, Checker> {
    static CHECKER: PerProcess<Mutex<Checker>> = PerProcess::new(Mutex::default);
    CHECKER.get().lock().unpoisoned()
}

fn is_in_arena(address: Address) -> bool {
    memory::open_view(address) != address
}

/// Lets the work that has been submitted finish, as far as it will. The host learns nothing from it.
fn settle() -> MutexGuard<'static, Checker> {
    let now = checker().order.tick();
    let next = || {
        let mut state = checker();
        state.replay();
        (state.order.next_to_await().filter(|&submitted| submitted < now), state)
    };
    loop {
        let (awaited, state) = next();
        let Some(awaited) = awaited else { return state };
        drop(state);
        if !poll_for(PATIENCE, || next().0 != Some(awaited)) {
            checker().order.give_up_on(awaited);
        }
    }
}

/// Whose an allocation is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Memory {
    Device,
    /// Device memory that the program reaches only through handles and copies.
    Array,
    Pinned,
    Managed,
    /// It has whole pages to itself, and nobody frees it.
    ManagedVariable,
    Registered,
}

pub fn allocated(address: Address, bytes: usize, what: Memory) {
    let is_lent = !is_in_arena(address);
    let kind = match what {
        _ if is_lent => Kind::Lent,
        Memory::Device => Kind::Device,
        Memory::Array => Kind::Internal,
        Memory::Pinned | Memory::Registered => Kind::Pinned,
        Memory::Managed | Memory::ManagedVariable => Kind::Managed,
    };
    let origin = if what == Memory::ManagedVariable { Origin::Unknown } else { Origin::Host(CallSite::here()) };
    let range = memory::allocated(address, bytes, kind, origin).range();
    let pages = match what {
        Memory::Device | Memory::Array => 0..0,
        // A fault on its neighbours could come from within `malloc`, which the handler needs.
        Memory::Registered => Some(pages::pages_within(&range)).filter(is_writable).unwrap_or(0..0),
        _ => pages::pages_around(&range),
    };
    let mut state = checker();
    faults::catch();
    if !pages.is_empty() {
        system_calls::expect(&pages, is_lent);
        state.watch.pages.watch(pages, is_lent);
    }
    drop(state);
    system_calls::intercept();
    open_pages_at_forks();
}

fn is_writable(pages: &Bytes) -> bool {
    // SAFETY: this only brings the pages in, as pinning them would.
    !pages.is_empty() && unsafe { libc::madvise(pages.start as _, pages.len(), libc::MADV_POPULATE_WRITE) } == 0
}

pub fn freed(address: Address) {
    if let Some(record) = memory::freed(address, Origin::Host(CallSite::here())) {
        checker().watch.pages.unwatch(&record.range());
    }
}

/// The runtime has refused to free this.
pub fn refused_free(address: Address) {
    if let Some(memory) = memory::find(address).filter(|found| found.address == address && found.freed().is_some()) {
        session::report(&SecondFree { memory: &memory, site: CallSite::here() });
    }
}

/// The process is about to end. `is_held` says whether the program still has to free an allocation.
pub fn finish(is_held: impl Fn(Address) -> bool) {
    let mut state = settle();
    state.watch.pages.open_all();
    drop(state);
    let (mut leaks, mut by_place) = (Vec::<Leak>::new(), HashMap::new());
    for memory in memory::live().into_iter().filter(|memory| memory.kind != Kind::Lent && is_held(memory.address)) {
        let key = match &memory.allocated {
            Origin::Unknown => continue,
            Origin::Host(site) => (Some(site.clone()), None),
            Origin::Device(place) => (None, Some(place.clone())),
        };
        let index = *by_place.entry(key).or_insert(leaks.len());
        leaks.extend((index == leaks.len()).then(|| Leak { first: memory.clone(), allocations: 0, bytes: 0 }));
        leaks[index].allocations += 1;
        leaks[index].bytes += memory.bytes;
    }
    leaks.iter().for_each(|leak| session::report(leak));
}

fn open_pages_at_forks() {
    extern "C" fn before() {
        let pages = &mut checker().watch.pages;
        pages.forks += 1;
        pages.open_all();
    }
    extern "C" fn in_parent() {
        checker().watch.pages.forks -= 1;
    }
    static WATCHING: Once = Once::new();
    // SAFETY: the handlers stay loaded, since the library is never unloaded.
    WATCHING.call_once(|| _ = unsafe { libc::pthread_atfork(Some(before), Some(in_parent), None) });
}

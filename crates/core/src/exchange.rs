//! The runtime's end of [`rosehip_abi::interface::exchange`].

use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;

use rosehip_abi::interface::Owned;
use rosehip_abi::interface::exchange::{self as interface, Assistant, RunUnits};
use rosehip_abi::task::Operand;
use rosehip_device::{Command, Observer, Queue, Task, TaskBody};

use crate::graph::Operation;
use crate::memory::copy_aside;
use crate::{Event, Result, Stream};

pub struct Exchange {
    pub(crate) name: &'static str,
    operands: Vec<Operand>,
    state: Owned,
    turns: Arc<Event>,
    run: unsafe extern "C" fn(*const c_void, &Assistant) -> bool,
    is_failure_known: unsafe extern "C" fn(*const c_void) -> bool,
}

impl Exchange {
    /// # Safety
    /// The state is the given one's, and the operands stay valid for as long as the exchange may run.
    pub unsafe fn new(given: &interface::Exchange, state: Owned, turns: Arc<Event>) -> Arc<Self> {
        let interface::Exchange { run, is_failure_known, .. } = *given;
        let operands = given.operands.get().into();
        Arc::new(Self { name: given.name.get(), operands, state, turns, run, is_failure_known })
    }

    pub(crate) fn is_failure_known(&self) -> bool {
        // SAFETY: the library gave the function to be called with this state.
        unsafe { (self.is_failure_known)(self.state.object()) }
    }

    /// Returns false if it fails.
    fn perform(&self, helpers: &Helpers) -> bool {
        let assistant = Assistant {
            object: std::ptr::from_ref(helpers).cast(),
            may_use_operands: helpers.observer.permits_operands() && helpers.queue.is_idle().is_ok(),
            ticket: helpers.observer.ticket(),
            follow,
            share,
            copy,
        };
        // SAFETY: as above, and the helpers outlive the call.
        unsafe { (self.run)(self.state.object(), &assistant) }
    }
}

impl Stream {
    /// The waits that a user can ask for around each kernel are left out, since this thread may have yet to submit the
    /// exchange's partners.
    pub fn submit_exchange(&self, exchange: Arc<Exchange>) -> Result<()> {
        if self.captures()? { self.capture(Operation::Exchange(exchange)) } else { self.run_exchange(&exchange) }
    }

    pub(crate) fn run_exchange(&self, exchange: &Arc<Exchange>) -> Result<()> {
        let queue = self.side_queue()?;
        let device = self.device();
        let identity = self.identity();
        let kept = exchange.clone();
        let body = move |observer: &dyn Observer| {
            let has_workers = device.properties().workers.is_some();
            if !kept.perform(&Helpers { name: kept.name, queue: &*queue, has_workers, observer }) {
                identity.fail_next_wait(kept.clone());
            }
        };
        let operands = exchange.operands.clone();
        let task = Task { name: exchange.name, operands, body: TaskBody::Exchange(Box::new(body)) };
        exchange.turns.take_turn(self, || self.run_task(Arc::new(task)))
    }
}

/// What is behind an [`Assistant`].
struct Helpers<'a> {
    name: &'static str,
    queue: &'a dyn Queue,
    has_workers: bool,
    observer: &'a dyn Observer,
}

unsafe extern "C" fn follow(helpers: *const c_void, ticket: u64) {
    // SAFETY: the library passes its assistant's object.
    unsafe { &*helpers.cast::<Helpers>() }.observer.follow(ticket);
}

unsafe extern "C" fn share(helpers: *const c_void, units: u64, run: RunUnits, data: *const c_void) -> bool {
    // SAFETY: as above.
    let Helpers { name, queue, has_workers, .. } = *unsafe { &*helpers.cast::<Helpers>() };
    let data = data as usize;
    // SAFETY: the library keeps the data until this function returns, and no unit runs later than that.
    let run = move |units: Range<u64>| unsafe { run(data as *const c_void, units.start, units.end) };
    if !has_workers {
        return run(0..units);
    }
    let task = Task { name, operands: Vec::new(), body: TaskBody::Host { units, run: Box::new(run) } };
    // SAFETY: the units use the exchange's operands.
    let submitted = unsafe { queue.submit(Command::Task(Arc::new(task))) };
    submitted.and_then(|()| queue.synchronize()).is_ok()
}

unsafe extern "C" fn copy(helpers: *const c_void, to: usize, from: usize, bytes: usize) -> bool {
    // SAFETY: as above, and the library vouches for both ranges.
    unsafe { copy_aside((*helpers.cast::<Helpers>()).queue, to, from, bytes) }.is_ok()
}

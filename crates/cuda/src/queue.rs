//! A queue is a driver stream, with a backlog on the host for what the GPU cannot wait for.
//!
//! Streams share a few hardware channels, and loading code or freeing memory waits for all of them. So a stream that
//! waited on the GPU for a callback would hold up unrelated work, perhaps the very work that lets the callback return.
//! Instead a callback, or a wait for anything but a recorded event, starts a backlog: a thread takes it in order, and
//! commands go straight to the driver again once it is empty.

use std::any::Any;
use std::collections::VecDeque;
use std::ffi::c_uint;
use std::sync::Arc;

use rosehip_device::{Command, Error, LentBody, LentTask, Marker, Priority, Queue, Result, Task, TaskBody, Unpoisoned};

use crate::batch::Graph;
use crate::context::Context;
use crate::driver::Handle;
use crate::kernel::Function;
use crate::marker::{Event, EventKind, EventMarker, Reached};
use crate::status::Status;
use crate::system::{Condvar, MAX_BACKLOG, Mutex, MutexGuard, OnceLock};
use crate::transfer;

/// The runtime states all order between streams itself.
pub const NON_BLOCKING: c_uint = 1;
const LEAST_URGENT: Priority = 2;

pub struct GpuQueue(Arc<Stream>);

struct Stream {
    context: Arc<Context>,
    handle: Handle,
    state: Mutex<State>,
    /// The backlog has room, or a direct call has returned.
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Present while a thread works through it.
    backlog: Option<VecDeque<Deferred>>,
    /// Threads that are giving the driver work, from before the backlog began.
    direct_calls: usize,
    /// How often the driver has been given work, and how much of that is known to be done.
    issued: u64,
    finished: u64,
    /// A command of the backlog failed, and `synchronize` has not yet said so.
    failure: Option<Error>,
}

impl State {
    fn backlog_length(&self) -> usize {
        self.backlog.as_ref().map_or(0, VecDeque::len)
    }

    /// The work of a call that has not returned may already be running.
    fn is_driver_known_idle(&self) -> bool {
        self.finished == self.issued && self.direct_calls == 0
    }

    fn is_known_idle(&self) -> bool {
        self.backlog.is_none() && self.is_driver_known_idle() && self.failure.is_none()
    }
}

enum Deferred {
    /// A launch's arguments are kept beside it.
    Command(Command<'static>, Vec<u8>),
    Record(Arc<EventMarker>),
    Graph(Arc<Graph>),
}

impl From<Command<'_>> for Deferred {
    fn from(command: Command<'_>) -> Self {
        let owned = match command {
            Command::Launch { code, shape, arguments, grid_state } => {
                return Self::Command(Command::Launch { code, shape, arguments: &[], grid_state }, arguments.to_vec());
            }
            Command::Copy { to, from, row_bytes, rows } => Command::Copy { to, from, row_bytes, rows },
            Command::Fill { to, pattern, row_bytes, rows } => Command::Fill { to, pattern, row_bytes, rows },
            Command::Prefetch { address, bytes, to_host } => Command::Prefetch { address, bytes, to_host },
            Command::Task(task) => Command::Task(task),
            Command::Wait(marker) => Command::Wait(marker),
            Command::Call(function) => Command::Call(function),
        };
        Self::Command(owned, Vec::new())
    }
}

fn as_event(marker: &dyn Marker) -> Option<&EventMarker> {
    (marker as &dyn Any).downcast_ref()
}

/// Gives a launch, a transfer or a task to the driver. Returns false, and does nothing, for a launch whose code cannot be
/// loaded because the context is held.
///
/// # Safety
/// As [`Queue::submit`], and the stream is alive.
pub unsafe fn issue(context: &Arc<Context>, stream: Handle, command: &Command<'_>) -> Result<bool> {
    // SAFETY: the caller vouches for the memory.
    unsafe {
        match *command {
            Command::Launch { ref code, shape, arguments, grid_state } => {
                let function = Function::of(&**code)?;
                let Some(handle) = function.handle_in(context, arguments)? else { return Ok(false) };
                function.launch(context, handle, stream, &shape, arguments, grid_state)
            }
            Command::Copy { to, from, row_bytes, rows } => transfer::copy(context, stream, to, from, row_bytes, rows),
            Command::Fill { to, pattern, row_bytes, rows } => {
                transfer::fill(context, stream, to, pattern, row_bytes, rows)
            }
            Command::Prefetch { address, bytes, to_host } => {
                transfer::prefetch(context, stream, address, bytes, to_host)
            }
            Command::Task(ref task) => issue_task(context, stream, task.lend()),
            Command::Wait(_) | Command::Call(_) => Err(Error::Unsupported("the command needs the host".into())),
        }
    }
    .map(|()| true)
}

fn issue_task(context: &Context, stream: Handle, task: LentTask) -> Result<()> {
    let mut has_succeeded = false;
    context.call(|_| {
        has_succeeded = matches!(task.body, LentBody::Cuda(issue) if issue(stream.0));
        Status::SUCCESS
    })?;
    task.outcome(has_succeeded)
}

fn runs_on_host(task: &Task) -> bool {
    matches!(task.body, TaskBody::Host { .. })
}

impl GpuQueue {
    pub fn handle(&self) -> Handle {
        self.0.handle
    }

    /// # Safety
    /// As [`Queue::submit`].
    pub unsafe fn submit_graph(&self, graph: &Arc<Graph>) -> Result<()> {
        let state = self.0.lock()?;
        if state.backlog.is_some() {
            return self.0.defer(state, Deferred::Graph(graph.clone()));
        }
        // SAFETY: the caller vouches for the graph's memory.
        self.0.call_directly(state, || unsafe { graph.launch(self.0.handle) })
    }

    pub fn new(context: &Arc<Context>, priority: Priority) -> Result<Self> {
        let (mut least, mut greatest) = (0, 0);
        // SAFETY: the pointers are to locals.
        context.call(|driver| unsafe { (driver.priority_range)(&raw mut least, &raw mut greatest) })?;
        // The driver's default is its lowest level, but HIP has two levels below its default.
        let level = (least + priority - LEAST_URGENT).max(greatest);
        // SAFETY: the pointer is to a local.
        let handle = context.fetch(|driver, handle| unsafe { (driver.create_stream)(handle, NON_BLOCKING, level) })?;
        Ok(Self(Arc::new(Stream {
            context: context.clone(),
            handle,
            state: Mutex::default(),
            changed: Condvar::new(),
        })))
    }
}

impl Queue for GpuQueue {
    unsafe fn submit(&self, command: Command<'_>) -> Result<()> {
        let command = match command {
            Command::Task(task) if task.is_exchange() => Command::Call(Box::new(move || task.run_exchange())),
            other => other,
        };
        let needs_host = match &command {
            Command::Call(_) => true,
            Command::Task(task) => runs_on_host(task),
            Command::Wait(marker) => match as_event(&**marker) {
                Some(marker) => marker.recorded.get().is_none(),
                None if marker.is_reached() == Ok(false) => true,
                None => return Ok(()),
            },
            _ => false,
        };
        let state = self.0.lock()?;
        if needs_host || state.backlog.is_some() {
            return self.0.defer(state, command.into());
        }
        // SAFETY: the caller vouches for the command's memory.
        unsafe {
            if matches!(command, Command::Wait(_)) {
                return self.0.call_directly(state, || self.0.execute(command));
            }
            let is_issued = self.0.call_directly(state, || issue(&self.0.context, self.0.handle, &command))?;
            if is_issued { Ok(()) } else { self.0.defer(self.0.lock()?, command.into()) }
        }
    }

    unsafe fn run_at_once(&self, task: LentTask<'_>) -> Result<bool> {
        let state = self.0.lock()?;
        if state.backlog.is_some() || !matches!(task.body, LentBody::Cuda(_)) {
            return Ok(false);
        }
        self.0.call_directly(state, || issue_task(&self.0.context, self.0.handle, task)).map(|()| true)
    }

    fn mark(&self, timed: bool) -> Result<Arc<dyn Marker>> {
        if self.0.lock()?.is_known_idle() && !timed {
            return Ok(Arc::new(Reached));
        }
        let event = Event::new(&self.0.context, if timed { EventKind::Timed } else { EventKind::Untimed })?;
        let marker = Arc::new(EventMarker { event: Arc::new(event), recorded: OnceLock::new() });
        let state = self.0.lock()?;
        if state.backlog.is_some() {
            self.0.defer(state, Deferred::Record(marker.clone()))?;
        } else {
            let outcome = state.failure.clone().map_or(Ok(()), Err);
            self.0.call_directly(state, || marker.event.record(self.0.handle))?;
            let _ = marker.recorded.set(outcome);
        }
        Ok(marker)
    }

    fn is_idle(&self) -> Result<bool> {
        let Stream { context, handle, .. } = &*self.0;
        let state = self.0.lock()?;
        if let Some(failure) = &state.failure {
            return Err(failure.clone());
        }
        if state.backlog.is_some() {
            return Ok(false);
        }
        // SAFETY: the stream is alive.
        self.0.observe(state, || context.query(|driver| unsafe { (driver.query_stream)(*handle) }))
    }

    fn synchronize(&self) -> Result<()> {
        let Stream { context, handle, .. } = &*self.0;
        let mut state = self.0.lock()?;
        if state.backlog.is_some() {
            drop(state);
            let outcome = self.mark(false)?.wait();
            return self.0.state().failure.take().map_or(outcome, Err);
        }
        let failure = state.failure.take();
        // SAFETY: the stream is alive.
        let wait = || context.query(|driver| unsafe { (driver.synchronize_stream)(*handle) });
        self.0.observe(state, wait)?;
        failure.map_or(Ok(()), Err)
    }
}

impl Stream {
    #[inline]
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unpoisoned()
    }

    #[inline]
    fn lock(&self) -> Result<MutexGuard<'_, State>> {
        self.context.ensure_usable().map(|()| self.state())
    }

    /// The driver may block, as in a copy of pageable memory, so the lock is not held meanwhile.
    fn call_directly<T>(&self, mut state: MutexGuard<'_, State>, call: impl FnOnce() -> Result<T>) -> Result<T> {
        state.direct_calls += 1;
        drop(state);
        let outcome = call();
        let mut state = self.state();
        state.direct_calls -= 1;
        state.issued += 1;
        if state.backlog.is_some() {
            self.changed.notify_all();
        }
        outcome
    }

    /// Asks the driver whether its work is done, unless that is known, and remembers a yes.
    fn observe(&self, state: MutexGuard<'_, State>, is_done: impl FnOnce() -> Result<bool>) -> Result<bool> {
        let issued = state.issued;
        if state.is_driver_known_idle() {
            return Ok(true);
        }
        drop(state);
        let is_done = is_done()?;
        if is_done {
            let mut state = self.state();
            state.finished = state.finished.max(issued);
        }
        Ok(is_done)
    }

    fn defer(self: &Arc<Self>, mut state: MutexGuard<'_, State>, deferred: Deferred) -> Result<()> {
        state = self.changed.wait_while(state, |state| state.backlog_length() >= MAX_BACKLOG).unpoisoned();
        if state.backlog.is_none() {
            let stream = self.clone();
            self.context.backlogs.start(move || stream.work_through_backlog())?;
        }
        state.backlog.get_or_insert_default().push_back(deferred);
        Ok(())
    }

    fn work_through_backlog(&self) {
        let mut state = self.changed.wait_while(self.state(), |state| state.direct_calls > 0).unpoisoned();
        while let Some(deferred) = state.backlog.as_mut().and_then(VecDeque::pop_front) {
            if state.backlog_length() == MAX_BACKLOG / 2 {
                self.changed.notify_all();
            }
            drop(state);
            let is_driver_work = !matches!(deferred, Deferred::Command(Command::Call(_), _));
            let (outcome, marker) = match deferred {
                Deferred::Record(marker) => (marker.event.record(self.handle), Some(marker)),
                // SAFETY: whoever submitted the graph vouched for its memory.
                Deferred::Graph(graph) => (unsafe { graph.launch(self.handle) }, None),
                Deferred::Command(command, kept) => {
                    let command = match command {
                        Command::Launch { code, shape, grid_state, .. } => {
                            Command::Launch { code, shape, arguments: &kept, grid_state }
                        }
                        other => other,
                    };
                    // SAFETY: whoever submitted the command vouched for its memory.
                    (unsafe { self.execute(command) }, None)
                }
            };
            state = self.state();
            state.issued += u64::from(is_driver_work);
            state.failure = state.failure.take().or(outcome.err());
            // Under the lock, so that whoever sees the last marker reached also finds the backlog gone.
            if let Some(marker) = marker {
                let _ = marker.recorded.set(state.failure.clone().map_or(Ok(()), Err));
            }
        }
        state.backlog = None;
    }

    /// Gives a command to the driver, or does it here if the driver cannot.
    ///
    /// # Safety
    /// As [`Queue::submit`].
    unsafe fn execute(&self, command: Command<'_>) -> Result<()> {
        let (context, stream) = (&self.context, self.handle);
        match command {
            Command::Wait(marker) => match as_event(&*marker) {
                Some(marker) => {
                    // The driver never saw a command that failed before the marker, so only this can pass it on.
                    let recorded = marker.recorded.wait().clone();
                    marker.hold_back(context, stream).and(recorded)
                }
                None => {
                    // A fault is for the marker's own device to report.
                    let _ = marker.wait();
                    Ok(())
                }
            },
            Command::Call(function) => {
                let outcome = self.observe(self.state(), || self.sleep_until_done().map(|()| true));
                function();
                outcome.map(drop)
            }
            Command::Task(task) if runs_on_host(&task) => {
                self.observe(self.state(), || self.sleep_until_done().map(|()| true))?;
                task.run_on_host(0..task.units())
            }
            // SAFETY: the caller vouches for the memory.
            work => unsafe { if issue(context, stream, &work)? { Ok(()) } else { self.launch_elsewhere(&work) } },
        }
    }

    /// Runs a launch that could not be issued, in whichever context can load its code. A spare context is given only work
    /// that can start at once, so that nothing but its own kernels can hold it.
    ///
    /// # Safety
    /// As [`Queue::submit`].
    unsafe fn launch_elsewhere(&self, command: &Command<'_>) -> Result<()> {
        let Command::Launch { code, shape, arguments, grid_state } = command else { return Ok(()) };
        self.observe(self.state(), || self.sleep_until_done().map(|()| true))?;
        let function = Function::of(&**code)?;
        let (context, handle) = function.handle_anywhere(&self.context, arguments)?;
        let aside = GpuQueue::new(&context, 0)?;
        // SAFETY: the caller vouches for the memory.
        unsafe { function.launch(&context, handle, aside.handle(), shape, arguments, *grid_state) }?;
        aside.0.sleep_until_done()
    }

    fn sleep_until_done(&self) -> Result<()> {
        let event = Event::new(&self.context, EventKind::Sleeping)?;
        event.record(self.handle)?;
        event.synchronize()
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: we own the stream. The driver lets its work finish.
        let _ = self.context.call(|driver| unsafe { (driver.destroy_stream)(self.handle) });
    }
}

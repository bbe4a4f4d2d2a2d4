//! The layer that puts a stream's commands on record.

use std::any::Any;
use std::cell::Cell;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rosehip_device::{Address, Command, Marker, Queue, Result, Unpoisoned};
use rosehip_observe::{StreamLabel, call};

use super::exchange::ExchangeRecord;
use super::order::{Awaited, Point, Running, Step, Witness};
use super::task::TaskRecord;
use super::work::{Access, Action, Bytes, Effects, Request};
use super::{check_range, checker, faults, settle};
use crate::kernel::{LaunchRecord, Use};
use crate::{CallSite, memory};

/// What the commands that a thread is submitting stand for, where they do not show it.
#[derive(Clone, Copy, Default)]
struct Purpose {
    /// It outlives the purpose.
    node: Option<*const CallSite>,
    word: Option<(Address, usize)>,
}

thread_local! {
    static PURPOSE: Cell<Purpose> = const { Cell::new(Purpose { node: None, word: None }) };
}

fn with_purpose<T>(purpose: Purpose, submit: impl FnOnce() -> T) -> T {
    struct Restore(Purpose);
    impl Drop for Restore {
        fn drop(&mut self) {
            PURPOSE.set(self.0);
        }
    }
    let _restore = Restore(PURPOSE.replace(purpose));
    submit()
}

/// The commands are those of a graph's node, which was made there.
pub fn as_node<T>(made_at: &CallSite, submit: impl FnOnce() -> T) -> T {
    with_purpose(Purpose { node: Some(made_at), ..PURPOSE.get() }, submit)
}

/// A copy signals through this word, and a call waits for it.
pub fn on_word<T>(address: Address, bytes: usize, submit: impl FnOnce() -> T) -> T {
    with_purpose(Purpose { word: Some((address, bytes)), ..PURPOSE.get() }, submit)
}

pub struct CheckedQueue {
    inner: Arc<dyn Queue>,
    label: StreamLabel,
    /// Held while submitting, so that the record has the queue's order.
    turn: Mutex<()>,
    commands: AtomicU64,
    /// How many of the commands the host has waited for.
    awaited: AtomicU64,
}

struct CheckedMarker {
    inner: Arc<dyn Marker>,
    point: Point,
}

impl CheckedQueue {
    pub fn new(inner: Arc<dyn Queue>, label: StreamLabel) -> Self {
        Self { inner, label, turn: Mutex::default(), commands: 0.into(), awaited: 0.into() }
    }

    /// A pool gives out or takes back an allocation at this place in the stream.
    pub fn note_pool_use(&self, address: Address, is_free: bool) -> Result<()> {
        let request = self.request(if is_free { Action::Free } else { Action::Allocate });
        let effects = memory::find(address).iter().map(Access::of_all).collect();
        let _turn = self.turn.lock().unpoisoned();
        self.commands.fetch_add(1, SeqCst);
        let running = Running { request, effects, witness: None, done: self.inner.mark(false)?, is_overdue: false };
        self.push(Step::Work(running.into()));
        Ok(())
    }

    fn request(&self, action: Action) -> Request {
        // SAFETY: `as_node` borrows the site for as long as the purpose lasts.
        let node = PURPOSE.get().node.map(|site| unsafe { (*site).clone() });
        let (graph_launch, site) = (node.is_some().then(CallSite::here), node.unwrap_or_else(CallSite::here));
        Request {
            action,
            stream: self.label,
            call: call::name().filter(|_| graph_launch.is_none()),
            site,
            graph_launch,
        }
    }

    fn push(&self, step: Step) {
        let mut checker = checker();
        checker.order.push(self.label.id, step);
        checker.replay();
    }

    fn new_point(&self) -> Point {
        let point = Point::default();
        self.push(Step::Mark(point.clone()));
        point
    }

    /// # Safety
    /// As for [`Queue::submit`].
    unsafe fn submit_work(&self, mut command: Command<'_>, action: Action, effects: Effects) -> Result<()> {
        let request = self.request(action);
        let mut exchange = None;
        let witness = match &mut command {
            Command::Launch { .. } => Some(Witness::Launch(LaunchRecord::new(request.site.clone()))),
            Command::Task(task) => {
                let record = TaskRecord::new(task.clone(), request.site.clone());
                *task = if task.is_exchange() {
                    let (partners, _) = exchange.insert((ExchangeRecord::new(self.label.id), record.clone()));
                    record.checked_exchange(partners.clone())
                } else {
                    record.checked_task()
                };
                Some(Witness::Task(record))
            }
            _ => None,
        };
        let uses_lent_memory = prepare_pages(self.label.id, &command, &effects);
        let turn = self.turn.lock().unpoisoned();
        self.commands.fetch_add(1, SeqCst);
        if let Some((partners, _)) = &exchange {
            self.push(Step::Begin(partners.beginning.clone()));
        }
        // SAFETY: as the caller promises.
        let submit = || unsafe { self.inner.submit(command) };
        let submitted = match &witness {
            Some(Witness::Launch(launch)) => launch.submitting(submit),
            _ => submit(),
        };
        let done = submitted.and_then(|()| self.inner.mark(false));
        let mut state = checker();
        state.order.end_submitting(self.label.id);
        let running = Running { request, effects, witness, done: done?, is_overdue: false };
        if let Some((partners, record)) = exchange {
            state.order.push(self.label.id, Step::Work(running.only_reads(record).into()));
            state.order.push(self.label.id, Step::Meet(partners));
        }
        state.order.push(self.label.id, Step::Work(running.into()));
        state.replay();
        drop((state, turn));
        if uses_lent_memory {
            let mut state = settle();
            if state.order.is_idle() {
                state.watch.pages.lent().into_iter().for_each(|start| state.fit(start));
            }
        }
        Ok(())
    }

    /// A callback may tell any thread that it has been reached, and may wait for any.
    fn submit_gate(&self, awaits: Awaited, function: Box<dyn FnOnce() + Send>) -> Result<()> {
        let start = matches!(awaits, Awaited::Host).then(|| self.new_point());
        let opener = Opener(Arc::default());
        self.push(Step::Gate { opened: opener.0.clone(), awaits });
        let call = move || {
            if let Some(start) = start {
                hesitate();
                learn(&start);
            }
            function();
            drop(opener);
        };
        // SAFETY: a call names no memory.
        unsafe { self.inner.submit(Command::Call(Box::new(call))) }
    }

    fn submit_order(&self, command: Command<'_>) -> Result<()> {
        let _turn = self.turn.lock().unpoisoned();
        self.commands.fetch_add(1, SeqCst);
        // SAFETY: none of these commands touches memory.
        let pass_on = |command| unsafe { self.inner.submit(command) };
        match command {
            Command::Call(function) => {
                let word = PURPOSE.get().word.map(|(address, bytes)| Awaited::Word(address..address + bytes));
                self.submit_gate(word.unwrap_or(Awaited::Host), function)
            }
            Command::Wait(marker) => match (&*marker as &dyn Any).downcast_ref() {
                Some(CheckedMarker { inner, point }) => {
                    pass_on(Command::Wait(inner.clone())).map(|()| self.push(Step::Wait(point.clone())))
                }
                None => {
                    pass_on(Command::Wait(marker)).and_then(|()| self.submit_gate(Awaited::Anything, Box::new(|| {})))
                }
            },
            other => pass_on(other),
        }
    }
}

/// Closes what the work may use, and opens lent memory for it. Says whether it may use any of that.
fn prepare_pages(stream: u64, command: &Command, effects: &Effects) -> bool {
    let mut state = checker();
    state.order.begin_submitting(stream);
    let (now, pages) = (state.order.tick(), &mut state.watch.pages);
    if pages.is_empty() {
        return false;
    }
    faults::catch();
    let mut lent = pages.lent();
    if let Command::Launch { arguments, .. } = command {
        arguments.as_chunks().0.iter().for_each(|&word| pages.close(Address::from_ne_bytes(word), now));
        pages.close_what_is_affordable(now);
    } else if let Command::Task(task) = command {
        task.operands.iter().for_each(|operand| pages.close(operand.address, now));
        pages.close_what_is_affordable(now);
    } else {
        effects.in_host_memory().for_each(|access| pages.close(access.span().start, now));
        let is_touched = |pages: &Bytes| effects.accesses.iter().any(|access| access.within(pages).is_some());
        lent.retain(|&start| pages.find(start).is_some_and(|watched| is_touched(&watched.pages)));
    }
    lent.iter().for_each(|&start| pages.open(start));
    !lent.is_empty()
}

/// Opens its gate when dropped, so that a call which could not be queued holds up no replay.
struct Opener(Point);

impl Drop for Opener {
    fn drop(&mut self) {
        let mut state = checker();
        let now = state.order.tick();
        self.0.get_or_init(|| state.order.host_clock(now));
        state.replay();
        state.watch.pages.close_again(now);
    }
}

/// Once a callback has started, any thread may have heard from it. So the first ones start late, to show up a thread that
/// does not wait for them.
fn hesitate() {
    const FIRST_DELAY: Duration = Duration::from_millis(50);
    const DELAYED_CALLBACKS: u32 = 16;
    static CALLBACKS: AtomicU32 = AtomicU32::new(0);
    if let Ok(earlier) =
        CALLBACKS.fetch_update(SeqCst, SeqCst, |count| (count < DELAYED_CALLBACKS).then_some(count + 1))
    {
        std::thread::sleep(FIRST_DELAY / (earlier + 1));
    }
}

/// The point has been reached.
fn learn(point: &Point) {
    let mut state = checker();
    state.replay();
    point.get().inspect(|clock| state.order.learn(clock));
    state.relax();
}

impl Queue for CheckedQueue {
    unsafe fn submit(&self, command: Command<'_>) -> Result<()> {
        let is_atomic = PURPOSE.get().word.is_some();
        let access = |start: rosehip_device::Rows, row_bytes: usize, rows: usize, writes| {
            check_range(start.address..start.address + rows.saturating_sub(1) * start.pitch + row_bytes, writes);
            Access::of_rows(start, row_bytes, rows, Use { writes, is_atomic })
        };
        let (action, accesses) = match command {
            Command::Launch { ref code, .. } => (Action::Kernel(code.name().to_owned()), [None, None]),
            Command::Task(ref task) => (Action::Task(task.name), [None, None]),
            Command::Copy { to, from, row_bytes, rows } => {
                let accesses = [access(to, row_bytes, rows, true), access(from, row_bytes, rows, false)];
                (if is_atomic { Action::Signal } else { Action::Copy }, accesses)
            }
            Command::Fill { to, row_bytes, rows, .. } => (Action::Fill, [access(to, row_bytes, rows, true), None]),
            Command::Wait(_) | Command::Call(_) | Command::Prefetch { .. } => return self.submit_order(command),
        };
        // SAFETY: as the caller promises.
        unsafe { self.submit_work(command, action, accesses.into_iter().flatten().collect()) }
    }

    fn mark(&self, timed: bool) -> Result<Arc<dyn Marker>> {
        let _turn = self.turn.lock().unpoisoned();
        Ok(Arc::new(CheckedMarker { inner: self.inner.mark(timed)?, point: self.new_point() }))
    }

    /// A queue that is idle by luck counts as busy, so that the runtime leaves out no wait for it.
    fn is_idle(&self) -> Result<bool> {
        Ok(self.inner.is_idle()? && self.awaited.load(SeqCst) == self.commands.load(SeqCst))
    }

    fn synchronize(&self) -> Result<()> {
        let commands = self.commands.load(SeqCst);
        let outcome = self.mark(false)?.wait();
        self.awaited.fetch_max(commands, SeqCst);
        outcome
    }
}

impl Drop for CheckedQueue {
    fn drop(&mut self) {
        checker().order.close(self.label.id);
    }
}

impl Marker for CheckedMarker {
    /// The runtime also asks for its own sake, so the host learns nothing from this.
    fn is_reached(&self) -> Result<bool> {
        self.inner.is_reached()
    }

    fn wait(&self) -> Result<()> {
        let outcome = self.inner.wait();
        learn(&self.point);
        outcome
    }

    fn time(&self) -> Result<Duration> {
        self.inner.time().inspect(|_| learn(&self.point))
    }
}

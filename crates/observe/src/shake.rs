//! Holds every command back until the host needs it, and then runs the streams in an order that a seed decides.
//!
//! Commands run one at a time, so a seed gives the same order again. Only when a program waits by means that cannot be
//! seen, or a command does not end by itself, does a timeout take over.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, OnceLock};
use std::thread::sleep;
use std::time::Duration;

use fastrand::Rng;
use rosehip_device::process::PerProcess;
use rosehip_device::{Command, Error, Marker, Queue, Result, Unpoisoned, spawn_thread};

use crate::{StreamLabel, poll_for};

/// Holds the seed.
pub const VARIABLE: &str = "ROSEHIP_SHAKE_SEED";

/// Well below what a queue takes before it makes the host wait.
const MAX_HELD: usize = 256;
/// Halved at each timeout, so that a program which needs many is not slow.
const FIRST_PATIENCE: Duration = Duration::from_secs(1);
const LEAST_PATIENCE: Duration = Duration::from_micros(200);
/// A host that keeps asking is waiting: each so many times, a command runs.
const QUERIES_FOR_A_STEP: u32 = 16;
/// At each step the streams are ranked anew with one chance in one of these, so that they interleave finely with some
/// seeds, and with others one gets far ahead.
const RERANKING_ODDS: [u32; 4] = [1, 3, 10, 100];

static SEED: LazyLock<Option<u64>> = LazyLock::new(|| std::env::var(VARIABLE).ok()?.parse().ok());
static SHAKER: PerProcess<Mutex<Shaker>> = PerProcess::new(Mutex::default);

pub fn is_on() -> bool {
    SEED.is_some()
}

/// The point after this many of a stream's commands.
#[derive(Clone, Copy)]
struct Point {
    stream: u64,
    commands: u64,
}

enum Held {
    Work { gate: Arc<Gate>, done: Arc<dyn Marker>, is_exchange: bool },
    Wait(Point),
}

struct Lane {
    rank: u32,
    released: u64,
    held: VecDeque<Held>,
}

struct Shaker {
    random: Rng,
    reranking_odds: u32,
    /// Those that hold something.
    lanes: BTreeMap<u64, Lane>,
    held: usize,
    /// Counts submissions and steps.
    activity: u64,
    queries: u32,
    patience: Duration,
    /// Commands that outlasted the patience. Others may be stuck behind them.
    overdue: Option<Arc<dyn Marker>>,
    /// The ends of the exchanges that have been released. They may be waiting for commands that are still held.
    exchanges: Vec<Arc<dyn Marker>>,
    has_timer: bool,
}

impl Default for Shaker {
    fn default() -> Self {
        let mut random = Rng::with_seed(SEED.unwrap_or_default());
        Self {
            reranking_odds: RERANKING_ODDS[random.usize(..RERANKING_ODDS.len())],
            random,
            lanes: BTreeMap::new(),
            held: 0,
            activity: 0,
            queries: 0,
            patience: FIRST_PATIENCE,
            overdue: None,
            exchanges: Vec::new(),
            has_timer: false,
        }
    }
}

fn shaker() -> MutexGuard<'static, Shaker> {
    SHAKER.get().lock().unpoisoned()
}

impl Shaker {
    fn is_released(&self, point: Point) -> bool {
        self.lanes.get(&point.stream).is_none_or(|lane| lane.released >= point.commands)
    }

    /// Returns true if the point will be reached with no more steps.
    fn is_in_reach(&self, point: Point) -> bool {
        self.is_released(point) && self.exchanges.iter().all(|end| has_ended(&**end))
    }

    fn hold(&mut self, end: Point, held: Held) {
        let new = || Lane { rank: self.random.u32(..), released: end.commands - 1, held: VecDeque::new() };
        self.lanes.entry(end.stream).or_insert_with(new).held.push_back(held);
        self.held += 1;
        self.activity += 1;
        self.has_timer = self.has_timer || spawn_thread(c"rosehip-shake", release_when_quiet).is_ok();
    }

    fn take_next(&mut self) -> Option<Held> {
        if self.random.u32(..self.reranking_odds) == 0 {
            self.lanes.values_mut().for_each(|lane| lane.rank = self.random.u32(..));
        }
        let can_go = |lane: &Lane| !matches!(lane.held.front(), Some(&Held::Wait(point)) if !self.is_released(point));
        let (&stream, _) = self.lanes.iter().filter(|(_, lane)| can_go(lane)).max_by_key(|(_, lane)| lane.rank)?;
        let lane = self.lanes.get_mut(&stream)?;
        let next = lane.held.pop_front();
        lane.released += 1;
        if lane.held.is_empty() {
            self.lanes.remove(&stream);
        }
        self.held -= 1;
        self.activity += 1;
        next
    }

    fn lose_patience(&mut self) {
        self.patience = LEAST_PATIENCE.max(self.patience / 2);
    }
}

fn has_ended(marker: &dyn Marker) -> bool {
    marker.is_reached() != Ok(false)
}

/// Runs one command, and says whether there was one.
fn step() -> bool {
    let mut state = shaker();
    let Some(next) = state.take_next() else { return false };
    let Held::Work { gate, done, is_exchange } = next else { return true };
    state.overdue.take_if(|overdue| has_ended(&**overdue));
    state.exchanges.retain(|end| !has_ended(&**end));
    state.exchanges.extend(is_exchange.then(|| done.clone()));
    let may_be_stuck = state.overdue.is_some() || !state.exchanges.is_empty();
    let patience = state.patience;
    drop(state);
    gate.0.get_or_init(|| ());
    if !poll_for(if may_be_stuck { LEAST_PATIENCE } else { patience }, || has_ended(&*done)) && !may_be_stuck {
        let mut state = shaker();
        state.lose_patience();
        state.overdue = Some(done);
    }
    true
}

fn run_until(is_enough: impl Fn(&Shaker) -> bool) {
    let is_enough = || is_enough(&shaker());
    while !is_enough() && step() {}
}

fn note_query(about: Point) {
    let mut state = shaker();
    if !state.is_in_reach(about) {
        state.queries = (state.queries + 1) % QUERIES_FOR_A_STEP;
        if state.queries == 0 {
            drop(state);
            step();
        }
    }
}

/// For a host that waits for a flag, or for a callback's signal.
fn release_when_quiet() {
    loop {
        let Shaker { activity, patience, .. } = *shaker();
        sleep(patience);
        let mut state = shaker();
        if state.activity != activity {
            continue;
        }
        let held = state.held;
        if held == 0 {
            state.has_timer = false;
            return;
        }
        state.lose_patience();
        drop(state);
        (0..held).for_each(|_| _ = step());
    }
}

#[derive(Default)]
struct Gate(OnceLock<()>);

impl Marker for Gate {
    fn is_reached(&self) -> Result<bool> {
        Ok(self.0.get().is_some())
    }

    fn wait(&self) -> Result<()> {
        self.0.wait();
        Ok(())
    }

    fn time(&self) -> Result<Duration> {
        Err(Error::Unsupported("a gate is not timed".into()))
    }
}

struct ShakenQueue {
    inner: Arc<dyn Queue>,
    /// Locked while submitting, so that a gate stays next to its command.
    end: Mutex<Point>,
}

struct ShakenMarker {
    inner: Arc<dyn Marker>,
    point: Point,
}

pub fn wrap(inner: Arc<dyn Queue>, label: StreamLabel) -> Arc<dyn Queue> {
    Arc::new(ShakenQueue { inner, end: Mutex::new(Point { stream: label.id, commands: 0 }) })
}

impl ShakenQueue {
    /// # Safety
    /// As for [`Queue::submit`].
    unsafe fn submit_held(&self, command: Command<'_>) -> Result<Held> {
        if let Command::Wait(marker) = &command
            && let Some(ShakenMarker { inner, point }) = (&**marker as &dyn Any).downcast_ref()
        {
            // SAFETY: a wait names no memory.
            return unsafe { self.inner.submit(Command::Wait(inner.clone())) }.map(|()| Held::Wait(*point));
        }
        let gate = Arc::new(Gate::default());
        let is_exchange = matches!(&command, Command::Task(task) if task.is_exchange());
        // SAFETY: as the caller promises.
        let submitted =
            unsafe { self.inner.submit(Command::Wait(gate.clone())).and_then(|()| self.inner.submit(command)) };
        let done = submitted.and_then(|()| self.inner.mark(false)).inspect_err(|_| _ = gate.0.set(()))?;
        Ok(Held::Work { gate, done, is_exchange })
    }
}

impl Queue for ShakenQueue {
    unsafe fn submit(&self, command: Command<'_>) -> Result<()> {
        let mut end = self.end.lock().unpoisoned();
        // SAFETY: as the caller promises.
        let held = unsafe { self.submit_held(command) }?;
        end.commands += 1;
        shaker().hold(*end, held);
        drop(end);
        run_until(|state| state.held < MAX_HELD && (state.has_timer || state.held == 0));
        Ok(())
    }

    fn mark(&self, timed: bool) -> Result<Arc<dyn Marker>> {
        let end = self.end.lock().unpoisoned();
        Ok(Arc::new(ShakenMarker { inner: self.inner.mark(timed)?, point: *end }))
    }

    fn is_idle(&self) -> Result<bool> {
        let end = *self.end.lock().unpoisoned();
        note_query(end);
        self.inner.is_idle()
    }

    fn synchronize(&self) -> Result<()> {
        let end = *self.end.lock().unpoisoned();
        run_until(|state| state.is_in_reach(end));
        self.inner.synchronize()
    }
}

impl Marker for ShakenMarker {
    fn is_reached(&self) -> Result<bool> {
        note_query(self.point);
        self.inner.is_reached()
    }

    fn wait(&self) -> Result<()> {
        run_until(|state| state.is_in_reach(self.point));
        self.inner.wait()
    }

    fn time(&self) -> Result<Duration> {
        self.inner.time()
    }
}

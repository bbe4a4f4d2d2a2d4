//! Happens-before among streams.
//!
//! What a kernel touches is known only when it has finished, so each stream's commands are replayed here behind the
//! device. Work is judged after all that it follows, and compared with the judged work that it does not follow.
//!
//! Host threads order each other by means that cannot be seen, so they share one clock: what any has waited for by some
//! moment comes before all that any submits later.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::{Arc, OnceLock};

use rosehip_device::Marker;

use super::clock::{Clock, Stamp};
use super::exchange::ExchangeRecord;
use super::history::History;
use super::task::TaskRecord;
use super::work::{Access, Bytes, Effects, Request, Work};
use crate::kernel::{LaunchRecord, Use};

/// A place in a stream. It gets its clock when the replay has come so far.
pub type Point = Arc<OnceLock<Clock>>;

pub enum Step {
    Work(Box<Running>),
    Mark(Point),
    Wait(Point),
    /// An exchange begins. Unlike a mark, it also follows the host's actions until it was submitted.
    Begin(Point),
    /// An exchange, which has finished, hears from its partners.
    Meet(Arc<ExchangeRecord>),
    /// Something that the host may hold up, so that what follows comes after the host's actions until then.
    Gate {
        opened: Point,
        awaits: Awaited,
    },
}

pub enum Awaited {
    Host,
    Word(Bytes),
    /// Another process, which may in turn wait for any of our streams.
    Anything,
}

pub enum Witness {
    Launch(Arc<LaunchRecord>),
    Task(Arc<TaskRecord>),
    /// It leaves the task's writes to later work.
    Reads(Arc<TaskRecord>),
}

pub struct Running {
    pub request: Request,
    pub effects: Effects,
    /// Where the effects come from, if they are known only once the work has run.
    pub witness: Option<Witness>,
    pub done: Arc<dyn Marker>,
    /// The host has waited for it in vain, and will not again.
    pub is_overdue: bool,
}

impl Running {
    pub fn only_reads(&self, task: Arc<TaskRecord>) -> Self {
        let (request, done) = (self.request.clone(), self.done.clone());
        Self { request, effects: Effects::default(), witness: Some(Witness::Reads(task)), done, is_overdue: false }
    }
}

struct Entry {
    step: Step,
    submitted: Stamp,
    /// What the host had waited for by then.
    known: Arc<Clock>,
}

#[derive(Default)]
struct Lane {
    pending: VecDeque<Entry>,
    /// Of all that has been replayed.
    clock: Clock,
    operations: u64,
    history: History,
}

/// Is told of work as it is judged.
pub trait Judge {
    /// The last action of the host that the work may have waited for, by polling memory.
    fn handshake(&self, effects: &Effects) -> Stamp;
    fn compare(&mut self, work: &Work, unordered: &Work);
    /// Says whether the host may have learnt from a flag that the work is done.
    fn finished(&mut self, work: &Work) -> bool;
}

#[derive(Default)]
pub struct Order {
    lanes: BTreeMap<u64, Lane>,
    /// The lanes with pending steps.
    busy: BTreeSet<u64>,
    /// The lanes with a history.
    remembered: BTreeSet<u64>,
    /// The lanes that go once they are neither.
    closed: Vec<u64>,
    /// The streams whose device has been given work that is not yet on record, once for each such call.
    submitting: Vec<u64>,
    known: Arc<Clock>,
    now: Stamp,
}

impl Order {
    pub fn tick(&mut self) -> Stamp {
        self.now += 1;
        self.now
    }

    /// What follows an action of the host also follows all that the host has waited for.
    pub fn host_clock(&self, action: Stamp) -> Clock {
        let mut clock = Clock::clone(&self.known);
        clock.host = action;
        clock
    }

    pub fn push(&mut self, stream: u64, step: Step) {
        let entry = Entry { step, submitted: self.tick(), known: self.known.clone() };
        self.lanes.entry(stream).or_default().pending.push_back(entry);
        self.busy.insert(stream);
    }

    pub fn begin_submitting(&mut self, stream: u64) {
        self.submitting.push(stream);
    }

    pub fn end_submitting(&mut self, stream: u64) {
        if let Some(index) = self.submitting.iter().position(|&other| other == stream) {
            self.submitting.swap_remove(index);
        }
    }

    pub fn close(&mut self, stream: u64) {
        self.closed.push(stream);
        self.forget_the_known();
    }

    /// The host has seen this point pass.
    pub fn learn(&mut self, clock: &Clock) {
        let mut known = Clock::clone(&self.known);
        known.join(clock);
        known.retain(|stream| self.matters(stream));
        self.known = Arc::new(known);
        self.forget_the_known();
    }

    /// The finished work that the host has not waited for, and that may use these bytes in a way that matters.
    pub fn unawaited(&self, bytes: &Bytes, matters: impl Fn(Use) -> bool + Copy) -> Vec<Arc<Work>> {
        self.not_before(&self.known, [(bytes.clone(), matters)])
    }

    pub fn is_idle(&self) -> bool {
        self.busy.is_empty() && self.submitting.is_empty()
    }

    pub fn oldest_pending(&self) -> Option<Stamp> {
        self.heads().map(|(_, head)| head.submitted).min()
    }

    /// Whether some work is under way. What is held at a gate is not.
    pub fn is_running(&self) -> bool {
        !self.submitting.is_empty() || self.heads().any(|(_, head)| matches!(head.step, Step::Work(_)))
    }

    /// The oldest work under way that is worth waiting for.
    pub fn next_to_await(&self) -> Option<Stamp> {
        let is_due = |head: &&Entry| matches!(&head.step, Step::Work(running) if !running.is_overdue);
        self.heads().map(|(_, head)| head).filter(is_due).map(|head| head.submitted).min()
    }

    pub fn give_up_on(&mut self, submitted: Stamp) {
        let heads = self.lanes.values_mut().filter_map(|lane| lane.pending.front_mut());
        for head in heads.filter(|head| head.submitted == submitted) {
            if let Step::Work(running) = &mut head.step {
                running.is_overdue = true;
            }
        }
    }

    /// Replays all that has finished. What may have waited for a flag goes last, after whatever set the flag.
    pub fn replay(&mut self, judge: &mut impl Judge) {
        let mut takes_waiters = false;
        while !self.busy.is_empty() {
            let (mut has_moved, mut next) = (false, 0);
            while let Some(&stream) = self.busy.range(next..).next() {
                loop {
                    // What woke a kernel that is only now seen to have finished may have been missed earlier in this round.
                    has_moved |= self.collect_launch(stream);
                    let Some(entry) = self.take_finished(stream, takes_waiters && !has_moved) else { break };
                    self.apply(stream, entry, judge);
                    has_moved = true;
                }
                next = stream + 1;
            }
            if takes_waiters && !has_moved {
                break;
            }
            takes_waiters = !has_moved;
        }
    }

    fn heads(&self) -> impl Iterator<Item = (&Lane, &Entry)> {
        self.busy
            .iter()
            .filter_map(|stream| self.lanes.get(stream))
            .filter_map(|lane| Some((lane, lane.pending.front()?)))
    }

    fn matters(&self, stream: u64) -> bool {
        self.busy.contains(&stream) || self.remembered.contains(&stream)
    }

    fn histories(&self) -> impl Iterator<Item = (u64, &History)> {
        self.remembered.iter().filter_map(|&stream| Some((stream, &self.lanes.get(&stream)?.history)))
    }

    /// The work that the clock does not cover, and that may use some of these bytes in a way that matters. Newest first.
    fn not_before<F>(&self, clock: &Clock, uses: impl IntoIterator<Item = (Bytes, F)>) -> Vec<Arc<Work>>
    where
        F: Fn(Use) -> bool + Copy,
    {
        let mut found = Vec::new();
        for (bytes, matters) in uses {
            for (stream, history) in self.histories() {
                found.extend(history.near(clock.of(stream), bytes.clone(), matters));
            }
        }
        found.sort_unstable_by_key(|work| Reverse(work.submitted));
        found.dedup_by_key(|work| work.submitted);
        found.into_iter().cloned().collect()
    }

    /// Drops what all pending and future work follows.
    fn forget_the_known(&mut self) {
        let oldest = self.heads().map(|(_, head)| head).min_by_key(|head| head.submitted);
        let floor = oldest.map_or(&self.known, |head| &head.known).clone();
        self.remembered.retain(|&stream| {
            let Some(lane) = self.lanes.get_mut(&stream) else { return false };
            lane.history.forget_up_to(floor.of(stream));
            !lane.history.is_empty()
        });
        let (kept, gone) = self.closed.iter().partition::<Vec<_>, _>(|&&stream| self.matters(stream));
        gone.iter().for_each(|stream| drop(self.lanes.remove(stream)));
        self.closed = kept;
    }

    /// Takes the effects of the stream's first launch or task and says so, if that has just finished. A fault ends work too.
    fn collect_launch(&mut self, stream: u64) -> bool {
        let head = self.lanes.get_mut(&stream).and_then(|lane| lane.pending.front_mut());
        let Some(Entry { step: Step::Work(running), .. }) = head else { return false };
        running.effects = match running.witness.take_if(|_| running.done.is_reached() != Ok(false)) {
            Some(Witness::Launch(launch)) => launch.take_footprint().into(),
            Some(Witness::Task(task)) => task.take_effects(),
            Some(Witness::Reads(task)) => task.take_reads(),
            None => return false,
        };
        true
    }

    fn take_finished(&mut self, stream: u64, takes_waiters: bool) -> Option<Entry> {
        let pending = &mut self.lanes.get_mut(&stream)?.pending;
        let has_finished = match &pending.front()?.step {
            Step::Work(running) if running.witness.is_some() => false,
            Step::Work(running) => running.done.is_reached() != Ok(false) && (takes_waiters || !running.effects.polls),
            Step::Mark(_) | Step::Begin(_) => true,
            Step::Meet(exchange) => exchange.followed().iter().all(|point| point.get().is_some()),
            Step::Wait(point) => point.get().is_some(),
            Step::Gate { opened, awaits } => {
                opened.get().is_some() && (takes_waiters || matches!(awaits, Awaited::Host))
            }
        };
        let entry = has_finished.then(|| pending.pop_front())?;
        if pending.is_empty() {
            pending.shrink_to(64);
            self.busy.remove(&stream);
        }
        entry
    }

    fn apply(&mut self, stream: u64, Entry { step, submitted, known }: Entry, judge: &mut impl Judge) {
        let Some(lane) = self.lanes.get_mut(&stream) else { return };
        let mut clock = std::mem::take(&mut lane.clock);
        clock.join(&known);
        match step {
            Step::Mark(point) => _ = point.set(clock.clone()),
            Step::Wait(point) => point.get().into_iter().for_each(|awaited| clock.join(awaited)),
            Step::Begin(point) => {
                clock.host = clock.host.max(submitted);
                _ = point.set(clock.clone());
            }
            Step::Meet(exchange) => {
                for partner in exchange.followed().iter().filter_map(|point| point.get()) {
                    clock.join(partner);
                }
            }
            Step::Gate { opened, awaits } => {
                opened.get().into_iter().for_each(|host| clock.join(host));
                match awaits {
                    Awaited::Host => {}
                    Awaited::Anything => {
                        self.lanes.values().for_each(|lane| clock.join(&lane.clock));
                    }
                    Awaited::Word(word) => self.follow_wakers(&mut clock, [word.clone()], |work| {
                        work.effects.accesses.iter().any(|access| access.usage.writes && access.within(&word).is_some())
                    }),
                }
            }
            Step::Work(running) => {
                lane.operations += 1;
                clock.advance(stream, lane.operations);
                let Running { request, effects, .. } = *running;
                clock.host = clock.host.max(submitted);
                let handshake = judge.handshake(&effects);
                if handshake > clock.host {
                    clock.join(&self.host_clock(handshake));
                }
                if effects.polls {
                    let polled = effects.atomics().map(Access::span);
                    self.follow_wakers(&mut clock, polled, |work| work.may_wake(&effects, submitted));
                }
                self.judge(Arc::new(Work { request, effects, submitted, clock: clock.clone() }), judge);
            }
        }
        clock.retain(|stream| self.matters(stream));
        self.lanes.entry(stream).and_modify(|lane| lane.clock = clock);
    }

    /// Work that is still under way may be the waker too, so all that it follows counts.
    fn follow_wakers(
        &self,
        clock: &mut Clock,
        polled: impl IntoIterator<Item = Bytes>,
        may_be_waker: impl Fn(&Work) -> bool,
    ) {
        let writers = self.not_before(clock, polled.into_iter().map(|bytes| (bytes, |usage: Use| usage.writes)));
        writers.iter().filter(|work| may_be_waker(work)).for_each(|work| clock.join(&work.clock));
        let running = self.heads().filter(|(_, head)| matches!(head.step, Step::Work(_))).map(|(lane, _)| lane);
        let submitting = self.submitting.iter().filter_map(|stream| self.lanes.get(stream));
        running.chain(submitting).for_each(|lane| clock.join(&lane.clock));
    }

    fn judge(&mut self, work: Arc<Work>, judge: &mut impl Judge) {
        let stream = work.request.stream.id;
        // A waiter can finish before the work that woke it, which then comes before all that follows the waiter.
        let has_pollers = self.histories().any(|(_, history)| history.has_pollers());
        let written = work.effects.accesses.iter().filter(|access| has_pollers && access.usage.writes);
        let mut woken = self.not_before(&work.clock, written.map(|it| (it.span(), |usage: Use| usage.is_atomic)));
        woken.retain(|other| work.may_wake(&other.effects, other.submitted));
        let follows = |clock: &Clock| woken.iter().any(|waiter| clock.of(waiter.request.stream.id) >= waiter.index());
        let uses = work.effects.accesses.iter().map(|access| (access.span(), |usage| access.conflicts_with(usage)));
        let unordered = self.not_before(&work.clock, uses);
        unordered.iter().filter(|other| !follows(&other.clock)).for_each(|other| judge.compare(&work, other));
        if !woken.is_empty() {
            self.lanes.values_mut().filter(|lane| follows(&lane.clock)).for_each(|lane| lane.clock.join(&work.clock));
        }
        let is_known = follows(&self.known);
        if !work.effects.accesses.is_empty() {
            self.lanes.entry(stream).or_default().history.add(work.clone());
            self.remembered.insert(stream);
        }
        if judge.finished(&work) || is_known {
            self.learn(&work.clock);
        }
    }
}

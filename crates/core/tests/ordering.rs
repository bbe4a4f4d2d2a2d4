//! Random programs of streams, events and callbacks, checked against a small model of HIP's ordering.
//!
//! Some callbacks are gates, which stay shut until every callback that need not follow one has run. So a missing wait
//! and a needless one both fail. `ORDERING_PROGRAMS` sets how many programs are tried.

use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::time::Duration;

use rosehip_core::{Device, Event, Stream, StreamOptions};

/// One bit for each callback.
type Calls = u128;

const NULL: usize = 0;
const BLOCKING: std::ops::Range<usize> = 1..4;
const STREAMS: usize = 6;
const EVENTS: usize = 3;
const STEPS: usize = Calls::BITS as usize;
const PATIENCE: Duration = Duration::from_secs(120);

/// What the work so far in each stream, and each event, comes after.
#[derive(Default)]
struct Model {
    streams: [Calls; STREAMS],
    events: [Calls; EVENTS],
}

impl Model {
    /// Adds an operation that also follows `awaited`, and returns all that it follows.
    fn operate(&mut self, stream: usize, awaited: Calls) -> Calls {
        let coupled = match stream {
            NULL => self.streams[BLOCKING].iter().fold(0, |all, calls| all | calls),
            _ if BLOCKING.contains(&stream) => self.streams[NULL],
            _ => 0,
        };
        self.streams[stream] |= coupled | awaited;
        self.streams[stream]
    }
}

#[derive(Default)]
struct Progress {
    done: Calls,
    early: Calls,
    gates_are_open: bool,
}

#[derive(Default)]
struct Observer {
    progress: Mutex<Progress>,
    changed: Condvar,
}

impl Observer {
    fn run(&self, call: Calls, after: Calls, is_gate: bool) {
        let mut progress = self.progress.lock().unwrap();
        if progress.done & after != after {
            progress.early |= call;
        }
        progress = self.changed.wait_while(progress, |progress| is_gate && !progress.gates_are_open).unwrap();
        progress.done |= call;
        self.changed.notify_all();
    }

    /// Returns the calls that had still not run.
    fn open_gates_after(&self, calls: Calls) -> Calls {
        let is_waiting = |progress: &mut Progress| progress.done & calls != calls;
        let mut progress =
            self.changed.wait_timeout_while(self.progress.lock().unwrap(), PATIENCE, is_waiting).unwrap().0;
        progress.gates_are_open = true;
        self.changed.notify_all();
        calls & !progress.done
    }
}

/// Runs each step on one of a few threads, and waits for it, so that the order of the steps stays known.
struct Callers(Vec<mpsc::Sender<Box<dyn FnOnce() + Send>>>);

impl Callers {
    fn new() -> Self {
        let spawn = |_| {
            let (steps, inbox) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
            std::thread::spawn(|| inbox.into_iter().for_each(|step| step()));
            steps
        };
        Self((0..2).map(spawn).collect())
    }

    fn run(&self, choice: usize, step: impl FnOnce() -> rosehip_core::Result<()> + Send + 'static) {
        let Some(thread) = self.0.get(choice) else { return step().unwrap() };
        let (outcome, received) = mpsc::channel();
        thread.send(Box::new(move || outcome.send(step()).unwrap())).unwrap();
        received.recv().unwrap().unwrap();
    }
}

fn try_program(seed: u64, callers: &Callers) {
    let (device, mut random) = (Device::current().unwrap(), fastrand::Rng::with_seed(seed));
    let streams: [_; STREAMS] = std::array::from_fn(|index| {
        let options =
            StreamOptions { non_blocking: index >= BLOCKING.end, priority: random.i32(-1..=2), ..Default::default() };
        if index == NULL { device.start().cloned() } else { Stream::new(device, options) }.unwrap()
    });
    let events: [_; EVENTS] = std::array::from_fn(|_| Event::new(device, random.bool()));
    let (mut model, observer) = (Model::default(), Arc::new(Observer::default()));
    let (mut all, mut held) = (0, 0);
    for step in 0..STEPS {
        let (s, e, caller) = (random.usize(..STREAMS), random.usize(..EVENTS), random.usize(..16));
        let (stream, event) = (streams[s].clone(), events[e].clone());
        match random.u8(..10) {
            0 => {
                model.events[e] = model.operate(s, 0);
                callers.run(caller, move || event.record(&stream));
            }
            // Waiting for an event that was never recorded is no operation at all.
            1 if model.events[e] != 0 => {
                model.operate(s, model.events[e]);
                callers.run(caller, move || event.hold_back(&stream));
            }
            1 | 2 => {
                let covered = if s == NULL { &model.streams[..BLOCKING.end] } else { &model.streams[s..=s] };
                let is_held = covered.iter().any(|calls| calls & held != 0);
                assert!(!(stream.is_idle().unwrap() && is_held), "seed {seed}: a held stream is idle at step {step}");
                if !is_held && random.u8(..4) == 0 {
                    callers.run(caller, move || stream.synchronize());
                    let done = observer.progress.lock().unwrap().done;
                    assert!(covered.iter().all(|calls| calls & !done == 0), "seed {seed}: step {step} did not wait");
                }
            }
            _ => {
                let (call, after, is_gate) = (1 << step, model.operate(s, 0), random.u8(..40) == 0);
                model.streams[s] |= call;
                all |= call;
                held |= if is_gate || after & held != 0 { call } else { 0 };
                let observer = observer.clone();
                callers.run(caller, move || stream.add_callback(move || observer.run(call, after, is_gate)));
            }
        }
    }
    let starved = observer.open_gates_after(all & !held);
    device.synchronize().unwrap();
    let progress = observer.progress.lock().unwrap();
    assert_eq!((starved, progress.early, progress.done), (0, 0, all), "seed {seed}");
    streams[BLOCKING.start..].iter().for_each(|stream| stream.destroy().unwrap());
}

#[test]
fn work_waits_for_exactly_what_the_model_says() {
    let programs = std::env::var("ORDERING_PROGRAMS").map_or(200, |count| count.parse().unwrap());
    let callers = Callers::new();
    (0..programs).for_each(|seed| try_program(seed, &callers));
}

//! Times each command with a marker on either side, and records it once it has finished.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rosehip_device::process::PerProcess;
use rosehip_device::{Command, Marker, Queue, Result, Unpoisoned};

use super::{Action, Event, Moment, Record, Work, WorkId, record, sink};
use crate::StreamLabel;

/// A stream is asked what it has finished after this many commands, and whenever the host has waited.
const FLUSH_INTERVAL: u64 = 256;
/// A stream that only waits passes on no more arrows than this.
const MAX_CAUSES: usize = 64;

static UNFINISHED: PerProcess<Mutex<BTreeMap<u64, VecDeque<Unfinished>>>> = PerProcess::new(Mutex::default);
/// For each device, what to add to its clock to get the host's.
static CLOCK_OFFSETS: PerProcess<Mutex<BTreeMap<usize, i128>>> = PerProcess::new(Mutex::default);

struct Unfinished {
    submitted: Moment,
    work: Work,
    markers: [Arc<dyn Marker>; 2],
    clock_offset: i128,
}

struct TracedQueue {
    inner: Arc<dyn Queue>,
    label: StreamLabel,
    clock_offset: i128,
    /// Held while submitting, so that nothing comes between a command and its markers.
    position: Mutex<Position>,
}

#[derive(Default)]
struct Position {
    commands: u64,
    /// What has been waited for since the last command.
    awaited: Vec<WorkId>,
}

struct TracedMarker {
    inner: Arc<dyn Marker>,
    causes: Vec<WorkId>,
}

/// The queue is new.
pub fn wrap(inner: Arc<dyn Queue>, label: StreamLabel) -> Result<Arc<dyn Queue>> {
    let known = CLOCK_OFFSETS.get().lock().unpoisoned().get(&label.device()).copied();
    let clock_offset = known.map_or_else(|| measure_clock_offset(&*inner), Ok)?;
    CLOCK_OFFSETS.get().lock().unpoisoned().insert(label.device(), clock_offset);
    Ok(Arc::new(TracedQueue { inner, label, clock_offset, position: Mutex::default() }))
}

/// Each sample is late by the time that the news takes to arrive, so the least is the best.
fn measure_clock_offset(queue: &dyn Queue) -> Result<i128> {
    (0..8).try_fold(i128::MAX, |least, _| {
        let marker = queue.mark(true)?;
        marker.wait()?;
        Ok(least.min(i128::from(Moment::now().nanoseconds) - marker.time()?.as_nanos() as i128))
    })
}

/// Records all the work that has finished.
pub fn flush() {
    UNFINISHED.get().lock().unpoisoned().retain(|_, unfinished| {
        while let Some(first) = unfinished.pop_front() {
            if first.markers[1].is_reached() == Ok(false) {
                unfinished.push_front(first);
                break;
            }
            let on_host = |time: Duration| (time.as_nanos() as i128 + first.clock_offset) as u64;
            // A GPU that has faulted tells no times.
            if let [Ok(start), Ok(end)] = first.markers.map(|marker| marker.time().map(on_host)) {
                sink::write(&Record { at: first.submitted, event: Event::Work(Work { start, end, ..first.work }) });
            }
        }
        !unfinished.is_empty()
    });
}

fn action(command: &Command) -> Option<Action> {
    Some(match command {
        Command::Launch { code, shape, .. } => Action::Kernel {
            symbol: code.name().to_owned(),
            grid: shape.grid,
            block: shape.block,
            dynamic_shared_bytes: shape.dynamic_shared_bytes,
        },
        Command::Copy { row_bytes, rows, .. } => Action::Copy { bytes: row_bytes * rows },
        Command::Fill { row_bytes, rows, .. } => Action::Fill { bytes: row_bytes * rows },
        Command::Prefetch { bytes, .. } => Action::Prefetch { bytes: *bytes },
        Command::Task(task) => Action::Task { name: task.name.into() },
        Command::Call(_) => Action::Callback,
        Command::Wait(_) => return None,
    })
}

impl TracedQueue {
    fn pass_on_wait<'a>(&self, command: Command<'a>, position: &mut Position) -> Command<'a> {
        let Command::Wait(marker) = &command else { return command };
        let Some(TracedMarker { inner, causes }) = (&**marker as &dyn Any).downcast_ref() else { return command };
        for cause in causes.iter().filter(|cause| cause.stream != self.label.id) {
            position.awaited.retain(|known| known.stream != cause.stream || known.index > cause.index);
            position.awaited.extend((position.awaited.len() < MAX_CAUSES).then_some(*cause));
        }
        Command::Wait(inner.clone())
    }
}

impl Queue for TracedQueue {
    unsafe fn submit(&self, command: Command<'_>) -> Result<()> {
        let mut position = self.position.lock().unpoisoned();
        let Some(action) = action(&command) else {
            // SAFETY: a wait names no memory.
            return unsafe { self.inner.submit(self.pass_on_wait(command, &mut position)) };
        };
        if position.commands == 0 {
            record(Event::Stream { id: self.label.id, name: self.label.to_string() });
        }
        let (submitted, start) = (Moment::now(), self.inner.mark(true)?);
        // SAFETY: as the caller promises.
        unsafe { self.inner.submit(command) }?;
        let markers = [start, self.inner.mark(true)?];
        position.commands += 1;
        let id = WorkId { stream: self.label.id, index: position.commands };
        let work = Work { id, action, start: 0, end: 0, after: std::mem::take(&mut position.awaited) };
        let unfinished = Unfinished { submitted, work, markers, clock_offset: self.clock_offset };
        UNFINISHED.get().lock().unpoisoned().entry(id.stream).or_default().push_back(unfinished);
        if id.index.is_multiple_of(FLUSH_INTERVAL) {
            flush();
        }
        Ok(())
    }

    fn mark(&self, timed: bool) -> Result<Arc<dyn Marker>> {
        let position = self.position.lock().unpoisoned();
        let own = (position.commands > 0).then_some(WorkId { stream: self.label.id, index: position.commands });
        let causes = position.awaited.iter().copied().chain(own).collect();
        Ok(Arc::new(TracedMarker { inner: self.inner.mark(timed)?, causes }))
    }

    fn is_idle(&self) -> Result<bool> {
        self.inner.is_idle()
    }

    fn synchronize(&self) -> Result<()> {
        let outcome = self.inner.synchronize();
        flush();
        outcome
    }
}

impl Marker for TracedMarker {
    fn is_reached(&self) -> Result<bool> {
        self.inner.is_reached()
    }

    fn wait(&self) -> Result<()> {
        self.inner.wait().inspect(|()| flush())
    }

    fn time(&self) -> Result<Duration> {
        self.inner.time()
    }
}

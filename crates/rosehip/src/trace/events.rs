//! Writes the Trace Event Format, in its JSON object form.

use std::collections::HashMap;
use std::io::{Result, Write};
use std::ops::Range;

use rosehip_device::short_name;
use rosehip_observe::trace::{Action, Event, Moment, Record, Work, WorkId};
use serde_json::{Value, json};

/// A stream is shown as a thread, with a number that no real one has.
const FIRST_STREAM_TRACK: u32 = 1 << 23;
/// In nanoseconds. An arrow holds on to the slice around its ends, so each slice needs an inside.
const SHORTEST_SLICE: u64 = 4;

pub(super) struct Writer<W> {
    out: W,
    separator: &'static str,
    /// The moment of the first record.
    origin: Option<u64>,
    process: u32,
    streams: u32,
    arrows: u64,
}

/// Where a piece of work is drawn.
struct Slice {
    track: u32,
    time: Range<u64>,
}

impl Slice {
    fn inside(&self) -> Moment {
        Moment { thread: self.track, nanoseconds: self.time.start + SHORTEST_SLICE / 2 }
    }
}

pub(super) fn category(action: &Action) -> &'static str {
    match action {
        Action::Kernel { .. } | Action::Task { .. } => "kernel",
        Action::Copy { .. } => "copy",
        Action::Fill { .. } => "fill",
        Action::Prefetch { .. } => "prefetch",
        Action::Callback => "callback",
    }
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W) -> Result<Self> {
        out.write_all(br#"{"displayTimeUnit":"ns","traceEvents":["#)?;
        Ok(Self { out, separator: "\n", origin: None, process: 0, streams: 0, arrows: 0 })
    }

    pub fn finish(mut self) -> Result<()> {
        self.out.write_all(b"\n]}\n")?;
        self.out.flush()
    }

    /// The records of one file, the oldest file first.
    pub fn add_process(&mut self, records: &[Record]) -> Result<()> {
        self.add_host(records)?;
        let (mut tracks, mut slices, mut names) = (HashMap::new(), HashMap::<WorkId, Slice>::new(), HashMap::new());
        for Record { at, event } in records {
            match event {
                Event::Stream { id, name } => {
                    let track = FIRST_STREAM_TRACK + self.streams;
                    self.streams += 1;
                    tracks.insert(*id, (track, 0));
                    let fields = json!({ "name": "thread_name", "args": { "name": name } });
                    self.write("M", Moment { thread: track, ..*at }, fields)?;
                }
                Event::Work(work) => {
                    let Some((track, free_from)) = tracks.get_mut(&work.id.stream) else { continue };
                    // A GPU's clock drifts from the host's.
                    let start = work.start.max(at.nanoseconds).max(*free_from);
                    let slice = Slice { track: *track, time: start..work.end.max(start + SHORTEST_SLICE) };
                    *free_from = slice.time.end + 1;
                    self.add_work(work, &slice, &mut names)?;
                    self.arrow("submit", *at, slice.inside())?;
                    slices.insert(work.id, slice);
                }
                _ => {}
            }
        }
        for record in records {
            let Event::Work(Work { id, after, .. }) = &record.event else { continue };
            for (from, to) in after.iter().filter_map(|cause| slices.get(cause).zip(slices.get(id))) {
                self.arrow("wait", from.inside(), to.inside())?;
            }
        }
        Ok(())
    }

    fn add_host(&mut self, records: &[Record]) -> Result<()> {
        let (mut nested, mut overlapping) = (HashMap::<u32, Vec<_>>::new(), HashMap::new());
        for &Record { at, ref event } in records {
            match event {
                Event::Process { id, name } => {
                    self.process = *id;
                    self.write("M", at, json!({ "name": "process_name", "args": { "name": name } }))?;
                }
                Event::Call(name) => nested.entry(at.thread).or_default().push((at, "call", name)),
                Event::Push(name) => nested.entry(at.thread).or_default().push((at, "roctx", name)),
                Event::Return | Event::Pop => {
                    if let Some((start, category, name)) = nested.get_mut(&at.thread).and_then(Vec::pop) {
                        self.slice(start, at.nanoseconds, json!({ "cat": category, "name": name }))?;
                    }
                }
                Event::Mark(name) => self.write("i", at, json!({ "cat": "roctx", "name": name, "s": "t" }))?,
                Event::Start { id, text } => {
                    let fields = json!({ "cat": "roctx", "name": text, "id2": { "local": id.to_string() } });
                    overlapping.insert(*id, fields.clone());
                    self.write("b", at, fields)?;
                }
                Event::Stop { id } => overlapping.remove(id).map_or(Ok(()), |fields| self.write("e", at, fields))?,
                Event::Work(_) | Event::Stream { .. } | Event::Lost => {}
            }
        }
        let mut unfinished = nested.into_values().flatten();
        unfinished
            .try_for_each(|(start, category, name)| self.write("B", start, json!({ "cat": category, "name": name })))
    }

    fn add_work<'a>(&mut self, work: &'a Work, slice: &Slice, names: &mut HashMap<&'a str, String>) -> Result<()> {
        let category = category(&work.action);
        let (name, details) = match &work.action {
            Action::Kernel { symbol, grid, block, dynamic_shared_bytes } => {
                let [grid, block] = [grid, block].map(|[x, y, z]| format!("{x} x {y} x {z}"));
                let details = json!({ "grid": grid, "block": block, "dynamic_shared_bytes": dynamic_shared_bytes });
                (names.entry(symbol).or_insert_with(|| short_name(symbol)).as_str(), details)
            }
            Action::Copy { bytes } | Action::Fill { bytes } | Action::Prefetch { bytes } => {
                (category, json!({ "bytes": bytes }))
            }
            Action::Task { name } => (name.as_str(), json!({})),
            Action::Callback => (category, json!({})),
        };
        let start = Moment { thread: slice.track, nanoseconds: slice.time.start };
        self.slice(start, slice.time.end, json!({ "cat": category, "name": name, "args": details }))
    }

    fn slice(&mut self, start: Moment, end: u64, mut fields: Value) -> Result<()> {
        fields["dur"] = microseconds(end.saturating_sub(start.nanoseconds));
        self.write("X", start, fields)
    }

    fn arrow(&mut self, kind: &str, from: Moment, to: Moment) -> Result<()> {
        self.arrows += 1;
        self.write("s", from, json!({ "cat": kind, "name": kind, "id": self.arrows }))?;
        self.write("f", to, json!({ "cat": kind, "name": kind, "id": self.arrows, "bp": "e" }))
    }

    fn write(&mut self, phase: &str, at: Moment, mut fields: Value) -> Result<()> {
        /// Leaves room for a record that was made just before its file.
        const LEAD: u64 = 1_000_000_000;
        let origin = *self.origin.get_or_insert(at.nanoseconds.saturating_sub(LEAD));
        fields["ph"] = phase.into();
        fields["pid"] = self.process.into();
        fields["tid"] = at.thread.into();
        fields["ts"] = microseconds(at.nanoseconds.saturating_sub(origin));
        write!(self.out, "{}", std::mem::replace(&mut self.separator, ",\n"))?;
        Ok(serde_json::to_writer(&mut self.out, &fields)?)
    }
}

fn microseconds(nanoseconds: u64) -> Value {
    (nanoseconds as f64 / 1000.0).into()
}

//! What the host's side finds.

use std::sync::Arc;

use rosehip_device::short_name;
use rosehip_observe::Role;

use super::{Finding, count, verb};
use crate::CallSite;
use crate::host::{Access, Action, Bytes, HostAccess, Request};
use crate::memory::{self, Record};
use crate::report::{Kind, Report};

/// An operation of a stream, and the access by which it is involved.
pub(crate) struct Side<'a> {
    pub request: &'a Request,
    pub access: &'a Access,
}

pub(crate) struct StreamRace<'a> {
    /// By when they were submitted.
    pub earlier: Side<'a>,
    pub later: Side<'a>,
    pub bytes: Bytes,
}

/// The host touches memory that work uses, and has not waited for the work.
pub(crate) struct EarlyAccess<'a> {
    pub host: &'a HostAccess,
    pub work: Side<'a>,
    pub bytes: Bytes,
}

pub(crate) struct DeviceAccess<'a> {
    pub access: &'a HostAccess,
    pub memory: &'a Record,
}

/// A copy, a fill, a task or the host itself goes outside an allocation, or into one that has been freed.
pub(crate) struct BadRange<'a> {
    pub access: &'a HostAccess,
    pub call: Option<&'static str>,
    pub memory: &'a Record,
    pub is_freed: bool,
}

pub(crate) struct SecondFree<'a> {
    pub memory: &'a Record,
    pub site: CallSite,
}

/// All that one place has allocated and nothing has freed.
pub(crate) struct Leak {
    pub first: Arc<Record>,
    pub allocations: usize,
    pub bytes: usize,
}

fn sort_of(memory: &Record) -> &'static str {
    match memory.kind {
        memory::Kind::Pinned => "pinned memory",
        memory::Kind::Managed => "managed memory",
        memory::Kind::Lent => "registered or mapped memory",
        memory::Kind::Heap => "the device's heap",
        _ => "device memory",
    }
}

fn name_of(memory: &Record) -> String {
    match &memory.kind {
        memory::Kind::Variable(symbol) => format!("the variable `{}`", short_name(symbol)),
        _ => format!("{} of {}", count(memory.bytes, "byte"), sort_of(memory)),
    }
}

pub(super) fn part_of(memory: &Record, bytes: &Bytes) -> String {
    let [start, end] = [bytes.start, bytes.end].map(|address| address.wrapping_sub(memory.address) as isize);
    format!("bytes {start}..{end} of {}", name_of(memory))
}

pub(super) fn with_allocation(report: Report, memory: &Record) -> Report {
    let verb = if memory.kind == memory::Kind::Lent { "registered or mapped" } else { "allocated" };
    memory
        .allocated
        .place()
        .into_iter()
        .fold(report, |report, at| report.context(at, format!("the memory is {verb} here")))
}

fn with_free(report: Report, memory: &Record) -> Report {
    let place = memory.freed().and_then(memory::Origin::place);
    place.into_iter().fold(report, |report, at| report.context(at, "the memory is freed here"))
}

fn stream_to_wait_for(request: &Request) -> String {
    if request.stream.role == Role::Branch { "the graph's stream".into() } else { request.stream.to_string() }
}

impl HostAccess {
    fn label(&self, report: Report, text: String) -> Report {
        Report { starts_at_load: self.site.is_fault() && !self.writes, ..report.at(&self.site, text) }
    }
}

impl Side<'_> {
    pub fn site(&self) -> &CallSite {
        self.access.caller.as_ref().unwrap_or(&self.request.site)
    }

    fn subject(&self) -> String {
        if let Some(caller) = self.site().library_caller() {
            return caller.function.into();
        }
        match (&self.request.action, self.request.call) {
            (Action::Kernel(symbol), _) => format!("kernel `{}`", short_name(symbol)),
            (_, Some(call)) => call.into(),
            (Action::Task(name), None) => format!("a library's {name}"),
            (Action::Copy, None) => "a copy".into(),
            (Action::Fill, None) => "a fill".into(),
            (Action::Signal, None) => "a write of a value".into(),
            (Action::Allocate | Action::Free, None) => "a pool".into(),
        }
    }

    fn verb(&self) -> &'static str {
        match self.request.action {
            Action::Allocate => "allocates",
            Action::Free => "frees",
            _ if self.access.usage.is_atomic && self.access.usage.writes => "updates",
            _ => verb(self.access.usage.writes),
        }
    }

    fn label(&self, report: Report) -> Report {
        let Request { stream, graph_launch, .. } = self.request;
        let site = self.site();
        let place = if graph_launch.is_some() { "a graph".into() } else { stream.to_string() };
        let report = report.at(site, format!("{} {} it, in {place}", self.subject(), self.verb()));
        let text = format!("{} {} it here", self.subject(), self.verb());
        let in_own_kernel = self.access.place.iter().filter(|_| !site.is_in_library());
        let report = in_own_kernel.fold(report, |report, at| report.context(at.clone(), &text));
        graph_launch.iter().fold(report, |report, at| report.context(at, "the graph is launched here"))
    }

    fn with_memory(&self, report: Report, intro: &str, bytes: &Bytes) -> Report {
        let Some(memory) = self.access.memory.upgrade() else { return report };
        with_allocation(report, &memory).note(format!("{intro} {}", part_of(&memory, bytes)))
    }
}

impl StreamRace<'_> {
    fn reason(&self) -> Option<&'static str> {
        let [earlier, later] = [self.earlier.request, self.later.request];
        let is_blocking_call =
            earlier.call.is_some_and(|call| !call.contains("Async")) && !earlier.site.is_in_library();
        let roles = [earlier.stream.role, later.stream.role];
        if is_blocking_call && matches!(earlier.action, Action::Fill | Action::Copy) {
            Some("a fill or a copy within the device may return before it is done, even without Async in its name")
        } else if earlier.stream.device() != later.stream.device() {
            Some("the streams of two devices are not ordered")
        } else if roles.contains(&Role::Null) && roles.contains(&Role::NonBlocking) {
            Some("the null stream and a non-blocking stream do not wait for each other")
        } else {
            (roles == [Role::PerThread; 2]).then_some("hipStreamPerThread is a different stream in each thread")
        }
    }

    fn advice(&self) -> String {
        let [earlier, later] = [self.earlier.request, self.later.request];
        if earlier.graph_launch.is_some() && earlier.graph_launch == later.graph_launch {
            return "make one node depend on the other: with hipGraphAddDependencies, or in a capture with \
                    hipEventRecord and hipStreamWaitEvent"
                .into();
        }
        let (first, second) = (stream_to_wait_for(earlier), stream_to_wait_for(later));
        format!(
            "between the two, call hipEventRecord on {first} and hipStreamWaitEvent on {second}, or hipStreamSynchronize on {first}"
        )
    }
}

impl Finding for StreamRace<'_> {
    fn describe(&self) -> Report {
        let Self { earlier, later, bytes } = self;
        let title = format!(
            "{} {} memory that {} {}, and nothing orders the two",
            later.subject(),
            later.verb(),
            earlier.subject(),
            earlier.verb()
        );
        let report =
            later.with_memory(earlier.label(later.label(Report::error(Kind::StreamRace, title))), "both use", bytes);
        self.reason().into_iter().fold(report, Report::note).help(self.advice())
    }
}

impl Finding for EarlyAccess<'_> {
    fn describe(&self) -> Report {
        let Self { host, work, bytes } = self;
        let (verb, subject) = (verb(host.writes), work.subject());
        let title = format!("the host {verb} memory that {subject} {}, without waiting for it", work.verb());
        let report = host.label(Report::error(Kind::HostAccess, title), format!("the host {verb} it here"));
        let mut report = work.with_memory(work.label(report), "both use", bytes);
        report.labels[1..].iter_mut().for_each(|label| label.is_at_fault = false);
        let stream = stream_to_wait_for(work.request);
        report
            .help(format!("first call hipStreamSynchronize on {stream}, or hipEventSynchronize on a later event of it"))
    }
}

impl Finding for DeviceAccess<'_> {
    fn describe(&self) -> Report {
        let Self { access: HostAccess { bytes, writes, .. }, memory } = self;
        let report = Report::error(Kind::HostAccess, format!("the host {} device memory", verb(*writes)));
        with_allocation(self.access.label(report, format!("this {} {}", verb(*writes), part_of(memory, bytes))), memory)
            .help("copy it with hipMemcpy, or allocate it with hipMallocManaged or hipHostMalloc")
    }
}

impl Finding for BadRange<'_> {
    fn describe(&self) -> Report {
        let Self { access: HostAccess { bytes, writes, .. }, call, memory, is_freed } = self;
        let (subject, verb) = (call.unwrap_or("the host"), verb(*writes));
        let (kind, what, help) = match is_freed {
            true => (Kind::UseAfterFree, "memory that has been freed", "free the memory after its last use"),
            false if self.access.site.is_in_library() => {
                (Kind::OutOfBounds, "outside an allocation", "check the sizes and the strides, which count elements")
            }
            false => (Kind::OutOfBounds, "outside an allocation", "check the size and the offset, which count bytes"),
        };
        let report = Report::error(kind, format!("{subject} {verb} {what}"));
        let report = self.access.label(report, format!("this {verb} {}", part_of(memory, bytes)));
        with_allocation(with_free(report, memory), memory).help(help)
    }
}

impl Finding for SecondFree<'_> {
    fn describe(&self) -> Report {
        let report = Report::warning(Kind::UseAfterFree, "memory is freed twice");
        with_allocation(with_free(report.at(&self.site, "this call fails"), self.memory), self.memory)
            .help("free it once: by now the address could belong to another allocation")
    }
}

impl Finding for Leak {
    fn describe(&self) -> Report {
        let Self { first, allocations, bytes } = self;
        let title = format!("{} of {} never freed", count(*bytes, "byte"), sort_of(first));
        let text =
            if *allocations == 1 { "allocated here".into() } else { format!("allocated here, {allocations} times") };
        let call = match first.kind {
            memory::Kind::Pinned => "hipHostFree",
            memory::Kind::Heap => "free in a kernel",
            memory::Kind::Internal => "hipFreeArray",
            _ => "hipFree",
        };
        let help = match first.allocated.library_caller() {
            Some(caller) => format!("destroy the handle, plan or generator that {} was given", caller.function),
            None => format!("call {call} before the program ends"),
        };
        let report = Report::error(Kind::Leak, title).help(help);
        first.allocated.place().into_iter().fold(report, |report, at| report.at(at, &text))
    }
}

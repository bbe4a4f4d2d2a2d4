//! Records what the host and the streams do, for the `rosehip` command of the same build to turn into a trace.

mod queue;
mod sink;

use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

pub use self::queue::{flush, wrap};

/// Names a directory, in which each process makes files of [`Record`]s in postcard's COBS framing, padded with zeros.
pub const VARIABLE: &str = "ROSEHIP_TRACE_RECORDS";

static DIRECTORY: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os(VARIABLE).filter(|path| !path.is_empty()).map(PathBuf::from));

pub fn is_on() -> bool {
    DIRECTORY.is_some()
}

/// Something that a thread did.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record<'a> {
    pub at: Moment,
    pub event: Event<'a>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Moment {
    pub thread: u32,
    /// On the monotonic clock, which all processes share.
    pub nanoseconds: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Event<'a> {
    /// The first in each file.
    Process {
        id: u32,
        name: Cow<'a, str>,
    },
    Call(Cow<'a, str>),
    Return,
    /// It was submitted at the record's moment.
    Work(Work),
    Stream {
        id: u64,
        name: String,
    },
    /// The rest come from roctx.
    Push(Cow<'a, str>),
    Pop,
    Mark(Cow<'a, str>),
    Start {
        id: u64,
        text: Cow<'a, str>,
    },
    Stop {
        id: u64,
    },
    /// The file could not grow.
    Lost,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Work {
    pub id: WorkId,
    pub action: Action,
    pub start: u64,
    pub end: u64,
    /// What it waited for in other streams.
    pub after: Vec<WorkId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WorkId {
    pub stream: u64,
    pub index: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Action {
    Kernel { symbol: String, grid: [u32; 3], block: [u32; 3], dynamic_shared_bytes: u32 },
    Copy { bytes: usize },
    Fill { bytes: usize },
    Prefetch { bytes: usize },
    Task { name: String },
    Callback,
}

impl Moment {
    pub fn now() -> Self {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is to a local.
        let thread = unsafe {
            libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time);
            libc::syscall(libc::SYS_gettid) as u32
        };
        Self { thread, nanoseconds: time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64 }
    }
}

pub fn record(event: Event) {
    if is_on() {
        sink::write(&Record { at: Moment::now(), event });
    }
}

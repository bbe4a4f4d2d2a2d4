//! The mistakes of a kernel's own threads, but for their races.

use std::fmt;
use std::sync::Arc;

use rosehip_abi::check::WaveMistake;
use rosehip_device::{Address, readable_name};

use super::host::BadRange;
use super::library::{Caller, OrdinaryOperand, UnsetOperand, WildOperand};
use super::{Finding, count, verb};
use crate::CallSite;
use crate::host::HostAccess;
use crate::memory::{self, Record};
use crate::report::{Kind, Place, Report};

/// The launch in which something was found.
pub struct Scene {
    pub kernel: Arc<str>,
    pub launched: CallSite,
}

impl Scene {
    /// In a library's kernel, this is for a fault that no operand accounts for. The program can only avoid the call.
    pub fn add_to(&self, report: Report) -> Report {
        let Some(Caller { function, site }) = self.launched.library_caller() else {
            return report.context(&self.launched, format!("`{}` launched here", self.kernel));
        };
        let mut report = report.at(site, format!("{function} is called here"));
        report.labels.rotate_right(1);
        report.note(format!("this is a fault in rosehip's own kernel `{}`", self.kernel))
    }
}

/// A thread, and where it is in the source. Coordinates leave out the last axes if those have only one value.
pub struct Actor {
    pub place: Place,
    pub block: Vec<u64>,
    pub thread: Vec<u64>,
}

impl Actor {
    /// Of the kernel itself, through whatever calls.
    pub fn shares_line_with(&self, other: &Self) -> bool {
        let line =
            |place: &Place| if let Place::Device(sources) = place { sources.last().map(|s| s.line) } else { None };
        line(&self.place) == line(&other.place)
    }
}

impl fmt::Display for Actor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = |coordinates: &[u64]| match coordinates {
            [x] => x.to_string(),
            all => format!("({})", all.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")),
        };
        write!(f, "thread {} of block {}", position(&self.thread), position(&self.block))
    }
}

/// What an access was meant for. Names are mangled.
#[derive(Clone)]
pub enum Object {
    Memory(Arc<Record>),
    /// Dynamic shared memory has no name.
    Shared {
        name: Option<String>,
        bytes: usize,
    },
    Private {
        bytes: usize,
    },
    /// An array in a struct.
    Member {
        bytes: usize,
    },
    Table {
        name: String,
        bytes: usize,
    },
    Nothing,
}

/// Without the function or namespace that it is in.
fn variable_name(symbol: &str) -> String {
    readable_name(symbol).rsplit([':', '.']).next().unwrap_or_default().into()
}

impl fmt::Display for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Memory(record) => match &record.kind {
                memory::Kind::Variable(name) => write!(f, "the device variable `{}`", variable_name(name)),
                memory::Kind::Device | memory::Kind::Internal => f.write_str("device memory"),
                memory::Kind::Pinned => f.write_str("pinned memory"),
                memory::Kind::Managed => f.write_str("managed memory"),
                memory::Kind::Lent => f.write_str("mapped memory"),
                memory::Kind::Heap => f.write_str("memory from a kernel's `malloc`"),
            },
            Self::Shared { name: Some(name), .. } => write!(f, "the shared variable `{}`", variable_name(name)),
            Self::Shared { name: None, .. } => f.write_str("dynamic shared memory"),
            Self::Private { .. } => f.write_str("a thread's own array"),
            Self::Member { .. } => f.write_str("an array in a struct"),
            Self::Table { name, .. } => write!(f, "the constant `{}`", variable_name(name)),
            Self::Nothing => f.write_str("no allocation"),
        }
    }
}

impl Object {
    fn bytes(&self) -> usize {
        match self {
            Self::Memory(record) => record.bytes,
            Self::Shared { bytes, .. }
            | Self::Private { bytes }
            | Self::Member { bytes }
            | Self::Table { bytes, .. } => *bytes,
            Self::Nothing => 0,
        }
    }

    /// Says where it came from, or at least its size.
    pub fn add_to(&self, report: Report) -> Report {
        let size = count(self.bytes(), "byte");
        let place = if let Self::Memory(record) = self { record.allocated.place() } else { None };
        match (self, place) {
            (_, Some(place)) => report.context(place, format!("{size} allocated here")),
            (Self::Nothing, _) => report,
            _ => report.note(format!("{self} has {size}")),
        }
    }
}

pub struct BadAccess {
    pub scene: Scene,
    pub actor: Actor,
    pub writes: bool,
    pub object: Object,
    pub is_freed: bool,
    /// From the object's start. With no object, it is the address.
    pub offset: isize,
    pub bytes: Option<usize>,
}

impl BadAccess {
    /// In a library's kernel, a bad access to global memory is the caller's mistake.
    fn of_caller(&self) -> Option<Report> {
        let caller = self.scene.launched.library_caller()?;
        let Self { writes, is_freed, offset, .. } = *self;
        match &self.object {
            Object::Nothing => Some(WildOperand { caller, writes, address: offset.cast_unsigned() }.describe()),
            Object::Memory(memory) if is_freed || !memory.is_of_library() => {
                let start = memory.address.wrapping_add_signed(offset);
                let bytes = start..start.wrapping_add(self.bytes.unwrap_or(1));
                let access = &HostAccess { bytes, writes, site: caller.site.clone() };
                Some(BadRange { access, call: Some(caller.function), memory, is_freed }.describe())
            }
            _ => None,
        }
    }
}

impl Finding for BadAccess {
    fn describe(&self) -> Report {
        if let Some(report) = self.of_caller() {
            return report;
        }
        let Self { actor, object, offset, .. } = self;
        let verb = verb(self.writes);
        let amount = self.bytes.map_or(String::new(), |bytes| format!("{} ", count(bytes, "byte")));
        let (kind, title) = match object {
            _ if self.is_freed => (Kind::UseAfterFree, format!("a kernel {verb} {object} that has been freed")),
            Object::Nothing => (Kind::OutOfBounds, format!("a kernel {verb} through a pointer to no allocation")),
            _ if *offset < 0 => (Kind::OutOfBounds, format!("a kernel {verb} before the start of {object}")),
            _ => (Kind::OutOfBounds, format!("a kernel {verb} past the end of {object}")),
        };
        let at = if let Object::Nothing = object { format!("address {offset:#x}") } else { format!("offset {offset}") };
        let mut report = Report::error(kind, title).at(actor.place.clone(), format!("{actor} {verb} {amount}at {at}"));
        if let Object::Memory(record) = object
            && let Some(place) = record.freed().filter(|_| self.is_freed).and_then(memory::Origin::place)
        {
            report = report.context(place, "freed here");
        }
        let report = self.scene.add_to(object.add_to(report));
        match object {
            _ if self.is_freed => report.help("free it after the last launch that uses it"),
            Object::Shared { name: None, .. } => report.help("the launch's third argument is its size in bytes"),
            _ => report,
        }
    }
}

/// A kernel follows a pointer to the host's ordinary memory, which few GPUs can reach.
pub struct HostPointer {
    pub scene: Scene,
    pub actor: Actor,
    pub writes: bool,
}

impl Finding for HostPointer {
    fn describe(&self) -> Report {
        if let Some(caller) = self.scene.launched.library_caller() {
            return OrdinaryOperand { caller, writes: self.writes }.describe();
        }
        let (actor, verb) = (&self.actor, verb(self.writes));
        let report = Report::warning(Kind::OutOfBounds, format!("a kernel {verb} the host's ordinary memory"))
            .at(actor.place.clone(), format!("{actor} {verb} it here"))
            .note("the CPU device can reach it, but most GPUs fault");
        self.scene.add_to(report).help("pass memory from hipMalloc, hipMallocManaged or hipHostMalloc")
    }
}

pub struct BadFree {
    pub scene: Scene,
    pub place: Place,
    pub address: Address,
    pub memory: Option<Arc<Record>>,
}

impl Finding for BadFree {
    fn describe(&self) -> Report {
        let memory = self.memory.as_ref();
        let freed = memory.filter(|record| record.address == self.address).and_then(|record| record.freed()?.place());
        let report = match freed {
            Some(first) => Report::error(Kind::UseAfterFree, "a kernel frees memory twice")
                .at(self.place.clone(), "freed again here")
                .context(first, "first freed here"),
            None => Report::error(Kind::UseAfterFree, "a kernel frees a pointer that no kernel's `malloc` gave")
                .at(self.place.clone(), "freed here"),
        };
        self.scene.add_to(memory.map_or(Object::Nothing, |record| Object::Memory(record.clone())).add_to(report))
    }
}

#[derive(Clone, Copy)]
pub enum Fate {
    Used,
    /// It is stored as it is, and the host then fetches that.
    ReachesHost,
}

pub struct UnsetRead {
    pub scene: Scene,
    pub reader: Actor,
    pub object: Object,
    pub offset: usize,
    pub bytes: usize,
    pub user: Actor,
    pub fate: Fate,
    /// The read of other unset memory that was copied to these bytes.
    pub copied_from: Option<Original>,
}

/// What is kept of an earlier [`UnsetRead`]. It holds no other, so a chain of copies takes no more room than one.
pub struct Original {
    place: Place,
    /// What to say if a library has only moved the value to memory of its own.
    for_caller: Option<Report>,
}

impl From<&UnsetRead> for Original {
    fn from(read: &UnsetRead) -> Self {
        Self { place: read.place(), for_caller: read.of_caller().map(|report| Report { notes: Vec::new(), ..report }) }
    }
}

impl UnsetRead {
    /// Where the program sees the read.
    pub fn place(&self) -> Place {
        let site = &self.scene.launched;
        if site.is_in_library() { site.into() } else { self.reader.place.clone() }
    }

    /// In a library's kernel, an unset operand is the caller's mistake, even once it has been copied to scratch memory.
    fn of_caller(&self) -> Option<Report> {
        let caller = self.scene.launched.library_caller()?;
        let Object::Memory(memory) = &self.object else { return None };
        if memory.is_of_library() {
            return self.copied_from.as_ref()?.for_caller.clone();
        }
        let start = memory.address + self.offset;
        Some(self.add_history(UnsetOperand { caller, memory, bytes: start..start + self.bytes }.describe()))
    }

    fn add_history(&self, mut report: Report) -> Report {
        if let Some(original) = &self.copied_from {
            report =
                report.context(original.place.clone(), "they hold a copy of what was read here, which was unset too");
        }
        if let Fate::ReachesHost = self.fate {
            report = report.note("the host then copies the value back");
        }
        report
    }
}

impl Finding for UnsetRead {
    fn describe(&self) -> Report {
        if let Some(report) = self.of_caller() {
            return report;
        }
        let Self { reader, object, offset, .. } = self;
        let mut report =
            Report::error(Kind::Uninitialized, format!("a kernel reads {object} where nothing was written"))
                .at(reader.place.clone(), format!("{reader} reads {} at offset {offset}", count(self.bytes, "byte")));
        if !self.user.shares_line_with(reader) {
            let text = if let Fate::Used = self.fate { "the value is used here" } else { "the value is stored here" };
            report = report.context(self.user.place.clone(), text);
        }
        let report = self.add_history(report);
        self.scene.add_to(object.add_to(report)).help(match object {
            Object::Shared { .. } => {
                "shared memory starts with no value in each block: write it, then `__syncthreads()`"
            }
            _ => "new memory is not zero: set all of it first, and mind that `hipMemset` and `hipMemcpy` count bytes",
        })
    }
}

/// What another thread of the block does while one waits at a barrier.
#[derive(Clone, Copy)]
pub enum Meanwhile {
    WaitsElsewhere,
    ComesLater,
    Returns,
}

pub struct BarrierDivergence {
    pub scene: Scene,
    pub waiting: Actor,
    pub other: Actor,
    pub meanwhile: Meanwhile,
}

impl Finding for BarrierDivergence {
    fn describe(&self) -> Report {
        let (Self { waiting, other, .. }, kind) = (self, Kind::BarrierDivergence);
        let report = match self.meanwhile {
            Meanwhile::WaitsElsewhere => Report::error(kind, "threads of one block wait at different barriers")
                .at(waiting.place.clone(), format!("{waiting} waits here"))
                .at(other.place.clone(), format!("{other} waits here")),
            Meanwhile::ComesLater => Report::error(kind, "threads of one block come to a barrier at different times")
                .at(waiting.place.clone(), format!("{waiting} waits here, and {other} only in a later round")),
            Meanwhile::Returns => Report::warning(kind, "some threads of a block end without coming to a barrier")
                .at(waiting.place.clone(), format!("{waiting} waits here, but {other} never does")),
        };
        self.scene.add_to(report).help("put the barrier where every thread of the block comes to it equally often")
    }
}

pub struct WrongWaveSize {
    pub scene: Scene,
    pub actor: Actor,
    pub mistake: WaveMistake,
    pub detail: u64,
}

impl Finding for WrongWaveSize {
    fn describe(&self) -> Report {
        let Self { actor, detail, .. } = self;
        let (title, text, help) = match self.mistake {
            WaveMistake::BallotCut => (
                "a ballot of 64 lanes is cut to 32 bits",
                format!("{actor} loses the upper half of {detail:#x}"),
                "keep lane masks in `unsigned long long`, and count them with `__popcll` and `__ffsll`",
            ),
            WaveMistake::NarrowLaneBit => (
                "a 32-bit mask has no bit for the upper 32 lanes",
                format!("{actor} shifts it by {detail}"),
                "write `1ull << lane`",
            ),
            WaveMistake::ShuffleBeyondWave => (
                "a shuffle reaches beyond a wave of 32 lanes",
                format!("{actor} asks for the lane {detail} away, and gets its own value"),
                "start from `warpSize / 2`",
            ),
        };
        self.scene.add_to(Report::warning(Kind::WaveSize, title).at(actor.place.clone(), text)).help(help)
    }
}

pub struct WrongLaneMask {
    pub scene: Scene,
    pub actor: Actor,
    pub mask: u64,
}

impl Finding for WrongLaneMask {
    fn describe(&self) -> Report {
        let Self { actor, mask, .. } = self;
        let report = Report::error(Kind::LaneMask, "a `_sync` function's mask is not the lanes that call it")
            .at(actor.place.clone(), format!("{actor} passes {mask:#x}"))
            .note("ROCm 7.2 traps here, unless NDEBUG is defined");
        self.scene.add_to(report).help(
            "pass `__activemask()`, or a `__ballot` of the branch's condition; a wave may be partial, or have 64 lanes",
        )
    }
}

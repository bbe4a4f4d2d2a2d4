//! A finding in words, as it travels from the checked program to the `rosehip` command of the same build.

use std::ffi::OsString;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Kind {
    OutOfBounds,
    UseAfterFree,
    Uninitialized,
    DataRace,
    BarrierDivergence,
    WaveSize,
    LaneMask,
    StreamRace,
    HostAccess,
    Leak,
}

impl Kind {
    /// The kinds that `--allow`, suppressions and SARIF's rules know. A new one must be added here by hand.
    pub const ALL: [Self; 10] = [
        Self::OutOfBounds,
        Self::UseAfterFree,
        Self::Uninitialized,
        Self::DataRace,
        Self::BarrierDivergence,
        Self::WaveSize,
        Self::LaneMask,
        Self::StreamRace,
        Self::HostAccess,
        Self::Leak,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::OutOfBounds => "out-of-bounds",
            Self::UseAfterFree => "use-after-free",
            Self::Uninitialized => "uninitialized",
            Self::DataRace => "data-race",
            Self::BarrierDivergence => "barrier-divergence",
            Self::WaveSize => "wave-size",
            Self::LaneMask => "lane-mask",
            Self::StreamRace => "stream-race",
            Self::HostAccess => "host-access",
            Self::Leak => "leak",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::OutOfBounds => "An access lies outside the memory that it was meant for.",
            Self::UseAfterFree => "Memory is used after it was freed.",
            Self::Uninitialized => "A kernel reads memory that nothing wrote.",
            Self::DataRace => "Threads of one kernel touch the same bytes, with nothing ordering them.",
            Self::BarrierDivergence => "The threads of a block do not all reach the same barrier.",
            Self::WaveSize => "Code holds for only one wave size.",
            Self::LaneMask => "The mask of a `_sync` function is not the set of lanes that call it.",
            Self::StreamRace => "Work in two streams touches the same bytes, with nothing ordering it.",
            Self::HostAccess => "The host touches device memory, or memory that unfinished work uses.",
            Self::Leak => "Memory is never freed.",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Severity {
    Warning,
    Error,
}

/// A position in a source file. A line or column of zero is unknown.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Source {
    /// Joined to the directory of the compilation.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// Mangled or not.
    pub function: String,
}

/// An instruction of the host.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Instruction {
    /// The executable or shared object.
    pub object: OsString,
    /// As that file counts addresses.
    pub address: u64,
}

/// Innermost first. A report shows the first entry that is the user's own code.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Place {
    Device(Arc<[Source]>),
    Host(Arc<[Instruction]>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub place: Place,
    pub text: String,
    /// The fault is here, or between here and the first label. Other labels only give context.
    pub is_at_fault: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub kind: Kind,
    pub severity: Severity,
    pub title: String,
    /// The first is the place to mend.
    pub labels: Vec<Label>,
    /// The first place is a load by the host, whose line the optimiser may have changed.
    pub starts_at_load: bool,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Report {
    pub fn error(kind: Kind, title: impl Into<String>) -> Self {
        let (title, labels, notes) = (title.into(), Vec::new(), Vec::new());
        Self { kind, severity: Severity::Error, title, labels, starts_at_load: false, notes, help: None }
    }

    pub fn warning(kind: Kind, title: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(kind, title) }
    }

    /// Reports of one kind and severity that have the same such places are shown once.
    pub fn at(mut self, place: impl Into<Place>, text: impl Into<String>) -> Self {
        self.labels.push(Label { place: place.into(), text: text.into(), is_at_fault: true });
        self
    }

    pub fn context(mut self, place: impl Into<Place>, text: impl Into<String>) -> Self {
        self.labels.push(Label { place: place.into(), text: text.into(), is_at_fault: false });
        self
    }

    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    pub fn help(self, text: impl Into<String>) -> Self {
        Self { help: Some(text.into()), ..self }
    }
}

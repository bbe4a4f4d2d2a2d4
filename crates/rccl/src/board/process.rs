//! Tells whether a rank's process is still there.

use std::io;

use crate::prelude::*;

/// The time tells it apart from a later process with the same number.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable, PartialEq, Eq)]
pub struct Process {
    pub id: u64,
    started: u64,
}

/// What `/proc/PID/stat` says.
struct Statistics {
    is_zombie: bool,
    threads: u64,
    started: u64,
}

impl Statistics {
    fn read(id: u64) -> io::Result<Self> {
        let line = std::fs::read(format!("/proc/{id}/stat"))?;
        Self::parse(&String::from_utf8_lossy(&line)).ok_or_else(|| io::ErrorKind::InvalidData.into())
    }

    /// The fields are numbered as in proc(5). The second is a name in parentheses, which may hold any character.
    fn parse(line: &str) -> Option<Self> {
        let fields: Vec<_> = line.rsplit_once(')')?.1.split_whitespace().collect();
        let field = |number: usize| fields.get(number - 3).copied();
        let is_zombie = matches!(field(3)?, "Z" | "X");
        Some(Self { is_zombie, threads: field(20)?.parse().ok()?, started: field(22)?.parse().ok()? })
    }
}

impl Process {
    pub fn own() -> Result<Self, Failure> {
        let id = std::process::id().into();
        let failure = |error| Failure::of_system(format_args!("cannot read /proc/{id}/stat: {error}"));
        Ok(Self { id, started: Statistics::read(id).map_err(failure)?.started })
    }

    pub fn has_ended(self) -> bool {
        match Statistics::read(self.id) {
            // The first thread is a zombie as soon as it ends, even if others go on.
            Ok(found) => found.started != self.started || (found.is_zombie && found.threads <= 1),
            Err(error) => matches!(error.raw_os_error(), Some(libc::ENOENT | libc::ESRCH)),
        }
    }
}

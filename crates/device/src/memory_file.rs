//! Files that live in memory, and a way for another process to find one.

use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, AsRawFd, FromRawFd};
use std::os::unix::fs::{FileExt, MetadataExt};

use serde::{Deserialize, Serialize};

use crate::{Error, Result, Ticket, check_file_size};

const MAGIC: [u8; 4] = *b"rhip";
/// What the system shows as the path of our files.
const SHOWN_PATH: &str = "/memfd:rosehip (deleted)";

/// An empty one.
pub fn memory_file() -> io::Result<File> {
    // SAFETY: the name is a C string.
    match unsafe { libc::memfd_create(c"rosehip".as_ptr(), libc::MFD_CLOEXEC) } {
        -1 => Err(io::Error::last_os_error()),
        // SAFETY: the descriptor is new.
        descriptor => Ok(unsafe { File::from_raw_fd(descriptor) }),
    }
}

/// One that holds these bytes, and is read from its start.
pub fn memory_file_with(contents: &[u8]) -> io::Result<File> {
    check_file_size(contents.len())?;
    memory_file().and_then(|file| file.write_all_at(contents, 0).map(|()| file))
}

/// One that holds zeros.
pub fn sized_memory_file(bytes: usize) -> Result<File> {
    check_file_size(bytes).map_err(cannot_share)?;
    memory_file().and_then(|file| file.set_len(bytes as u64).map(|()| file)).map_err(cannot_share)
}

pub fn cannot_share(cause: io::Error) -> Error {
    Error::System(format!("cannot share memory between processes: {cause}"))
}

/// Whether some process made it with [`memory_file`].
pub fn is_memory_file(file: impl AsFd) -> bool {
    is_ours(&format!("/proc/self/fd/{}", file.as_fd().as_raw_fd()))
}

fn is_ours(link: &str) -> bool {
    fs::read_link(link).is_ok_and(|path| path.as_os_str() == SHOWN_PATH)
}

/// Part of a memory file, which the same user's processes can open for as long as its owner keeps the file open.
#[derive(Serialize, Deserialize)]
pub struct FileRange {
    magic: [u8; 4],
    process: u32,
    descriptor: i32,
    inode: u64,
    pub offset: usize,
    pub bytes: usize,
    /// Tells apart successive uses of the range.
    pub serial: u64,
}

impl FileRange {
    pub fn ticket(file: &File, offset: usize, bytes: usize, serial: u64) -> Result<Ticket> {
        let (process, descriptor) = (std::process::id(), file.as_raw_fd());
        let inode = file.metadata().map_err(cannot_share)?.ino();
        let mut ticket = [0; size_of::<Ticket>()];
        postcard::to_slice(&Self { magic: MAGIC, process, descriptor, inode, offset, bytes, serial }, &mut ticket)
            .map_err(|error| cannot_share(io::Error::other(error)))?;
        Ok(ticket)
    }

    pub fn from_ticket(ticket: &Ticket) -> Option<Self> {
        postcard::from_bytes(ticket).ok().filter(|range: &Self| range.magic == MAGIC && range.bytes > 0)
    }

    pub fn is_own(&self) -> bool {
        self.process == std::process::id()
    }

    /// The owner may have closed the file and reused its descriptor, so nothing else is ever opened.
    pub fn open(&self) -> Option<File> {
        let link = format!("/proc/{}/fd/{}", self.process, self.descriptor);
        let file = File::options().read(true).write(true).open(is_ours(&link).then_some(&link)?).ok()?;
        let (metadata, end) = (file.metadata().ok()?, self.offset.checked_add(self.bytes)?);
        (metadata.ino() == self.inode && end as u64 <= metadata.len()).then_some(file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_opens_only_its_own_file() {
        let opens = |ticket: Result<Ticket>| FileRange::from_ticket(&ticket.unwrap()).unwrap().open().is_some();
        let (file, other) = (sized_memory_file(100).unwrap(), tempfile::tempfile().unwrap());
        other.set_len(100).unwrap();
        assert!(opens(FileRange::ticket(&file, 40, 60, u64::MAX)));
        assert!(!opens(FileRange::ticket(&file, 41, 60, 0)));
        assert!(!opens(FileRange::ticket(&other, 0, 1, 0)));
        let stale = FileRange::ticket(&file, 0, 1, 0);
        drop(file);
        let _successor = sized_memory_file(100).unwrap();
        assert!(!opens(stale));
        assert!(FileRange::from_ticket(&[0; 64]).is_none() && FileRange::from_ticket(&[255; 64]).is_none());
    }
}

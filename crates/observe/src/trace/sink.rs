//! Writes records through a shared mapping, so that they cost no system call and survive a crash or `_exit`.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::sync::Mutex;

use rosehip_device::process::PerProcess;
use rosehip_device::{SharedMapping, Unpoisoned, check_file_size};

use super::{DIRECTORY, Event, Moment, Record};

const CHUNK_BYTES: usize = 256 << 10;
/// Kept free at the end of each chunk, to say so if there can be no other.
const RESERVED_BYTES: usize = 32;

static SINK: PerProcess<Mutex<Sink>> = PerProcess::new(Mutex::default);

#[derive(Default)]
struct Sink {
    /// The program may close any descriptor, so none is kept.
    path: Option<PathBuf>,
    file_bytes: usize,
    chunk: Option<SharedMapping>,
    used: usize,
    has_failed: bool,
}

pub(super) fn write(record: &Record) {
    let Some(directory) = &*DIRECTORY else { return };
    let bytes = encode(record);
    let mut sink = SINK.get().lock().unpoisoned();
    if sink.path.is_none() {
        let (id, at) = (std::process::id(), Moment::now());
        let name = std::env::args_os().next().unwrap_or_default();
        sink.path = Some(directory.join(format!("{:020}-{}", at.nanoseconds, at.thread)));
        sink.append(&encode(&Record { at, event: Event::Process { id, name: name.to_string_lossy() } }));
    }
    sink.append(&bytes);
}

fn encode(record: &Record) -> Vec<u8> {
    postcard::to_stdvec_cobs(record).unwrap_or_default()
}

impl Sink {
    fn append(&mut self, bytes: &[u8]) {
        if self.has_failed {
            return;
        }
        let needed = bytes.len() + RESERVED_BYTES;
        if self.has_room(needed) || self.grow(needed.next_multiple_of(CHUNK_BYTES)).is_some() {
            self.put(bytes);
        } else {
            self.has_failed = true;
            self.put(&encode(&Record { at: Moment::now(), event: Event::Lost }));
        }
    }

    fn has_room(&self, bytes: usize) -> bool {
        self.chunk.as_ref().is_some_and(|chunk| self.used + bytes <= chunk.bytes())
    }

    fn put(&mut self, bytes: &[u8]) {
        if let Some(chunk) = self.chunk.as_ref().filter(|_| self.has_room(bytes.len())) {
            // SAFETY: the range lies within the mapping, which only we write.
            unsafe { ((chunk.address() + self.used) as *mut u8).copy_from(bytes.as_ptr(), bytes.len()) };
            self.used += bytes.len();
        }
    }

    fn grow(&mut self, bytes: usize) -> Option<()> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(self.path.as_ref()?).ok()?;
        check_file_size(self.file_bytes + bytes).ok()?;
        // SAFETY: the descriptor is open. Without real blocks, a full disk would raise SIGBUS.
        (unsafe { libc::posix_fallocate(file.as_raw_fd(), self.file_bytes as _, bytes as _) } == 0).then_some(())?;
        self.chunk = Some(SharedMapping::new(Some((&file, self.file_bytes)), bytes).ok()?);
        (self.file_bytes, self.used) = (self.file_bytes + bytes, 0);
        Some(())
    }
}

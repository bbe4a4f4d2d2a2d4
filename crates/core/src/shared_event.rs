//! The part of an event that other processes can record and wait for.
//!
//! Records are numbered in shared memory. A stream that reaches one writes its number into a ring, since records on
//! different streams are reached in any order.

use std::fs::File;
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::time::Duration;

use rosehip_device::{self as backend, FileRange, Marker, SharedMapping, Ticket, sized_memory_file};

use crate::{Error, Result, Stream, require};

/// With this many records outstanding, the next waits for the oldest.
const RING: usize = 4096;

#[repr(C)]
struct Board {
    records: AtomicU64,
    reached: [AtomicU64; RING],
    /// Sleepers wait for it to change.
    changes: AtomicU32,
}

/// Sets the ticket apart from one for an allocation, whose serial is never zero.
const SERIAL: u64 = 0;

pub(crate) struct SharedEvent {
    file: File,
    mapping: SharedMapping,
    /// The number of the last record made through this object.
    own_record: AtomicU64,
}

impl SharedEvent {
    pub fn create() -> Result<Arc<Self>> {
        Self::in_file(sized_memory_file(size_of::<Board>())?)
    }

    pub fn open(ticket: &Ticket) -> Result<Arc<Self>> {
        let is_event = |range: &FileRange| (range.serial, range.bytes) == (SERIAL, size_of::<Board>());
        let range = FileRange::from_ticket(ticket).filter(is_event).ok_or(Error::InvalidValue)?;
        require(!range.is_own(), Error::InvalidContext)?;
        Self::in_file(range.open().ok_or(Error::InvalidValue)?)
    }

    fn in_file(file: File) -> Result<Arc<Self>> {
        let mapping = SharedMapping::new(Some((&file, 0)), size_of::<Board>())?;
        Ok(Arc::new(Self { file, mapping, own_record: AtomicU64::new(0) }))
    }

    pub fn ticket(&self) -> Result<Ticket> {
        Ok(FileRange::ticket(&self.file, 0, size_of::<Board>(), SERIAL)?)
    }

    fn board(&self) -> &Board {
        // SAFETY: the mapping is aligned and large enough, and any bytes are valid atomics.
        unsafe { &*(self.mapping.address() as *const Board) }
    }

    pub fn record(self: &Arc<Self>, stream: &Stream) -> Result<()> {
        let number = self.board().records.fetch_add(1, SeqCst) + 1;
        self.wait_for(number.saturating_sub(RING as u64));
        let arrival = Arrival(SharedRecord { event: self.clone(), number });
        stream.call_once(move || drop(arrival))?;
        self.own_record.store(number, SeqCst);
        Ok(())
    }

    /// The newest record, if it was made elsewhere.
    pub fn foreign_record(self: &Arc<Self>) -> Option<Arc<dyn Marker>> {
        let number = self.board().records.load(SeqCst);
        (number != self.own_record.load(SeqCst)).then(|| Arc::new(SharedRecord { event: self.clone(), number }) as _)
    }

    fn slot(&self, number: u64) -> &AtomicU64 {
        &self.board().reached[number as usize % RING]
    }

    fn has_reached(&self, number: u64) -> bool {
        self.slot(number).load(SeqCst) >= number
    }

    fn wait_for(&self, number: u64) {
        loop {
            let changes = self.board().changes.load(SeqCst);
            if self.has_reached(number) {
                return;
            }
            self.futex(libc::FUTEX_WAIT, changes);
        }
    }

    fn futex(&self, operation: libc::c_int, value: u32) {
        let no_timeout = ptr::null::<libc::timespec>();
        // SAFETY: the word is mapped.
        unsafe { libc::syscall(libc::SYS_futex, self.board().changes.as_ptr(), operation, value, no_timeout) };
    }
}

struct SharedRecord {
    event: Arc<SharedEvent>,
    number: u64,
}

impl Marker for SharedRecord {
    fn is_reached(&self) -> backend::Result<bool> {
        Ok(self.event.has_reached(self.number))
    }

    fn wait(&self) -> backend::Result<()> {
        self.event.wait_for(self.number);
        Ok(())
    }

    fn time(&self) -> backend::Result<Duration> {
        Err(backend::Error::Unsupported("an event that processes share is not timed".into()))
    }
}

/// Reaches the record when dropped, so that one which could not be queued holds up no other process.
struct Arrival(SharedRecord);

impl Drop for Arrival {
    fn drop(&mut self) {
        let SharedRecord { event, number } = &self.0;
        event.slot(*number).store(*number, SeqCst);
        event.board().changes.fetch_add(1, SeqCst);
        event.futex(libc::FUTEX_WAKE, i32::MAX as u32);
    }
}

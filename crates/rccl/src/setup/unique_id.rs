//! An id names a board's file by the process that made it and holds it open, and names that process's machine.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;

use rosehip_device::process::PerProcess;
use rosehip_device::{FileRange, Ticket};

use crate::board::{Doorway, HEADER_BYTES, Words};
use crate::prelude::*;

/// Ranks with different versions of rosehip may lay their boards out differently.
const MAGIC: &str = concat!("rosehip ", env!("CARGO_PKG_VERSION"));

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Id {
    magic: Words<[u8; 24]>,
    /// It is new at each start of a machine.
    boot: Words<[u8; 32]>,
    /// The numbers of processes mean something only within this.
    namespace: u64,
    ticket: Ticket,
}

impl Id {
    fn here(ticket: Ticket) -> Self {
        let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default().replace('-', "");
        let namespace = fs::metadata("/proc/self/ns/pid").map_or(0, |found| found.ino());
        Self { magic: Words::new(MAGIC), boot: Words::new(&boot), namespace, ticket }
    }
}

/// The files of this process's ids that some rank has yet to open.
static OFFERED: PerProcess<Mutex<Vec<(File, Doorway)>>> = PerProcess::new(Mutex::default);

pub fn close_used_ids() {
    OFFERED.get().lock().unpoisoned().retain(|(_, doorway)| !doorway.is_closed());
}

pub fn ticket_for(file: &File) -> Result<Ticket, Failure> {
    FileRange::ticket(file, 0, HEADER_BYTES, 0).map_err(Failure::of_system)
}

pub fn open_ticket(ticket: &Ticket) -> Option<File> {
    FileRange::from_ticket(ticket)?.open()
}

/// It does not start the runtime, so a program may fork its ranks afterwards.
pub fn new_id() -> Result<ncclUniqueId, Failure> {
    close_used_ids();
    let file = Doorway::new_file()?;
    let id = Id::here(ticket_for(&file)?);
    let doorway = Doorway::of(&file)?;
    OFFERED.get().lock().unpoisoned().push((file, doorway));
    Ok(bytemuck::cast(id))
}

pub fn open_id(id: ncclUniqueId) -> Result<File, Failure> {
    let given: Id = bytemuck::cast(id);
    let here = Id::here(given.ticket);
    if given.magic != here.magic {
        return Err(Failure::new(ncclInvalidArgument, format_args!("the id is not from ncclGetUniqueId of {MAGIC}")));
    }
    if (given.boot, given.namespace) != (here.boot, here.namespace) {
        let message = "the id was made on another machine or in another container, and rosehip connects only the \
                       processes of one";
        return Err(Failure::new(ncclInvalidUsage, message));
    }
    let message = "the id has been used already, or the process that made it has ended or is another user's";
    open_ticket(&given.ticket).ok_or_else(|| Failure::of_system(message))
}

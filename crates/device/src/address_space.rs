//! What a back end implements so that programs can map memory themselves, and share it with other processes.

use std::os::fd::{BorrowedFd, OwnedFd};

use crate::{Address, Device, Memory, Result};

/// Names an allocation to other processes on this machine.
pub type Ticket = [u8; 64];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    None,
    Read,
    ReadWrite,
}

pub trait AddressSpace: Send + Sync {
    /// A power of two. The sizes, offsets and addresses of reservations and mappings are multiples of it.
    fn granularity(&self) -> Result<usize>;
    /// Addresses with no memory behind them, at `wanted` if that is not zero and is free. The alignment is a power of two,
    /// and at least the granularity. The runtime drops the result only when nothing is mapped there.
    fn reserve(&self, bytes: usize, alignment: usize, wanted: Address) -> Result<Box<dyn Memory>>;
    fn create_pages(&self, bytes: usize, is_exportable: bool) -> Result<Box<dyn Pages>>;
    /// Nothing means that the file is not from [`Pages::export`].
    fn import_pages(&self, file: BorrowedFd) -> Result<Option<Box<dyn Pages>>>;
    /// The list names every device that has ever been given access to the mapping. They are all of this kind.
    ///
    /// # Safety
    /// The range is one mapping of this device's pages, and no copy or fill needs an access that it loses.
    unsafe fn set_access(&self, address: Address, bytes: usize, grants: &[(&dyn Device, Access)]) -> Result<()>;

    /// For a whole allocation of this device's memory. `serial` differs from that of any other at this address.
    fn export_allocation(&self, address: Address, bytes: usize, serial: u64) -> Result<Ticket>;
    /// Whether this process gave it out.
    fn is_own(&self, ticket: &Ticket) -> bool;
    /// The memory and its size. Nothing means that the ticket is not one, or that its process has gone.
    fn open_allocation(&self, ticket: &Ticket) -> Result<Option<(Box<dyn Memory>, usize)>>;
}

/// Memory with no address. The runtime keeps it for as long as it is mapped.
pub trait Pages: Send + Sync {
    /// Not every device knows it for imported pages.
    fn bytes(&self) -> Option<usize>;
    /// Nothing has access at first. Dropping the result leaves the addresses reserved.
    ///
    /// # Safety
    /// The range is reserved by this kind of device, and not mapped.
    unsafe fn map(&self, address: Address, offset: usize, bytes: usize) -> Result<Box<dyn Memory>>;
    /// They were made exportable, or imported.
    fn export(&self) -> Result<OwnedFd>;
}

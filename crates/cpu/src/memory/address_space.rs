//! Memory that programs map themselves, or share with other processes.

use std::fs::File;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::sync::Arc;

use rosehip_device::{
    Access, Address, AddressSpace, Device, Error, FileRange, Memory, Pages, Result, SharedMapping, Ticket,
    cannot_share, is_memory_file, sized_memory_file,
};

use super::mapping::{Reservation, protect};
use super::{Budget, Charge, page_bytes};
use crate::device::Common;

pub struct CpuAddressSpace {
    pub common: Arc<Common>,
    pub budget: Arc<Budget>,
}

impl AddressSpace for CpuAddressSpace {
    fn granularity(&self) -> Result<usize> {
        Ok(page_bytes())
    }

    fn reserve(&self, bytes: usize, alignment: usize, wanted: Address) -> Result<Box<dyn Memory>> {
        Ok(Box::new(Reservation::aligned(bytes, alignment, wanted)?))
    }

    fn create_pages(&self, bytes: usize, is_exportable: bool) -> Result<Box<dyn Pages>> {
        let charge = self.budget.charge(bytes)?;
        // Programs make thousands of these, and may open only a thousand files.
        let file = is_exportable.then(|| sized_memory_file(bytes)).transpose()?;
        CpuPages::boxed(file, bytes, Some(charge))
    }

    fn import_pages(&self, file: BorrowedFd) -> Result<Option<Box<dyn Pages>>> {
        if !is_memory_file(file) {
            return Ok(None);
        }
        let file = File::from(file.try_clone_to_owned().map_err(cannot_share)?);
        let bytes = file.metadata().map_err(cannot_share)?.len() as usize;
        (bytes >= page_bytes()).then(|| CpuPages::boxed(Some(file), bytes, None)).transpose()
    }

    /// The CPU devices and the host have one page table between them.
    unsafe fn set_access(&self, address: Address, bytes: usize, grants: &[(&dyn Device, Access)]) -> Result<()> {
        let widest = grants.iter().map(|&(_, access)| access).max().unwrap_or(Access::None);
        // SAFETY: as the caller promises. A kernel that loses an access gets an error.
        unsafe { protect(address..address + bytes, widest) }
    }

    fn export_allocation(&self, address: Address, bytes: usize, serial: u64) -> Result<Ticket> {
        if rosehip_check::session::is_on() {
            return rosehip_check::memory::export(address, bytes, serial);
        }
        self.common.device_heap.share(address, |file, offset| FileRange::ticket(file, offset, bytes, serial))
    }

    fn is_own(&self, ticket: &Ticket) -> bool {
        FileRange::from_ticket(ticket).is_some_and(|range| range.is_own())
    }

    fn open_allocation(&self, ticket: &Ticket) -> Result<Option<(Box<dyn Memory>, usize)>> {
        let Some((file, range)) = FileRange::from_ticket(ticket).and_then(|range| Some((range.open()?, range))) else {
            return Ok(None);
        };
        let skip = range.offset % page_bytes();
        let mapping = SharedMapping::new(Some((&file, range.offset - skip)), skip + range.bytes)?;
        Ok(Some((Box::new(Opened { mapping, skip }), range.bytes)))
    }
}

struct Opened {
    mapping: SharedMapping,
    skip: usize,
}

impl Memory for Opened {
    fn address(&self) -> Address {
        self.mapping.address() + self.skip
    }
}

struct CpuPages {
    /// At an address that the program never learns.
    mapping: SharedMapping,
    file: Option<File>,
    _charge: Option<Charge>,
}

impl CpuPages {
    fn boxed(file: Option<File>, bytes: usize, charge: Option<Charge>) -> Result<Box<dyn Pages>> {
        let mapping = SharedMapping::new(file.as_ref().map(|file| (file, 0)), bytes)?;
        Ok(Box::new(Self { mapping, file, _charge: charge }))
    }
}

impl Pages for CpuPages {
    fn bytes(&self) -> Option<usize> {
        Some(self.mapping.bytes())
    }

    unsafe fn map(&self, address: Address, offset: usize, bytes: usize) -> Result<Box<dyn Memory>> {
        let mapped = Box::new(Mapped { address, bytes });
        // SAFETY: the caller has reserved the range, and checked it against `bytes`.
        unsafe {
            self.mapping.alias(offset, bytes, address)?;
            protect(address..address + bytes, Access::None)?;
        }
        Ok(mapped)
    }

    fn export(&self) -> Result<OwnedFd> {
        let file = self.file.as_ref().ok_or_else(|| Error::Unsupported("the memory was not made exportable".into()))?;
        Ok(file.try_clone().map_err(cannot_share)?.into())
    }
}

struct Mapped {
    address: Address,
    bytes: usize,
}

impl Memory for Mapped {
    fn address(&self) -> Address {
        self.address
    }
}

impl Drop for Mapped {
    fn drop(&mut self) {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_FIXED;
        // SAFETY: the range is still reserved, and goes back to having nothing behind it.
        unsafe { libc::mmap(self.address as _, self.bytes, libc::PROT_NONE, flags, -1, 0) };
    }
}

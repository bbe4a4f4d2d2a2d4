//! Memory that programs map themselves, and memory shared with other processes.

use std::any::Any;
use std::ffi::{c_int, c_uint};
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::sync::Arc;

use rosehip_device::{Access, Address, AddressSpace, Device, Memory, Pages, Result, Ticket, Unpoisoned};

use crate::Gpu;
use crate::context::Context;
use crate::driver::{Driver, Grant, Handle, IpcHandle, Location, PageProperties};
use crate::status::Status;

const ON_DEVICE: c_uint = 1;
const PINNED: c_uint = 1;
const FILE_DESCRIPTOR: c_uint = 1;
const MINIMUM_GRANULARITY: c_uint = 0;
const ENABLE_PEERS: c_uint = 1;

fn location(device: c_int) -> Location {
    Location { kind: ON_DEVICE, device }
}

fn page_properties(device: c_int, is_exportable: bool) -> PageProperties {
    let handle_types = if is_exportable { FILE_DESCRIPTOR } else { 0 };
    PageProperties { kind: PINNED, handle_types, location: location(device), unused: [0; 2] }
}

/// A reservation, a mapping or another process's allocation.
struct Range {
    context: Arc<Context>,
    address: Address,
    bytes: usize,
    release: fn(&Driver, &Self) -> Status,
}

impl Memory for Range {
    fn address(&self) -> Address {
        self.address
    }
}

impl Drop for Range {
    fn drop(&mut self) {
        let _ = self.context.call(|driver| (self.release)(driver, self));
    }
}

impl AddressSpace for Gpu {
    fn granularity(&self) -> Result<usize> {
        let properties = page_properties(self.device, false);
        // SAFETY: the pointers are to locals.
        self.context()?.fetch(|driver, bytes| unsafe { (driver.granularity)(bytes, &properties, MINIMUM_GRANULARITY) })
    }

    fn reserve(&self, bytes: usize, alignment: usize, wanted: Address) -> Result<Box<dyn Memory>> {
        let context = self.context()?.clone();
        // SAFETY: the pointer is to a local.
        let address =
            context.fetch(|driver, address| unsafe { (driver.reserve)(address, bytes, alignment, wanted, 0) })?;
        // SAFETY: this range is the reservation.
        let release = |driver: &Driver, range: &Range| unsafe { (driver.unreserve)(range.address, range.bytes) };
        Ok(Box::new(Range { context, address, bytes, release }))
    }

    fn create_pages(&self, bytes: usize, is_exportable: bool) -> Result<Box<dyn Pages>> {
        let (context, properties) = (self.context()?.clone(), page_properties(self.device, is_exportable));
        // SAFETY: the pointers are to locals.
        let handle = context.fetch(|driver, handle| unsafe { (driver.create_pages)(handle, bytes, &properties, 0) })?;
        Ok(Box::new(GpuPages { context, handle, bytes: Some(bytes) }))
    }

    fn import_pages(&self, file: BorrowedFd) -> Result<Option<Box<dyn Pages>>> {
        let (context, file) = (self.context()?.clone(), file.as_raw_fd() as usize);
        // SAFETY: the pointer is to a local, and the driver checks the file.
        let handle = context.fetch(|driver, handle| unsafe { (driver.import_pages)(handle, file, FILE_DESCRIPTOR) });
        context.ensure_usable()?;
        Ok(handle.ok().map(|handle| Box::new(GpuPages { context, handle, bytes: None }) as _))
    }

    unsafe fn set_access(&self, address: Address, bytes: usize, grants: &[(&dyn Device, Access)]) -> Result<()> {
        let grant = |&(device, access): &(&dyn Device, Access)| {
            let access = match access {
                Access::None => 0,
                Access::Read => 1,
                Access::ReadWrite => 3,
            };
            Some(Grant { location: location((device as &dyn Any).downcast_ref::<Self>()?.device), access })
        };
        let grants: Vec<Grant> = grants.iter().filter_map(grant).collect();
        // SAFETY: the caller vouches for the range, and the list has that length.
        self.context()?.call(|driver| unsafe { (driver.set_access)(address, bytes, grants.as_ptr(), grants.len()) })
    }

    fn export_allocation(&self, address: Address, _bytes: usize, _serial: u64) -> Result<Ticket> {
        let mut handle = IpcHandle([0; size_of::<Ticket>()]);
        // SAFETY: the pointer is to a local.
        self.context()?.call(|driver| unsafe { (driver.export_allocation)(&mut handle, address) })?;
        self.tickets.lock().unpoisoned().insert(address, handle.0);
        Ok(handle.0)
    }

    fn is_own(&self, ticket: &Ticket) -> bool {
        self.tickets.lock().unpoisoned().values().any(|own| own == ticket)
    }

    fn open_allocation(&self, ticket: &Ticket) -> Result<Option<(Box<dyn Memory>, usize)>> {
        let context = self.context()?.clone();
        // SAFETY: the pointer is to a local, and the driver checks the ticket.
        let opened =
            context.fetch(|d, address| unsafe { (d.open_allocation)(address, IpcHandle(*ticket), ENABLE_PEERS) });
        let Ok(address) = opened else { return context.ensure_usable().map(|()| None) };
        // SAFETY: this range is the opened allocation.
        let release = |driver: &Driver, range: &Range| unsafe { (driver.close_allocation)(range.address) };
        let (range, mut bytes) = (Range { context, address, bytes: 0, release }, 0);
        // SAFETY: the pointers are to locals.
        let base: Address = range.context.fetch(|d, base| unsafe { (d.address_range)(base, &mut bytes, address) })?;
        Ok(Some((Box::new(range), bytes - (address - base))))
    }
}

struct GpuPages {
    context: Arc<Context>,
    handle: Handle,
    bytes: Option<usize>,
}

impl Pages for GpuPages {
    fn bytes(&self) -> Option<usize> {
        self.bytes
    }

    unsafe fn map(&self, address: Address, offset: usize, bytes: usize) -> Result<Box<dyn Memory>> {
        // SAFETY: the caller vouches for the range.
        self.context.call(|driver| unsafe { (driver.map)(address, bytes, offset, self.handle, 0) })?;
        // SAFETY: this range is the mapping.
        let release = |driver: &Driver, range: &Range| unsafe { (driver.unmap)(range.address, range.bytes) };
        Ok(Box::new(Range { context: self.context.clone(), address, bytes, release }))
    }

    fn export(&self) -> Result<OwnedFd> {
        // SAFETY: the pointer is to a local, and on success the driver hands over a new descriptor.
        unsafe {
            let file =
                self.context.fetch(|driver, file| (driver.export_pages)(file, self.handle, FILE_DESCRIPTOR, 0))?;
            Ok(OwnedFd::from_raw_fd(file))
        }
    }
}

impl Drop for GpuPages {
    fn drop(&mut self) {
        // SAFETY: we own the handle.
        let _ = self.context.call(|driver| unsafe { (driver.release_pages)(self.handle) });
    }
}

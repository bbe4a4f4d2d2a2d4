//! Allocations and registered host memory.

use std::ffi::c_uint;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use rosehip_device::{Address, Error, Memory, MemoryKind, Result};

use crate::context::Context;
use crate::driver::Driver;

/// Host memory that every context knows and kernels can reach.
const PORTABLE_AND_MAPPED: c_uint = 1 | 2;
const READ_ONLY: c_uint = 8;
const ATTACH_GLOBAL: c_uint = 1;

pub struct Allocation {
    context: Arc<Context>,
    kind: MemoryKind,
    address: Address,
    bytes: usize,
}

impl Allocation {
    pub fn new(context: &Arc<Context>, kind: MemoryKind, bytes: usize) -> Result<Self> {
        // The driver calls a size that overflows when rounded up invalid.
        if isize::try_from(bytes).is_err() || (kind == MemoryKind::Managed && oversubscribes(context, bytes)?) {
            return Err(Error::OutOfMemory);
        }
        // SAFETY: the pointer is to a local.
        let address = context.fetch(|driver, address| unsafe {
            match kind {
                MemoryKind::Device => (driver.allocate)(address, bytes),
                MemoryKind::Pinned => (driver.allocate_pinned)(address, bytes, PORTABLE_AND_MAPPED),
                MemoryKind::Managed => (driver.allocate_managed)(address, bytes, ATTACH_GLOBAL),
            }
        })?;
        if kind != MemoryKind::Pinned {
            context.allocated_bytes.fetch_add(bytes, Ordering::Relaxed);
        }
        Ok(Self { context: context.clone(), kind, address, bytes })
    }
}

/// More managed memory than the card holds can hang it. What nobody has touched yet still counts as free.
fn oversubscribes(context: &Context, bytes: usize) -> Result<bool> {
    let (free, total) = context.memory_bytes()?;
    Ok(bytes > free.min(total.saturating_sub(context.allocated_bytes.load(Ordering::Relaxed))))
}

impl Memory for Allocation {
    fn address(&self) -> Address {
        self.address
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        let driver = self.context.driver;
        let free = if self.kind == MemoryKind::Pinned {
            driver.free_pinned
        } else {
            self.context.allocated_bytes.fetch_sub(self.bytes, Ordering::Relaxed);
            driver.free
        };
        // SAFETY: we own the allocation, and the runtime has waited for the work that uses it.
        let _ = self.context.call(|_| unsafe { free(self.address) });
    }
}

pub struct Registration {
    context: Arc<Context>,
    host: Address,
    mapped: Address,
}

impl Registration {
    /// # Safety
    /// The range stays mapped until the result is dropped.
    pub unsafe fn new(context: &Arc<Context>, host: Address, bytes: usize) -> Result<Self> {
        // SAFETY: the caller vouches for the range.
        let register = |driver: &Driver, flags| unsafe { (driver.register)(host, bytes, flags) };
        // The driver takes pages that the host cannot write only if it is told so.
        if !context.attempt(|driver| register(driver, PORTABLE_AND_MAPPED))? {
            context.call(|driver| register(driver, PORTABLE_AND_MAPPED | READ_ONLY))?;
        }
        let mut registration = Self { context: context.clone(), host, mapped: 0 };
        // SAFETY: the pointer is to a local, and the range is registered.
        registration.mapped = context.fetch(|driver, mapped| unsafe { (driver.mapped_address)(mapped, host, 0) })?;
        Ok(registration)
    }
}

impl Memory for Registration {
    fn address(&self) -> Address {
        self.mapped
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        // SAFETY: we registered this address.
        let _ = self.context.call(|driver| unsafe { (driver.unregister)(self.host) });
    }
}

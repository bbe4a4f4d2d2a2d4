//! Pages from the system.

use std::ops::Range;

use rosehip_device::{Access, Address, Error, Memory, Result, page_bytes};

pub const HUGE_PAGE_BYTES: usize = 2 << 20;

/// # Safety
/// The caller owns the range, and nothing relies on an access that it loses.
pub unsafe fn protect(range: Range<Address>, access: Access) -> Result<()> {
    let protection = match access {
        Access::None => libc::PROT_NONE,
        Access::Read => libc::PROT_READ,
        Access::ReadWrite => libc::PROT_READ | libc::PROT_WRITE,
    };
    // SAFETY: as the caller promises.
    if unsafe { libc::mprotect(range.start as _, range.len(), protection) } == 0 {
        Ok(())
    } else {
        Err(Error::OutOfMemory)
    }
}

/// Addresses that fault when touched.
pub struct Reservation(Range<Address>);

impl Reservation {
    fn new(bytes: usize, wanted: Address) -> Result<Self> {
        // SAFETY: the system chooses unused addresses, and takes `wanted` only as a hint.
        match unsafe { libc::mmap(wanted as _, bytes, libc::PROT_NONE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS, -1, 0) }
        {
            libc::MAP_FAILED => Err(Error::OutOfMemory),
            start => Ok(Self(start as Address..start as Address + bytes)),
        }
    }

    pub fn aligned(bytes: usize, alignment: usize, wanted: Address) -> Result<Self> {
        let mut wide = Self::new(bytes, wanted)?;
        if !wide.0.start.is_multiple_of(alignment) {
            wide = Self::new(bytes.checked_add(alignment).ok_or(Error::OutOfMemory)?, 0)?;
            let start = wide.0.start.next_multiple_of(alignment);
            drop([Self(wide.0.start..start), Self(start + bytes..wide.0.end)]);
            wide.0 = start..start + bytes;
        }
        Ok(wide)
    }
}

impl Memory for Reservation {
    fn address(&self) -> Address {
        self.0.start
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: the range is this value's own.
        unsafe { libc::munmap(self.0.start as _, self.0.len()) };
    }
}

/// Zeroed memory between two ranges that fault when touched.
pub struct Mapping {
    reserved: Reservation,
    usable: Range<Address>,
}

impl Mapping {
    /// Each guard has at least `guard_bytes`, a multiple of the page size.
    pub fn guarded(bytes: usize, guard_bytes: usize) -> Result<Self> {
        // Only a little of a stack is ever touched, so a huge page would be wasted on it.
        Self::new(bytes, guard_bytes, page_bytes(), libc::MADV_NOHUGEPAGE)
    }

    pub fn huge(bytes: usize) -> Result<Self> {
        Self::new(bytes, HUGE_PAGE_BYTES / 2, HUGE_PAGE_BYTES, libc::MADV_HUGEPAGE)
    }

    fn new(bytes: usize, guard_bytes: usize, alignment: usize, advice: libc::c_int) -> Result<Self> {
        let bytes = bytes.checked_next_multiple_of(alignment).ok_or(Error::OutOfMemory)?;
        let total = bytes.checked_add(2 * guard_bytes + alignment).ok_or(Error::OutOfMemory)?;
        let reserved = Reservation::new(total, 0)?;
        let start = (reserved.address() + guard_bytes).next_multiple_of(alignment);
        // SAFETY: the range lies within the new mapping. The advice is only a hint, so its failure is of no account.
        unsafe {
            protect(start..start + bytes, Access::ReadWrite)?;
            libc::madvise(start as _, bytes, advice);
        }
        Ok(Self { reserved, usable: start..start + bytes })
    }

    pub fn start(&self) -> Address {
        self.usable.start
    }

    pub fn end(&self) -> Address {
        self.usable.end
    }

    pub fn bytes(&self) -> usize {
        self.usable.len()
    }

    pub fn lower_guard(&self) -> Range<Address> {
        self.reserved.address()..self.usable.start
    }
}

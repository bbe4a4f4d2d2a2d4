//! Pages from the system.

use std::ops::Range;
use std::ptr;

use rosehip_device::{Address, Error, Result};

pub const HUGE_PAGE_BYTES: usize = 2 << 20;

pub fn page_bytes() -> usize {
    // SAFETY: the call has no requirements.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// Zeroed memory between two ranges that fault when touched.
pub struct Mapping {
    reserved: Range<Address>,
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
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
        // SAFETY: the system chooses unused addresses.
        let base = unsafe { libc::mmap(ptr::null_mut(), total, libc::PROT_NONE, flags, -1, 0) };
        if base == libc::MAP_FAILED {
            return Err(Error::OutOfMemory);
        }
        let base = base as Address;
        let start = (base + guard_bytes).next_multiple_of(alignment);
        let mapping = Self { reserved: base..base + total, usable: start..start + bytes };
        // SAFETY: the range lies within the new mapping. The advice is only a hint, so its failure is of no account.
        unsafe {
            if libc::mprotect(start as _, bytes, libc::PROT_READ | libc::PROT_WRITE) != 0 {
                return Err(Error::OutOfMemory);
            }
            libc::madvise(start as _, bytes, advice);
        }
        Ok(mapping)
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
        self.reserved.start..self.usable.start
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this value's own.
        unsafe { libc::munmap(self.reserved.start as _, self.reserved.len()) };
    }
}

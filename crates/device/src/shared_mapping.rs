//! Memory that other mappings, in this process or another, show too.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::ptr;

use crate::{Address, Error, Result};

/// It is readable and writable until dropped.
pub struct SharedMapping {
    address: Address,
    bytes: usize,
}

impl SharedMapping {
    /// Part of a file, from a multiple of the page size, or else fresh zeros.
    pub fn new(file: Option<(&File, usize)>, bytes: usize) -> Result<Self> {
        let (kind, descriptor, offset) = file.map_or((libc::MAP_ANONYMOUS, -1, 0), |(f, at)| (0, f.as_raw_fd(), at));
        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | kind);
        // SAFETY: the system chooses unused addresses.
        match unsafe { libc::mmap(ptr::null_mut(), bytes, protection, flags, descriptor, offset as _) } {
            libc::MAP_FAILED => Err(Error::OutOfMemory),
            address => Ok(Self { address: address as Address, bytes }),
        }
    }

    pub fn address(&self) -> Address {
        self.address
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Shows part of it at another address too, in place of what was there.
    ///
    /// # Safety
    /// The caller owns that range, and nothing needs its old contents. The part lies within the mapping.
    pub unsafe fn alias(&self, offset: usize, bytes: usize, at: Address) -> Result<()> {
        let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
        // SAFETY: as the caller promises. An old size of zero asks for a second mapping.
        match unsafe { libc::mremap((self.address + offset) as _, 0, bytes, flags, at) } {
            libc::MAP_FAILED => Err(Error::OutOfMemory),
            _ => Ok(()),
        }
    }
}

impl Drop for SharedMapping {
    fn drop(&mut self) {
        // SAFETY: the range is this value's own.
        unsafe { libc::munmap(self.address as _, self.bytes) };
    }
}

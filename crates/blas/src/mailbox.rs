//! A little pinned memory of a handle's, in which a kernel leaves results for the host.
//!
//! To take scratch memory for each call would cost more than a small call does.

use std::sync::{Mutex, PoisonError};

use crate::prelude::*;

/// Every device can reach it.
const PORTABLE_AND_MAPPED: u32 = 3;

unsafe extern "C" {
    safe fn hipHostMalloc(address: &mut usize, bytes: usize, flags: u32) -> u32;
    fn hipHostFree(address: usize) -> u32;
}

/// Its address is zero until it is first needed, so that a handle can be made during a capture.
#[derive(Default)]
pub struct Mailbox(Mutex<usize>);

impl Mailbox {
    pub const BYTES: usize = 4096;

    /// `borrower` gets the address, and waits for the work that it gives it to.
    pub fn lend(&self, borrower: impl FnOnce(usize) -> Outcome) -> Outcome {
        let mut address = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if *address == 0 {
            require(hipHostMalloc(&mut address, Self::BYTES, PORTABLE_AND_MAPPED) == 0, Failure::OutOfMemory)?;
        }
        borrower(*address)
    }
}

impl Drop for Mailbox {
    fn drop(&mut self) {
        let address = *self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if address != 0 {
            // SAFETY: the memory is ours, and no work uses it.
            unsafe { hipHostFree(address) };
        }
    }
}

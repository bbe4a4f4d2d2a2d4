//! The pages of this process.

use crate::Address;

pub fn page_bytes() -> usize {
    // SAFETY: the call has no requirements.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// Whether the range is part of the process's address space.
pub fn is_mapped(address: Address, bytes: usize) -> bool {
    let Some(end) = address.checked_add(bytes) else { return false };
    let mut residency = [0; 1024];
    let step = residency.len() * page_bytes();
    (address - address % page_bytes()..end).step_by(step).all(|start| {
        // SAFETY: `mincore` reads none of the range, and there is a byte for each of its pages.
        unsafe { libc::mincore(start as _, step.min(end - start), residency.as_mut_ptr()) == 0 }
    })
}

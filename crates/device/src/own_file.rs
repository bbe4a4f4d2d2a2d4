//! Where this code was loaded from, which is how a library finds its installation.

use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// The library or executable that this crate is linked into.
pub fn own_file() -> Option<PathBuf> {
    // SAFETY: `Dl_info` is made of pointers, which may be null.
    let mut info: libc::Dl_info = unsafe { std::mem::zeroed() };
    // SAFETY: `info` is valid to write.
    let is_found = unsafe { libc::dladdr(own_file as *const _, &mut info) } != 0 && !info.dli_fname.is_null();
    // SAFETY: the loader keeps the name for as long as this code is loaded.
    is_found.then(|| OsStr::from_bytes(unsafe { CStr::from_ptr(info.dli_fname) }.to_bytes()).into())
}

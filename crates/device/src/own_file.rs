//! Where code was loaded from, which is how a library finds its installation.

use std::ffi::{CStr, OsStr, c_char};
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

/// The file that the loader takes for the library of this name. The library stays loaded.
pub fn library_file(name: &CStr) -> Option<PathBuf> {
    /// The start of the loader's `struct link_map`.
    #[repr(C)]
    struct LinkMap {
        base: usize,
        path: *const c_char,
    }
    // SAFETY: the name is a C string.
    let handle = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY) };
    let mut map: *const LinkMap = std::ptr::null();
    // SAFETY: the handle is open, and this request writes one pointer.
    let is_found =
        !handle.is_null() && unsafe { libc::dlinfo(handle, libc::RTLD_DI_LINKMAP, (&raw mut map).cast()) } == 0;
    // SAFETY: the loader keeps the record and its path for as long as the library is loaded.
    is_found.then(|| OsStr::from_bytes(unsafe { CStr::from_ptr((*map).path) }.to_bytes()).into())
}

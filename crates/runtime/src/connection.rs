//! Finds the process's one runtime.
//!
//! That is `libamdhip64`, on which every C library stands too. Much works with no installation, however, so the program
//! has a copy of the runtime that starts only if there is no such library.

use std::ffi::{CStr, CString, c_int, c_void};
use std::mem;
use std::os::unix::ffi::OsStringExt;
use std::sync::LazyLock;

use rosehip_abi::interface::client::Client;
use rosehip_abi::interface::{Interface, VERSION};

use crate::{Error, ErrorKind, Result, installation};

const LIBRARY: &CStr = c"libamdhip64.so.7";

static SHARED: LazyLock<Result<&'static Client>> = LazyLock::new(|| {
    let found = find_shared();
    if let (Err(_), Ok(prefix)) = (&found, installation::prefix()) {
        rosehip_core::set_prefix(prefix.root());
    }
    found
});

pub(crate) fn runtime() -> &'static Client {
    SHARED.as_ref().copied().unwrap_or(&rosehip_core::client::CLIENT)
}

/// Says why, if C libraries would not know the runtime's handles.
pub(crate) fn require_shared() -> Result<()> {
    SHARED.as_ref().map(drop).map_err(Error::clone)
}

/// One that is loaded already comes first, since it is the one that C uses.
fn find_shared() -> Result<&'static Client> {
    let unusable = |reason| Error::new(ErrorKind::Toolchain, format_args!("cannot share {LIBRARY:?} with C: {reason}"));
    let library = match open(LIBRARY, libc::RTLD_NOLOAD) {
        Some(loaded) => loaded,
        None => {
            let path = installation::prefix()?.root().join("lib").join(&*LIBRARY.to_string_lossy());
            let path = CString::new(path.into_os_string().into_vec()).ok();
            path.and_then(|path| open(&path, 0)).ok_or_else(|| unusable("it cannot be loaded"))?
        }
    };
    type GetInterface = extern "C" fn(u32) -> Option<&'static Interface>;
    // SAFETY: a function of this name has this type in every version, and the library is never unloaded.
    let get = unsafe {
        mem::transmute::<*mut c_void, Option<GetInterface>>(libc::dlsym(library, c"rosehipGetInterface".as_ptr()))
    };
    let interface = get.and_then(|get| get(VERSION));
    Ok(interface.ok_or_else(|| unusable("it is AMD's, or that of another version of rosehip"))?.client)
}

fn open(name: &CStr, flags: c_int) -> Option<*mut c_void> {
    // SAFETY: the name is a C string, and loading rosehip's library starts nothing.
    let library = unsafe { libc::dlopen(name.as_ptr(), libc::RTLD_LAZY | flags) };
    (!library.is_null()).then_some(library)
}

/// The handle of an event, a module or a kernel, which is released when this is dropped.
pub(crate) struct Held(pub usize);

impl Drop for Held {
    fn drop(&mut self) {
        (runtime().release)(self.0);
    }
}

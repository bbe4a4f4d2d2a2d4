//! What this library learns from the process that it is loaded in.

use std::ffi::{CStr, c_int, c_void};
use std::io::{self, Write};
use std::{env, fmt, mem};

use rosehip_device::own_file;
use rosehip_toolchain::{DEFAULT_ARCHITECTURE, Prefix};

/// The part of `hipDeviceProp_tR0600` that matters here.
#[repr(C, align(8))]
struct Properties {
    _before: [u8; 1160],
    architecture: [u8; 256],
    _after: [u8; 56],
}

pub fn prefix() -> io::Result<Prefix> {
    let found = own_file().and_then(|library| Prefix::around(&library));
    found.ok_or_else(|| io::Error::other("libhiprtc is not in the lib directory of a rosehip installation"))
}

/// Says what a code cannot, unless the runtime's log is off.
pub fn explain(message: fmt::Arguments) {
    if !env::var("ROSEHIP_LOG").is_ok_and(|level| level.trim().eq_ignore_ascii_case("off")) {
        // A closed standard error is no reason to fail differently.
        _ = writeln!(io::stderr(), "rosehip: {message}");
    }
}

/// The devices' architecture. A program that only compiles need not load the runtime.
pub fn native_architecture() -> String {
    let chosen = || env::var("ROSEHIP_ARCH").ok().filter(|name| !name.is_empty()).map(|name| name.to_lowercase());
    architecture_of_loaded_runtime().or_else(chosen).unwrap_or_else(|| DEFAULT_ARCHITECTURE.into())
}

fn architecture_of_loaded_runtime() -> Option<String> {
    type GetProperties = extern "C" fn(&mut Properties, c_int) -> c_int;
    let mut properties = Properties { _before: [0; 1160], architecture: [0; 256], _after: [0; 56] };
    // SAFETY: the names are C strings, the function has this type, and the runtime is never unloaded.
    let get_properties = unsafe {
        let runtime = libc::dlopen(c"libamdhip64.so.7".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD).as_mut()?;
        let function = libc::dlsym(runtime, c"hipGetDevicePropertiesR0600".as_ptr());
        mem::transmute::<*mut c_void, Option<GetProperties>>(function)?
    };
    (get_properties(&mut properties, 0) == 0).then_some(())?;
    Some(CStr::from_bytes_until_nul(&properties.architecture).ok()?.to_str().ok()?.into())
}

//! The library's own functions, by name and by number.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::os::unix::ffi::OsStringExt;

use rosehip_core::process::PerProcess;

use crate::prelude::*;

/// The first version of HIP, counted as major times 100 plus minor, whose headers rename functions to `R0600`.
const RENAMING_VERSION: i32 = 600;

static NAMES: PerProcess<Vec<CString>> = PerProcess::new(|| {
    let lines = include_str!("../exports.map").lines().filter_map(|line| line.trim().strip_suffix(';'));
    lines
        .filter(|name| name.trim_start_matches('_').starts_with("hip"))
        .filter_map(|name| CString::new(name).ok())
        .collect()
});

fn address_of(name: &str) -> Option<Ptr> {
    let name = NAMES.get().iter().find(|known| known.as_bytes() == name.as_bytes())?;
    let file = CString::new(rosehip_core::own_file()?.into_os_string().into_vec()).ok()?;
    // SAFETY: both strings are terminated, and nothing new is loaded. The library is never unloaded, so the handle need
    // not be closed.
    let address = unsafe {
        let library = libc::dlopen(file.as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        if library.is_null() { library } else { libc::dlsym(library, name.as_ptr()) }
    };
    (!address.is_null()).then_some(Ptr(address as usize))
}

/// Returns whether it was found.
fn look_up(name: Text, function: Out<Ptr>, version: i32, flags: u64, default: DefaultStream) -> Result<bool> {
    let name = name.utf8()?;
    valid(!name.is_empty() && flags <= hipEnablePerThreadDefaultStream.into())?;
    let is_per_thread = flags == u64::from(hipEnablePerThreadDefaultStream) || (flags == 0 && default.0 != NULL_STREAM);
    let suffixes = [("_spt", is_per_thread), ("R0600", version >= RENAMING_VERSION), ("", true)];
    let found =
        suffixes.iter().filter(|(_, applies)| *applies).find_map(|(suffix, _)| address_of(&format!("{name}{suffix}")));
    function.set(found.unwrap_or_default()).map(|()| found.is_some())
}

#[hip("6.1")]
fn hipGetProcAddress(
    name: Text,
    function: Out<Ptr>,
    version: i32,
    flags: u64,
    outcome: Out<hipDriverProcAddressQueryResult>,
) -> Status {
    let is_found = look_up(name, function, version, flags, DefaultStream::NULL)?;
    outcome.offer(if is_found { HIP_GET_PROC_ADDRESS_SUCCESS } else { HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND });
    valid(is_found)
}

/// As on AMD GPUs, the name is taken as it stands, so `hipGetDeviceProperties` fills the smaller structure of HIP 5.
#[hip("7.1", per_thread)]
fn hipGetDriverEntryPoint(
    name: Text,
    function: Out<Ptr>,
    flags: c_ulonglong,
    outcome: Out<hipDriverEntryPointQueryResult>,
    stream: DefaultStream,
) -> Status {
    let is_found = look_up(name, function, 0, flags, stream)?;
    outcome.offer(if is_found { hipDriverEntryPointSuccess } else { hipDriverEntryPointSymbolNotFound });
    valid(is_found)
}

/// The functions that AMD's tracing tools know, by their numbers.
static TRACED: PerProcess<BTreeMap<u32, CString>> = PerProcess::new(|| {
    let read = |line: &str| {
        let (name, number) = line.strip_prefix("__ROSEHIP_NUMBERED(")?.strip_suffix(')')?.split_once(", ")?;
        Some((number.parse().ok().filter(|&number| number != 0)?, CString::new(name).ok()?))
    };
    include_str!("../../../include/hip/api/function_numbers.h").lines().filter_map(read).collect()
});

#[hip("4.2")]
fn hipApiName(number: u32) -> Text {
    Text::lend(TRACED.get().get(&number).map_or(c"unknown", |name| name))
}

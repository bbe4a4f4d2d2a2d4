//! The exports of `librocm-core`, by which a program asks which ROCm it runs with, and where that is.
//!
//! The headers in `include/rocm-core` have the same version and codes.

use std::env;
use std::ffi::{CString, OsString, c_char, c_int, c_uint};
use std::os::unix::ffi::OsStringExt;

const VERSION: [c_uint; 3] = [7, 2, 4];

const SUCCESS: c_int = 0;
const VERSION_INCORRECT_PARAMETERS: c_int = 1;
const PATH_INCORRECT_PARAMETERS: c_int = -994;
const PATH_TOO_LONG: c_int = -996;
const PATH_SYSTEM_ERROR: c_int = -998;

#[unsafe(export_name = "getROCmVersion")]
extern "C" fn version(major: Option<&mut c_uint>, minor: Option<&mut c_uint>, patch: Option<&mut c_uint>) -> c_int {
    let (Some(major), Some(minor), Some(patch)) = (major, minor, patch) else { return VERSION_INCORRECT_PARAMETERS };
    [*major, *minor, *patch] = VERSION;
    SUCCESS
}

#[unsafe(export_name = "printBuildInfo")]
extern "C" fn print_build_info() -> c_int {
    let [major, minor, patch] = VERSION;
    // The program's own output goes through C's buffer, so this must too, to keep their order.
    // SAFETY: the format takes three unsigned integers.
    unsafe { libc::printf(c"\n Build Info of lib = [%u.%u.%u.0-0-rosehip] \n".as_ptr(), major, minor, patch) };
    SUCCESS
}

fn prefix() -> Option<OsString> {
    env::var_os("ROCM_PATH").filter(|path| !path.is_empty()).or_else(|| {
        let library = rosehip_device::own_file()?.canonicalize().ok()?;
        Some(library.parent()?.parent()?.into())
    })
}

fn prefix_with_slash() -> Result<CString, c_int> {
    let mut path = prefix().ok_or(PATH_SYSTEM_ERROR)?;
    path.push("/");
    if path.len() > libc::PATH_MAX as usize {
        return Err(PATH_TOO_LONG);
    }
    CString::new(path.into_vec()).map_err(|_| PATH_SYSTEM_ERROR)
}

#[unsafe(export_name = "getROCmInstallPath")]
extern "C" fn install_path(path: Option<&mut *mut c_char>, length: Option<&mut c_uint>) -> c_int {
    let (Some(path), Some(length)) = (path, length) else { return PATH_INCORRECT_PARAMETERS };
    *path = std::ptr::null_mut();
    *length = 0;
    let prefix = match prefix_with_slash() {
        Ok(prefix) => prefix,
        Err(code) => return code,
    };
    // SAFETY: the string is terminated. The copy is C's, since the caller frees it.
    *path = unsafe { libc::strdup(prefix.as_ptr()) };
    if path.is_null() {
        return PATH_SYSTEM_ERROR;
    }
    *length = prefix.count_bytes() as c_uint;
    SUCCESS
}

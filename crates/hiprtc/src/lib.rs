//! The C functions of `libhiprtc.so.7`, over [`rosehip_rtc`]. It shares the math libraries' boundary.
//!
//! A null pointer or a stale handle gives an error. Any other pointer must be valid for what `hip/hiprtc.h` says of it,
//! which is the safety contract of every function here.
#![allow(non_camel_case_types, non_snake_case)]

mod handles;
mod link;
mod program;
mod types;

use std::io;

use rosehip_declare::hip;
use rosehip_device::own_file;
use rosehip_library::{Status, boundary};
use rosehip_toolchain::Prefix;

use crate::types::*;

/// What AMD's library reports, in every release.
const VERSION: (i32, i32) = (9, 0);

/// Clients that were written for NVRTC take the code's last byte for a string's terminator, and drop it. AMD's code
/// ends in a zero that nothing needs. So does this, since an image's header says where the image ends.
fn terminated(mut image: Vec<u8>) -> Vec<u8> {
    image.push(0);
    image
}

/// The installation and the architecture to compile for.
fn surroundings() -> io::Result<(Prefix, String)> {
    let prefix = own_file().and_then(|library| Prefix::around(&library));
    let prefix =
        prefix.ok_or_else(|| io::Error::other("libhiprtc is not in the lib directory of a rosehip installation"))?;
    let architecture = rosehip_library::architecture()
        .map_err(|_| io::Error::other("libhiprtc and libamdhip64 are of different versions"))?;
    Ok((prefix, architecture))
}

#[hip]
fn hiprtcVersion(major: Out<i32>, minor: Out<i32>) -> Status<hiprtcResult> {
    valid(!major.is_null() && !minor.is_null())?;
    major.set(VERSION.0)?;
    minor.set(VERSION.1)
}

#[hip]
fn hiprtcGetErrorString(result: hiprtcResult) -> Text {
    let name = match result {
        HIPRTC_SUCCESS => c"HIPRTC_SUCCESS",
        HIPRTC_ERROR_OUT_OF_MEMORY => c"HIPRTC_ERROR_OUT_OF_MEMORY",
        HIPRTC_ERROR_PROGRAM_CREATION_FAILURE => c"HIPRTC_ERROR_PROGRAM_CREATION_FAILURE",
        HIPRTC_ERROR_INVALID_INPUT => c"HIPRTC_ERROR_INVALID_INPUT",
        HIPRTC_ERROR_INVALID_PROGRAM => c"HIPRTC_ERROR_INVALID_PROGRAM",
        HIPRTC_ERROR_INVALID_OPTION => c"HIPRTC_ERROR_INVALID_OPTION",
        HIPRTC_ERROR_COMPILATION => c"HIPRTC_ERROR_COMPILATION",
        HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE => c"HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE",
        HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION => c"HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
        HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION => c"HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
        HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID => c"HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
        HIPRTC_ERROR_INTERNAL_ERROR => c"HIPRTC_ERROR_INTERNAL_ERROR",
        HIPRTC_ERROR_LINKING => c"HIPRTC_ERROR_LINKING",
        _ => c"Invalid HIPRTC error code",
    };
    Text::lend(name)
}

//! The C functions of `libhiprtc.so.7`, over [`rosehip_rtc`]. Raw pointers and panics stop here.
//!
//! A null pointer or a stale handle gives an error. Any other pointer must be valid for what `hip/hiprtc.h` says of it,
//! which is the safety contract of every function here.

mod boundary;
mod handles;
mod link;
mod program;
mod surroundings;

use std::ffi::{c_char, c_int};

use boundary::{Failure, Out, guard};

/// What AMD's library reports, in every release.
const VERSION: (c_int, c_int) = (9, 0);

/// Clients that were written for NVRTC take the code's last byte for a string's terminator, and drop it. AMD's code
/// ends in a zero that nothing needs. So does this, since an image's header says where the image ends.
fn terminated(mut image: Vec<u8>) -> Vec<u8> {
    image.push(0);
    image
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcVersion(major: Out<c_int>, minor: Out<c_int>) -> c_int {
    guard(|| {
        let (major, minor) = major.zip(minor).ok_or(Failure::InvalidInput)?;
        major.write(VERSION.0);
        minor.write(VERSION.1);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn hiprtcGetErrorString(result: c_int) -> *const c_char {
    let name = match result {
        0 => c"HIPRTC_SUCCESS",
        1 => c"HIPRTC_ERROR_OUT_OF_MEMORY",
        2 => c"HIPRTC_ERROR_PROGRAM_CREATION_FAILURE",
        3 => c"HIPRTC_ERROR_INVALID_INPUT",
        4 => c"HIPRTC_ERROR_INVALID_PROGRAM",
        5 => c"HIPRTC_ERROR_INVALID_OPTION",
        6 => c"HIPRTC_ERROR_COMPILATION",
        7 => c"HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE",
        8 => c"HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
        9 => c"HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
        10 => c"HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
        11 => c"HIPRTC_ERROR_INTERNAL_ERROR",
        100 => c"HIPRTC_ERROR_LINKING",
        _ => c"Invalid HIPRTC error code",
    };
    name.as_ptr()
}

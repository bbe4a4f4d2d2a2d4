//! The C functions of `libamd_comgr.so.3`, AMD's code object manager: the part that compiles HIP source, over
//! [`rosehip_rtc`]. The rest reads or writes AMD's machine code, and is [`unsupported`].
//!
//! A null pointer or a stale handle gives an error. Any other pointer must be valid for what the function's other
//! arguments say of it, which is the safety contract of every function here.
#![allow(non_camel_case_types)]

mod action_info;
mod actions;
mod data;
mod data_set;
mod isa;
mod types;
mod unsupported;

use rosehip_declare::hip;
use rosehip_library::{Status, boundary};

use crate::types::*;

#[hip("1.8")]
fn amd_comgr_get_version(major: Out<usize>, minor: Out<usize>) {
    major.offer(3);
    minor.offer(0);
}

#[hip("1.8")]
fn amd_comgr_status_string(status: amd_comgr_status_t, string: Out<Text>) -> Status<amd_comgr_status_t> {
    string.set(Text::lend(match status {
        AMD_COMGR_STATUS_SUCCESS => c"SUCCESS",
        AMD_COMGR_STATUS_ERROR => c"ERROR",
        AMD_COMGR_STATUS_ERROR_INVALID_ARGUMENT => c"INVALID_ARGUMENT",
        AMD_COMGR_STATUS_ERROR_OUT_OF_RESOURCES => c"OUT_OF_RESOURCES",
        _ => return Err(INVALID),
    }))
}

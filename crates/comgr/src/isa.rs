//! The names of instruction sets, such as `amdgcn-amd-amdhsa--gfx90a:xnack-`.

use std::ffi::{CStr, CString};
use std::sync::LazyLock;

use rosehip_abi::architecture::{ALL, Architecture};
use rosehip_declare::hip;
use rosehip_library::Status;

use crate::types::*;

/// The target triple, with its empty environment.
const TRIPLE: &str = "amdgcn-amd-amdhsa--";

static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
    ALL.iter().flat_map(|architecture| CString::new(format!("{TRIPLE}{}", architecture.name))).collect()
});

pub fn architecture_of(isa_name: &CStr) -> Option<&'static str> {
    let target_id = isa_name.to_str().ok()?.strip_prefix(TRIPLE)?;
    Some(Architecture::of_target_id(target_id).ok()?.name)
}

#[hip("2.0")]
fn amd_comgr_get_isa_count(count: Out<usize>) -> Status<amd_comgr_status_t> {
    count.set(NAMES.len())
}

#[hip("2.0")]
fn amd_comgr_get_isa_name(index: usize, isa_name: Out<Text>) -> Status<amd_comgr_status_t> {
    isa_name.set(Text::lend(NAMES.get(index).ok_or(INVALID)?))
}

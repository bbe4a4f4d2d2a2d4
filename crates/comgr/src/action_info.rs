//! The settings of an action.

use std::ffi::{CString, c_char};
use std::sync::Mutex;

use rosehip_declare::hip;
use rosehip_device::Unpoisoned;
use rosehip_library::{Handles, Status};

use crate::isa::architecture_of;
use crate::types::*;

// SAFETY: no other type has this kind.
static INFOS: Handles<Mutex<Settings>> = unsafe { Handles::new("amd_comgr_action_info_t") };

/// A string that was never set is empty.
#[derive(Clone, Default)]
pub struct Settings {
    pub isa_name: CString,
    pub language: amd_comgr_language_t,
    pub options: Vec<CString>,
    /// It serves only to find headers.
    pub working_directory: CString,
    pub logging: bool,
}

pub fn with<R>(info: amd_comgr_action_info_t, function: impl FnOnce(&mut Settings) -> R) -> Result<R> {
    let settings = INFOS.get(info.0).ok_or(INVALID)?;
    Ok(function(&mut settings.lock().unpoisoned()))
}

#[hip("1.8")]
fn amd_comgr_create_action_info(info: Out<amd_comgr_action_info_t>) -> Status<amd_comgr_status_t> {
    info.set_with(|| Ok(amd_comgr_action_info_t(INFOS.add(Mutex::default())?)))
}

#[hip("1.8")]
fn amd_comgr_destroy_action_info(info: amd_comgr_action_info_t) -> Status<amd_comgr_status_t> {
    valid(INFOS.remove(info.0))
}

#[hip("2.0", partly = "the name of SPIR-V is refused")]
fn amd_comgr_action_info_set_isa_name(info: amd_comgr_action_info_t, isa_name: Text) -> Status<amd_comgr_status_t> {
    let isa_name = text_or_empty(&isa_name);
    valid(isa_name.is_empty() || architecture_of(isa_name).is_some())?;
    with(info, |settings| settings.isa_name = isa_name.into())
}

#[hip("2.0")]
fn amd_comgr_action_info_get_isa_name(
    info: amd_comgr_action_info_t,
    size: Out<usize>,
    isa_name: Out<c_char>,
) -> Status<amd_comgr_status_t> {
    with(info, |settings| read_out(settings.isa_name.as_bytes_with_nul(), size, isa_name))?
}

#[hip("1.8")]
fn amd_comgr_action_info_set_language(
    info: amd_comgr_action_info_t,
    language: amd_comgr_language_t,
) -> Status<amd_comgr_status_t> {
    valid(language.0 <= AMD_COMGR_LANGUAGE_LAST.0)?;
    with(info, |settings| settings.language = language)
}

#[hip("1.8")]
fn amd_comgr_action_info_get_language(
    info: amd_comgr_action_info_t,
    language: Out<amd_comgr_language_t>,
) -> Status<amd_comgr_status_t> {
    language.set(with(info, |settings| settings.language)?)
}

#[hip("1.8")]
fn amd_comgr_action_info_set_option_list(
    info: amd_comgr_action_info_t,
    options: Out<Text>,
    count: usize,
) -> Status<amd_comgr_status_t> {
    let options = options.input().list(count)?;
    let options = options.iter().map(|option| option.get().map(CString::from)).collect::<Result<_>>()?;
    with(info, |settings| settings.options = options)
}

#[hip("1.8")]
fn amd_comgr_action_info_get_option_list_count(
    info: amd_comgr_action_info_t,
    count: Out<usize>,
) -> Status<amd_comgr_status_t> {
    count.set(with(info, |settings| settings.options.len())?)
}

#[hip("1.8")]
fn amd_comgr_action_info_get_option_list_item(
    info: amd_comgr_action_info_t,
    index: usize,
    size: Out<usize>,
    option: Out<c_char>,
) -> Status<amd_comgr_status_t> {
    with(info, |settings| read_out(settings.options.get(index).ok_or(INVALID)?.as_bytes_with_nul(), size, option))?
}

#[hip("1.8")]
fn amd_comgr_action_info_set_working_directory_path(
    info: amd_comgr_action_info_t,
    path: Text,
) -> Status<amd_comgr_status_t> {
    with(info, |settings| settings.working_directory = text_or_empty(&path).into())
}

#[hip("1.8")]
fn amd_comgr_action_info_get_working_directory_path(
    info: amd_comgr_action_info_t,
    size: Out<usize>,
    path: Out<c_char>,
) -> Status<amd_comgr_status_t> {
    with(info, |settings| read_out(settings.working_directory.as_bytes_with_nul(), size, path))?
}

#[hip("1.8")]
fn amd_comgr_action_info_set_logging(info: amd_comgr_action_info_t, logging: bool) -> Status<amd_comgr_status_t> {
    with(info, |settings| settings.logging = logging)
}

#[hip("1.8")]
fn amd_comgr_action_info_get_logging(info: amd_comgr_action_info_t, logging: Out<bool>) -> Status<amd_comgr_status_t> {
    logging.set(with(info, |settings| settings.logging)?)
}

#[hip("2.9", partly = "the device libraries are always linked")]
fn amd_comgr_action_info_set_device_lib_linking(
    info: amd_comgr_action_info_t,
    _links: bool,
) -> Status<amd_comgr_status_t> {
    with(info, |_| ())
}

/// It says where AMD's library keeps its temporary files, which changes no result.
#[hip("3.1")]
fn amd_comgr_action_info_set_vfs(info: amd_comgr_action_info_t, _uses_vfs: bool) -> Status<amd_comgr_status_t> {
    with(info, |_| ())
}

//! The types of `amd_comgr/amd_comgr.h`.
#![allow(dead_code, reason = "the header needs every member")]

use std::ffi::{CStr, c_char};

use rosehip_boundary::{Refusal, enumerations, handles};
use rosehip_library::status_code;

enumerations! {
    amd_comgr_status_t {
        AMD_COMGR_STATUS_SUCCESS = 0,
        AMD_COMGR_STATUS_ERROR = 1,
        AMD_COMGR_STATUS_ERROR_INVALID_ARGUMENT = 2,
        AMD_COMGR_STATUS_ERROR_OUT_OF_RESOURCES = 3,
    }
    amd_comgr_language_t {
        AMD_COMGR_LANGUAGE_NONE = 0,
        AMD_COMGR_LANGUAGE_OPENCL_1_2 = 1,
        AMD_COMGR_LANGUAGE_OPENCL_2_0 = 2,
        AMD_COMGR_LANGUAGE_HIP = 3,
        AMD_COMGR_LANGUAGE_LLVM_IR = 4,
        AMD_COMGR_LANGUAGE_LAST = 4,
    }
    amd_comgr_data_kind_t {
        AMD_COMGR_DATA_KIND_UNDEF = 0,
        AMD_COMGR_DATA_KIND_SOURCE = 1,
        AMD_COMGR_DATA_KIND_INCLUDE = 2,
        AMD_COMGR_DATA_KIND_PRECOMPILED_HEADER = 3,
        AMD_COMGR_DATA_KIND_DIAGNOSTIC = 4,
        AMD_COMGR_DATA_KIND_LOG = 5,
        AMD_COMGR_DATA_KIND_BC = 6,
        AMD_COMGR_DATA_KIND_RELOCATABLE = 7,
        AMD_COMGR_DATA_KIND_EXECUTABLE = 8,
        AMD_COMGR_DATA_KIND_BYTES = 9,
        AMD_COMGR_DATA_KIND_FATBIN = 16,
        AMD_COMGR_DATA_KIND_AR = 17,
        AMD_COMGR_DATA_KIND_BC_BUNDLE = 18,
        AMD_COMGR_DATA_KIND_AR_BUNDLE = 19,
        AMD_COMGR_DATA_KIND_OBJ_BUNDLE = 20,
        AMD_COMGR_DATA_KIND_SPIRV = 21,
        AMD_COMGR_DATA_KIND_LAST = 21,
    }
    amd_comgr_action_kind_t {
        AMD_COMGR_ACTION_SOURCE_TO_PREPROCESSOR = 0,
        AMD_COMGR_ACTION_ADD_PRECOMPILED_HEADERS = 1,
        AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC = 2,
        AMD_COMGR_ACTION_LINK_BC_TO_BC = 3,
        AMD_COMGR_ACTION_CODEGEN_BC_TO_RELOCATABLE = 4,
        AMD_COMGR_ACTION_CODEGEN_BC_TO_ASSEMBLY = 5,
        AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_RELOCATABLE = 6,
        AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE = 7,
        AMD_COMGR_ACTION_ASSEMBLE_SOURCE_TO_RELOCATABLE = 8,
        AMD_COMGR_ACTION_DISASSEMBLE_RELOCATABLE_TO_SOURCE = 9,
        AMD_COMGR_ACTION_DISASSEMBLE_EXECUTABLE_TO_SOURCE = 10,
        AMD_COMGR_ACTION_DISASSEMBLE_BYTES_TO_SOURCE = 11,
        AMD_COMGR_ACTION_COMPILE_SOURCE_WITH_DEVICE_LIBS_TO_BC = 12,
        AMD_COMGR_ACTION_COMPILE_SOURCE_TO_RELOCATABLE = 13,
        AMD_COMGR_ACTION_COMPILE_SOURCE_TO_EXECUTABLE = 14,
        AMD_COMGR_ACTION_UNBUNDLE = 15,
        AMD_COMGR_ACTION_COMPILE_SPIRV_TO_RELOCATABLE = 16,
        AMD_COMGR_ACTION_TRANSLATE_SPIRV_TO_BC = 19,
        AMD_COMGR_ACTION_LAST = 19,
    }
    amd_comgr_metadata_kind_t {
        AMD_COMGR_METADATA_KIND_NULL = 0,
        AMD_COMGR_METADATA_KIND_STRING = 1,
        AMD_COMGR_METADATA_KIND_MAP = 2,
        AMD_COMGR_METADATA_KIND_LIST = 3,
        AMD_COMGR_METADATA_KIND_LAST = 3,
    }
    amd_comgr_symbol_info_t {
        AMD_COMGR_SYMBOL_INFO_NAME_LENGTH = 0,
        AMD_COMGR_SYMBOL_INFO_NAME = 1,
        AMD_COMGR_SYMBOL_INFO_TYPE = 2,
        AMD_COMGR_SYMBOL_INFO_SIZE = 3,
        AMD_COMGR_SYMBOL_INFO_IS_UNDEFINED = 4,
        AMD_COMGR_SYMBOL_INFO_VALUE = 5,
        AMD_COMGR_SYMBOL_INFO_LAST = 5,
    }
}

// In C each is a structure of one 64-bit number, which is passed as the number is.
handles! {
    amd_comgr_data_t = amd_comgr_data_s,
    amd_comgr_data_set_t = amd_comgr_data_set_s,
    amd_comgr_action_info_t = amd_comgr_action_info_s,
    amd_comgr_metadata_node_t = amd_comgr_metadata_node_s,
    amd_comgr_symbol_t = amd_comgr_symbol_s,
    amd_comgr_disassembly_info_t = amd_comgr_disassembly_info_s,
    amd_comgr_symbolizer_info_t = amd_comgr_symbolizer_info_s,
}

/// Nothing here reads one.
pub enum amd_comgr_code_object_info_t {}

status_code!(amd_comgr_status_t { not_supported: AMD_COMGR_STATUS_ERROR, internal_error: AMD_COMGR_STATUS_ERROR });

pub const INVALID: amd_comgr_status_t = AMD_COMGR_STATUS_ERROR_INVALID_ARGUMENT;

impl Refusal for amd_comgr_status_t {
    const BAD_POINTER: Self = INVALID;
}

impl From<rosehip_library::Error> for amd_comgr_status_t {
    fn from(_: rosehip_library::Error) -> Self {
        AMD_COMGR_STATUS_ERROR
    }
}

pub type Result<T> = std::result::Result<T, amd_comgr_status_t>;
pub type Out<T> = rosehip_boundary::Out<T, amd_comgr_status_t>;
pub type In<T> = rosehip_boundary::In<T, amd_comgr_status_t>;
pub type Text = rosehip_boundary::Text<amd_comgr_status_t>;

pub fn valid(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(INVALID) }
}

/// A null string stands for an empty one.
pub fn text_or_empty(text: &Text) -> &CStr {
    text.get().unwrap_or_default()
}

/// Every getter is called twice: with no buffer, to learn the size, and then to fill `size` bytes of one.
pub fn read_out(contents: &[u8], size: Out<usize>, buffer: Out<c_char>) -> Result<()> {
    if buffer.is_null() {
        return size.set(contents.len());
    }
    let room = size.get()?;
    // SAFETY: a `char` is a byte.
    let buffer = unsafe { buffer.cast::<u8>() };
    buffer.set_all(&contents[..room.min(contents.len())])?;
    // AMD's library keeps a zero after the contents, which a caller gets by asking for one more byte.
    if room > contents.len() { buffer.set_at(contents.len(), 0) } else { Ok(()) }
}

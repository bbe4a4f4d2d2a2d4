//! The functions that look inside AMD's code objects and bundles.

use std::ffi::c_char;

use rosehip_declare::hip;
use rosehip_library::Ptr;

use crate::types::*;

#[hip("2.0", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_get_isa_metadata(isa_name: Text, node: Out<amd_comgr_metadata_node_t>) -> Status<amd_comgr_status_t> {}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_get_data_metadata(
    data: amd_comgr_data_t,
    node: Out<amd_comgr_metadata_node_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_destroy_metadata(node: amd_comgr_metadata_node_t) -> Status<amd_comgr_status_t> {}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_get_metadata_kind(
    node: amd_comgr_metadata_node_t,
    kind: Out<amd_comgr_metadata_kind_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_get_metadata_string(
    node: amd_comgr_metadata_node_t,
    size: Out<usize>,
    string: Out<c_char>,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_get_metadata_map_size(node: amd_comgr_metadata_node_t, size: Out<usize>) -> Status<amd_comgr_status_t> {}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_iterate_map_metadata(
    node: amd_comgr_metadata_node_t,
    visit: Option<extern "C" fn(amd_comgr_metadata_node_t, amd_comgr_metadata_node_t, Ptr) -> amd_comgr_status_t>,
    user_data: Ptr,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_metadata_lookup(
    node: amd_comgr_metadata_node_t,
    key: Text,
    value: Out<amd_comgr_metadata_node_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_get_metadata_list_size(node: amd_comgr_metadata_node_t, size: Out<usize>) -> Status<amd_comgr_status_t> {}

#[hip("1.8", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_index_list_metadata(
    node: amd_comgr_metadata_node_t,
    index: usize,
    value: Out<amd_comgr_metadata_node_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.0", unsupported = "modules lack the metadata of AMD's code objects")]
fn amd_comgr_get_data_isa_name(
    data: amd_comgr_data_t,
    size: Out<usize>,
    isa_name: Out<c_char>,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the symbols of AMD's code objects")]
fn amd_comgr_iterate_symbols(
    data: amd_comgr_data_t,
    visit: Option<extern "C" fn(amd_comgr_symbol_t, Ptr) -> amd_comgr_status_t>,
    user_data: Ptr,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the symbols of AMD's code objects")]
fn amd_comgr_symbol_lookup(
    data: amd_comgr_data_t,
    name: Text,
    symbol: Out<amd_comgr_symbol_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "modules lack the symbols of AMD's code objects")]
fn amd_comgr_symbol_get_info(
    symbol: amd_comgr_symbol_t,
    attribute: amd_comgr_symbol_info_t,
    value: Ptr,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.2", unsupported = "modules lack the symbols of AMD's code objects")]
fn amd_comgr_demangle_symbol_name(
    mangled: amd_comgr_data_t,
    demangled: Out<amd_comgr_data_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.5", unsupported = "only hiprtc gives lowered names")]
fn amd_comgr_populate_mangled_names(data: amd_comgr_data_t, count: Out<usize>) -> Status<amd_comgr_status_t> {}

#[hip("2.5", unsupported = "only hiprtc gives lowered names")]
fn amd_comgr_get_mangled_name(
    data: amd_comgr_data_t,
    index: usize,
    size: Out<usize>,
    name: Out<c_char>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.6", unsupported = "only hiprtc gives lowered names")]
fn amd_comgr_populate_name_expression_map(data: amd_comgr_data_t, count: Out<usize>) -> Status<amd_comgr_status_t> {}

#[hip("2.6", unsupported = "only hiprtc gives lowered names")]
fn amd_comgr_map_name_expression_to_symbol_name(
    data: amd_comgr_data_t,
    size: Out<usize>,
    expression: Text,
    name: Out<c_char>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.4", unsupported = "there is no AMD machine code")]
fn amd_comgr_create_symbolizer_info(
    data: amd_comgr_data_t,
    print_symbol: Option<extern "C" fn(Text, Ptr)>,
    info: Out<amd_comgr_symbolizer_info_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.4", unsupported = "there is no AMD machine code")]
fn amd_comgr_destroy_symbolizer_info(info: amd_comgr_symbolizer_info_t) -> Status<amd_comgr_status_t> {}

#[hip("2.4", unsupported = "there is no AMD machine code")]
fn amd_comgr_symbolize(
    info: amd_comgr_symbolizer_info_t,
    address: u64,
    is_code: bool,
    user_data: Ptr,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.0", unsupported = "there is no AMD machine code")]
fn amd_comgr_create_disassembly_info(
    isa_name: Text,
    read_memory: Option<extern "C" fn(u64, Out<c_char>, u64, Ptr) -> u64>,
    print_instruction: Option<extern "C" fn(Text, Ptr)>,
    print_address: Option<extern "C" fn(u64, Ptr)>,
    info: Out<amd_comgr_disassembly_info_t>,
) -> Status<amd_comgr_status_t> {
}

#[hip("1.8", unsupported = "there is no AMD machine code")]
fn amd_comgr_destroy_disassembly_info(info: amd_comgr_disassembly_info_t) -> Status<amd_comgr_status_t> {}

#[hip("1.8", unsupported = "there is no AMD machine code")]
fn amd_comgr_disassemble_instruction(
    info: amd_comgr_disassembly_info_t,
    address: u64,
    user_data: Ptr,
    size: Out<u64>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.7", unsupported = "there is no AMD machine code")]
fn amd_comgr_map_elf_virtual_address_to_code_object_offset(
    data: amd_comgr_data_t,
    address: u64,
    offset: Out<u64>,
    size: Out<u64>,
    has_no_bits: Out<bool>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.3", unsupported = "there are no bundles of code objects")]
fn amd_comgr_set_data_from_file_slice(
    data: amd_comgr_data_t,
    file: i32,
    offset: u64,
    size: u64,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.3", unsupported = "there are no bundles of code objects")]
fn amd_comgr_lookup_code_object(
    data: amd_comgr_data_t,
    list: Out<amd_comgr_code_object_info_t>,
    count: usize,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.8", unsupported = "there are no bundles of code objects")]
fn amd_comgr_action_info_set_bundle_entry_ids(
    info: amd_comgr_action_info_t,
    ids: Out<Text>,
    count: usize,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.8", unsupported = "there are no bundles of code objects")]
fn amd_comgr_action_info_get_bundle_entry_id_count(
    info: amd_comgr_action_info_t,
    count: Out<usize>,
) -> Status<amd_comgr_status_t> {
}

#[hip("2.8", unsupported = "there are no bundles of code objects")]
fn amd_comgr_action_info_get_bundle_entry_id(
    info: amd_comgr_action_info_t,
    index: usize,
    size: Out<usize>,
    id: Out<c_char>,
) -> Status<amd_comgr_status_t> {
}

//! The header and the version script of `libamd_comgr`.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::functions::{CLOSE_PROTOTYPES, OPEN_PROTOTYPES, prototype, version_script};
use super::types::{enumerations, handles, member_lines};
use super::{NOTICE, annotated, check, items};
use crate::declaration::Declaration;

/// The members whose names start so are deprecated.
const DEPRECATED: [&str; 2] = ["AMD_COMGR_ACTION_ADD_PRECOMPILED_HEADERS", "AMD_COMGR_ACTION_DISASSEMBLE_"];

fn check_header(name: &str, text: &str) {
    check(&format!("include/amd_comgr/api/{name}"), &format!("/* {NOTICE} */\n#pragma once\n\n{text}"));
}

#[test]
fn comgrs_types_are_current() {
    let items = items("crates/comgr/src/types.rs");
    let mut text = String::new();
    for (name, tag) in handles(&items) {
        writeln!(text, "typedef struct {tag} {{ uint64_t handle; }} {name};").unwrap();
    }
    for (name, mut members) in enumerations(&items) {
        for member in members.iter_mut().filter(|member| DEPRECATED.iter().any(|start| member.starts_with(start))) {
            *member = member.replace(" =", " AMD_COMGR_DEPRECATED(\"This action is obsolete.\") =");
        }
        let stem = name.trim_end_matches("_t");
        writeln!(text, "typedef enum {stem}_s {{\n{}}} {name};", member_lines(&members)).unwrap();
    }
    check_header("types.h", &text);
}

#[test]
fn comgrs_functions_are_current() {
    let mut prototypes = String::new();
    let mut versions = BTreeMap::<_, String>::new();
    for (options, item) in annotated("crates/comgr/src/*.rs", "hip") {
        let declaration = Declaration::parse(options, item).unwrap();
        let name = declaration.signature.ident.to_string();
        prototypes += &prototype(&name, &declaration);
        writeln!(versions.entry(declaration.options.version.expect("a version")).or_default(), "    {name};").unwrap();
    }
    let macro_of = |version: &String| format!("#define AMD_COMGR_VERSION_{}\n", version.replace('.', "_"));
    // No function came with the library's own version.
    let macros: String = versions.keys().chain([&"3.0".to_owned()]).map(macro_of).collect();
    check_header("functions.h", &format!("{macros}\n{OPEN_PROTOTYPES}\n{prototypes}\n{CLOSE_PROTOTYPES}"));
    check("crates/comgr/exports.map", &version_script("amd_comgr", versions));
}

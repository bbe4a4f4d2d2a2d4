//! Makes every file that repeats the C API from its Rust declarations, and checks that the stored copy is current.

mod functions;
mod tags;
mod types;

use std::path::PathBuf;

use quote::ToTokens;
use syn::{GenericArgument, Item, PathArguments, Type};

const NOTICE: &str = "Generated from crates/capi by `UPDATE_EXPECT=1 cargo test -p rosehip-declare`.";

fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// The items of the Rust files that match.
fn items(pattern: &str) -> Vec<Item> {
    let pattern = format!("{}{pattern}", glob::Pattern::escape(in_repository("").to_str().unwrap()));
    let read = |path: PathBuf| syn::parse_file(&std::fs::read_to_string(path).unwrap()).unwrap().items;
    glob::glob(&pattern).unwrap().flat_map(|path| read(path.unwrap())).collect()
}

fn check(path: &str, text: &str) {
    expect_test::expect_file![in_repository(path)].assert_eq(text);
}

fn check_header(name: &str, text: &str) {
    check(&format!("include/hip/api/{name}"), &format!("/* {NOTICE} */\n#pragma once\n\n{text}"));
}

/// The C declaration of `name`, which may be empty.
fn declare(kind: &Type, name: &str) -> String {
    match kind {
        Type::Array(array) => declare(&array.elem, &format!("{name}[{}]", array.len.to_token_stream())),
        _ => format!("{} {}", spell(kind), name.trim_start_matches("r#").trim_start_matches('_')),
    }
}

fn spell(kind: &Type) -> String {
    let Type::Path(path) = kind else { panic!("{} has no C name", kind.to_token_stream()) };
    let segment = &path.path.segments[0];
    let target = || match &segment.arguments {
        PathArguments::AngleBracketed(list) => match &list.args[0] {
            GenericArgument::Type(target) => spell(target),
            _ => panic!("expected a type"),
        },
        _ => panic!("expected a type argument"),
    };
    let name = segment.ident.to_string();
    match name.as_str() {
        "Out" => return format!("{}*", target()),
        "In" if target().ends_with('*') => return format!("{} const*", target()),
        "In" => return format!("const {}*", target()),
        "Status" => "hipError_t",
        "Ptr" => "void*",
        "ConstPtr" => "const void*",
        "Text" => "const char*",
        "c_char" => "char",
        "c_longlong" => "long long",
        "c_ulonglong" => "unsigned long long",
        "u8" => "unsigned char",
        "u16" => "unsigned short",
        "i32" => "int",
        "u32" => "unsigned int",
        "u64" => "uint64_t",
        "usize" => "size_t",
        "f32" => "float",
        other => return tags::spell(other),
    }
    .to_owned()
}

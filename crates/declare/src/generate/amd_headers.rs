//! hipRAND and rocRAND have AMD's own headers, so nothing makes those agree with the Rust declarations but this test.
//!
//! It writes the declarations as C++ assertions, and has `hipcc` check them against the headers in the prefix.

use std::fmt::Write;
use std::io::Write as _;
use std::process::{Command, Stdio};

use syn::Item;

use super::functions::prototype;
use super::types::enumerations;
use super::{annotated, in_repository, items};
use crate::declaration::{Declaration, is_named};

const SOURCES: &str = "crates/rand/src/**/*.rs";

#[test]
fn the_rand_libraries_agree_with_amds_headers() {
    let prefix = in_repository("target/prefix");
    let hipcc = prefix.join("bin/hipcc");
    assert!(hipcc.exists(), "run `make prefix` first");
    if !prefix.join("include/rocrand").exists() {
        // The test harness would hide what `eprintln!` writes.
        writeln!(std::io::stderr(), "Skipped: the check of hipRAND and rocRAND, since the prefix lacks their headers.")
            .unwrap();
        return;
    }
    let mut source = String::from(include_str!("amd_headers_preface.h"));
    let functions = annotated(SOURCES, "hip");
    assert!(!functions.is_empty(), "the declarations have moved");
    for (options, item) in functions {
        let declaration = Declaration::parse(options, item).unwrap();
        let name = declaration.signature.ident.to_string();
        writeln!(source, "namespace rust {{ {} }}", prototype(&name, &declaration)).unwrap();
        writeln!(source, "static_assert(is_called_alike(rust::{name}, ::{name}));").unwrap();
    }
    source += &values();
    let mut command = Command::new(hipcc);
    command.args(["-x", "hip", "--cuda-host-only", "-std=c++17", "-fsyntax-only", "-"]).stdin(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

/// Where Rust gives one of hipRAND's types as an alias of rocRAND's, the members of the two must have the same values.
fn values() -> String {
    let items = items(SOURCES);
    let mut source = String::new();
    for (enumeration, members) in enumerations(&items) {
        let twin = items.iter().find_map(|item| match item {
            Item::Type(alias) if is_named(&alias.ty, &enumeration) => Some(alias.ident.to_string()),
            _ => None,
        });
        for member in members {
            let (name, value) = member.split_once(" = ").unwrap();
            writeln!(source, "static_assert({enumeration}{{{name}}} == {value});").unwrap();
            if let Some(twin) = twin.as_ref().filter(|twin| twin.starts_with("hiprand")) {
                writeln!(source, "static_assert({twin}{{{}}} == {value});", name.replace("ROCRAND", "HIPRAND"))
                    .unwrap();
            }
        }
    }
    source
}

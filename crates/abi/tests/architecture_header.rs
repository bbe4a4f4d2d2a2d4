//! Generates the header through which the kernel language reads the table of architectures.

use rosehip_abi::architecture::{ALL, Architecture, Fp8};

const PREFACE: &str = "\
/* Generated from crates/abi/src/architecture.rs by `UPDATE_EXPECT=1 cargo test -p rosehip-abi`. */
/* What the architecture of this device pass has. The host's pass has no architecture, and may name everything. */
#pragma once
";
const MAX_COLUMNS: usize = 120;

/// A macro with one value for some architectures, and another for the rest and for the host.
struct Fact {
    comment: &'static str,
    name: &'static str,
    is_exception: fn(&Architecture) -> bool,
    exception: u32,
    otherwise: u32,
}

const FACTS: [Fact; 5] = [
    Fact {
        comment: "The wave size without -mwavefrontsize64. It means nothing in the host's pass.",
        name: "__ROSEHIP_DEFAULT_WAVE_SIZE",
        is_exception: |architecture| architecture.wave_size == 64,
        exception: 64,
        otherwise: 32,
    },
    Fact {
        comment: "Whether kernels can use textures and surfaces.",
        name: "__ROSEHIP_HAS_TEXTURES",
        is_exception: |architecture| !architecture.has_textures,
        exception: 0,
        otherwise: 1,
    },
    Fact {
        comment: "Whether kernels can use the FNUZ formats of 8-bit floats.",
        name: "__ROSEHIP_HAS_FP8_FNUZ",
        is_exception: |architecture| architecture.fp8 == Fp8::Ocp,
        exception: 0,
        otherwise: 1,
    },
    Fact {
        comment: "Whether kernels can use the OCP formats of 8-bit floats.",
        name: "__ROSEHIP_HAS_FP8_OCP",
        is_exception: |architecture| architecture.fp8 == Fp8::Fnuz,
        exception: 0,
        otherwise: 1,
    },
    Fact {
        comment: "Whether HIP converts 8-bit floats with the hardware's instructions.",
        name: "__ROSEHIP_HAS_FP8_INSTRUCTIONS",
        is_exception: |architecture| architecture.fp8 != Fp8::Emulated,
        exception: 1,
        otherwise: 0,
    },
];

/// An `#if` on the macros that clang defines for these architectures.
fn condition(is_chosen: fn(&Architecture) -> bool) -> String {
    const CONTINUATION: &str = " || \\";
    let mut lines: Vec<String> = Vec::new();
    for architecture in ALL.iter().filter(|architecture| is_chosen(architecture)) {
        let test = format!("defined(__{}__)", architecture.name.replace('-', "_"));
        match lines.last_mut() {
            None => lines.push(format!("#if {test}")),
            Some(line) if format!("{line} || {test}{CONTINUATION}").len() <= MAX_COLUMNS => {
                *line += &format!(" || {test}");
            }
            Some(_) => lines.push(format!("    {test}")),
        }
    }
    lines.join(&format!("{CONTINUATION}\n"))
}

#[test]
fn the_header_follows_the_table() {
    let mut text = PREFACE.to_owned();
    for Fact { comment, name, is_exception, exception, otherwise } in FACTS {
        text += &format!("\n/* {comment} */\n{}\n", condition(is_exception));
        text += &format!("#define {name} {exception}\n#else\n#define {name} {otherwise}\n#endif\n");
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../include/hip/kernel/architecture.h");
    expect_test::expect_file![path].assert_eq(&text);
}

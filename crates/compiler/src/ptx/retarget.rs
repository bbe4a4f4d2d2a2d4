//! From `amdgcn`'s types to NVPTX's. LLVM cannot change a type in place, so this edits the module's text.
//!
//! Every address space but shared memory becomes the generic one, and LLVM later infers them again.

use anyhow::{Context, Result};

use crate::amdgcn;
use crate::llvm::{Machine, Module};

pub fn retarget(module: &Module, machine: &Machine) -> Result<Module> {
    amdgcn::disguise_intrinsics(module);
    let mut text =
        format!("target triple = \"{}\"\ntarget datalayout = \"{}\"\n", machine.triple(), machine.data_layout());
    for line in module.to_string().lines().filter(|line| !line.starts_with("target ")) {
        if line.contains("addrspace") {
            rewrite(line, &mut text);
        } else {
            text.push_str(line);
        }
        text.push('\n');
    }
    Module::from_text(&text).context("retargeting to NVPTX")
}

fn rewrite(line: &str, text: &mut String) {
    // For each cast whose `to` has not come yet: where it is written, and whether its source is shared.
    let mut open_casts: Vec<(usize, bool)> = Vec::new();
    let starts_shared = |rest: &str| rest.trim_start_matches([' ', '(']).starts_with("ptr addrspace(3)");
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !(c.is_alphanumeric() || "%@!._$-".contains(c))).unwrap_or(rest.len());
        let string = (first == '"').then(|| rest[1..].find('"')).flatten().map(|end| end + 2);
        let (token, after) = rest.split_at(string.unwrap_or(word.max(first.len_utf8())));
        rest = after;
        match token {
            "addrspace" if after.starts_with('(') && !after.starts_with("(3)") => {
                rest = after.split_once(')').map_or("", |(_, rest)| rest);
                if text.ends_with(", ") {
                    text.truncate(text.len() - 2);
                }
                continue;
            }
            "addrspacecast" => open_casts.push((text.len(), starts_shared(after))),
            "bitcast" | "ptrtoint" | "ptrtoaddr" | "inttoptr" | "trunc" => open_casts.push((0, true)),
            "to" => {
                if let Some((start, false)) = open_casts.pop().filter(|_| !starts_shared(after)) {
                    text.replace_range(start..start + "addrspacecast".len(), "bitcast");
                }
            }
            _ => {}
        }
        text.push_str(token);
    }
}

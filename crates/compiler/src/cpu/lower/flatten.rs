//! Moves everything into address space 0. LLVM cannot change a type in place, so this edits the module's text.

use anyhow::Result;

use crate::amdgcn;
use crate::llvm::Module;

/// Structs and vectors keep `amdgcn`'s layout.
const LAYOUT: &str =
    "e-p:64:64-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32:64";

pub fn address_spaces(module: Module) -> Result<Module> {
    amdgcn::disguise_intrinsics(&module);
    module.set_target("", LAYOUT);
    // LLVM prints a quote inside a string as `\22`, so every other piece is code.
    let text = module.to_string();
    let pieces =
        text.split('"').enumerate().map(|(index, piece)| if index % 2 == 0 { rewrite(piece) } else { piece.into() });
    Module::from_text(&pieces.collect::<Vec<String>>().join("\""))
}

fn rewrite(code: &str) -> String {
    let mut pieces = code.split(" addrspace(");
    let mut flat = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        // An alloca's space is a field of its own.
        flat.truncate(flat.trim_end_matches(',').len());
        flat.push_str(piece.split_once(')').map_or(piece, |(_, rest)| rest));
    }
    flat.replace(" addrspacecast ", " bitcast ")
}

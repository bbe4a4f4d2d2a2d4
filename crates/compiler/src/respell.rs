//! Changes of type, which LLVM cannot make in place, made on a module's text.

use anyhow::Result;

use crate::llvm::Module;

/// Rewrites the parts of a module's text that are outside its strings and quoted names.
pub fn respell(module: &Module, rewrite: impl Fn(&str) -> String) -> Result<Module> {
    // LLVM prints a quote inside a string as `\22`, so every other piece is code.
    let text = module.to_string();
    let pieces =
        text.split('"').enumerate().map(|(index, piece)| if index % 2 == 0 { rewrite(piece) } else { piece.into() });
    Module::from_text(&pieces.collect::<Vec<String>>().join("\""))
}

/// Moves everything into address space 0. Structs and vectors keep `amdgcn`'s layout.
pub fn flatten_address_spaces(module: Module) -> Result<Module> {
    const LAYOUT: &str =
        "e-p:64:64-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32:64";
    module.set_target("", LAYOUT);
    respell(&module, |code| {
        let mut pieces = code.split(" addrspace(");
        let mut flat = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            // An alloca's space is a field of its own.
            flat.truncate(flat.trim_end_matches(',').len());
            flat.push_str(piece.split_once(')').map_or(piece, |(_, rest)| rest));
        }
        flat.replace(" addrspacecast ", " bitcast ")
    })
}

//! Variables whose initialisers lead back to them, such as the head of an empty circular list.
//!
//! PTX can declare such a variable before it defines it, but LLVM will not write that. So LLVM gets an undefined twin
//! that takes over every use, and the text is mended afterwards.

use anyhow::{Context, Result};
use rosehip_abi::ptx::symbol;
use rustc_hash::FxHashSet;

use crate::amdgcn::references;
use crate::llvm::{Linkage, Module, Value};

/// No [`symbol`] contains this.
const TWIN: &str = "$$ahead";
const HEADER_END: &str = ".address_size 64\n";

/// Returns the names of the variables that need [`declare_ahead`].
pub fn cut(module: &Module) -> Vec<String> {
    let cyclic: Vec<Value> = module.variables().into_iter().filter(|&variable| refers_to_itself(variable)).collect();
    let replace = |variable: Value| {
        if variable.linkage() != Linkage::LLVMExternalLinkage {
            variable.set_name(&symbol(&variable.name()));
            variable.set_linkage(Linkage::LLVMExternalLinkage);
        }
        let name = variable.name();
        let twin = module.add_variable(&format!("{name}{TWIN}"), variable.value_type(), variable.ty().address_space());
        variable.replace_uses_with(twin.set_alignment(variable.alignment()));
        name
    };
    cyclic.into_iter().map(replace).collect()
}

fn refers_to_itself(variable: Value) -> bool {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![variable]);
    while let Some(from) = pending.pop() {
        pending.extend(references(from).into_iter().filter(|&to| to.is_variable() && seen.insert(to)));
    }
    seen.contains(&variable)
}

/// A declaration must spell its type exactly as the definition does.
pub fn declare_ahead(text: String, names: &[String]) -> Result<String> {
    if names.is_empty() {
        return Ok(text);
    }
    let heads = || text.lines().filter_map(|line| Some(line.strip_prefix(".visible")?.split_once(" = ")?.0));
    let declaration = |name: &String| {
        let head = heads().find(|head| head.split([' ', '[']).any(|word| word == name));
        Ok(format!(".extern{};\n", head.with_context(|| format!("the PTX lacks the variable {name}"))?))
    };
    let declarations = names.iter().map(declaration).collect::<Result<String>>()?;
    let is_twin = |line: &str| line.starts_with(".extern") && line.contains(TWIN);
    let rest: String = text.split_inclusive('\n').filter(|line| !is_twin(line)).collect();
    Ok(rest.replace(TWIN, "").replacen(HEADER_END, &format!("{HEADER_END}{declarations}"), 1))
}

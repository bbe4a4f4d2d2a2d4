//! Takes out the kernels that PTX cannot express, so that they cost their neighbours nothing.
//!
//! LLVM ends the process when its code generator meets something unknown, so only what is listed here gets that far.

use anyhow::Result;
use rosehip_abi::image::{Program, Refusal};
use rustc_hash::FxHashMap;

use super::primitives::SYSTEM_CALLS;
use crate::amdgcn::{builtin_name, is_shared, references};
use crate::llvm::{Builder, Linkage, Module, Opcode, Type, Value};
use crate::manifest::{function_id, is_indirect_call};
use crate::order;

/// Without `llvm.`. Each also stands for the names that continue it after a dot.
const INTRINSICS: &str = include_str!("intrinsics.txt");

/// The reason for each function that cannot run, by name.
#[derive(Default)]
pub struct Refusals(FxHashMap<String, String>);

impl Refusals {
    pub fn refuse(&mut self, function: Value, reason: &str) {
        self.0.entry(function.name()).or_insert_with(|| reason.into());
    }

    pub fn refuse_instruction(&mut self, instruction: Value, what: &str) {
        let place = instruction.source_line().map(|line| format!(" at {line}")).unwrap_or_default();
        self.refuse(instruction.block().function(), &format!("{what}{place} is not supported"));
    }

    pub fn into_list(mut self, program: &Program) -> Vec<Refusal> {
        let refusal = |name: &String| {
            let reason = format!("kernel {name} cannot run on an NVIDIA GPU: {}", self.0.remove(name)?);
            Some(Refusal { kernel: name.clone(), reason })
        };
        program.kernels.iter().map(|kernel| &kernel.name).filter_map(refusal).collect()
    }

    pub fn remove_unsupported(&mut self, module: &Module) -> Result<()> {
        let mut indirect_callers = Vec::new();
        for instruction in module.instructions() {
            if is_indirect_call(instruction) {
                indirect_callers.push(instruction.block().function());
            }
            if let Some(what) = unsupported(instruction) {
                self.refuse_instruction(instruction, &what);
            }
        }
        let mut pending = module.defined_functions();
        while let Some(function) = pending.pop() {
            let Some(reason) = self.0.get(&function.name()).cloned() else { continue };
            let calls = function.calls();
            let through_pointers = indirect_callers.iter().copied().filter(|_| function_id(function).is_some());
            for caller in calls.map(|call| call.block().function()).chain(through_pointers) {
                if self.0.insert(caller.name(), reason.clone()).is_none() {
                    pending.push(caller);
                }
            }
        }

        // Tables of functions may still name what was refused or never defined.
        let is_missing = |function: Value| function.is_declaration() && !is_provided(function);
        let trap = module.add_function("refused", Type::void().function(&[]));
        trap.set_linkage(Linkage::LLVMInternalLinkage);
        let builder = Builder::at_end(trap.append_block(""));
        builder.intrinsic("llvm.trap", &[], &[]);
        builder.unreachable();
        for function in module.functions().into_iter().filter(|&f| is_missing(f) || self.0.contains_key(&f.name())) {
            function.replace_uses_with(trap);
            function.delete();
        }
        module.run_passes("globaldce", None)
    }
}

fn is_provided(declaration: Value) -> bool {
    let name = declaration.name();
    let is_listed = |name: &str| {
        let continues =
            |known: &str| name.strip_prefix(known).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        INTRINSICS.split_whitespace().any(continues)
    };
    SYSTEM_CALLS.contains(&&*name)
        || order::is_barrier(declaration)
        || name.strip_prefix("llvm.").is_some_and(is_listed)
}

fn unsupported(instruction: Value) -> Option<String> {
    let constants =
        instruction.operands().into_iter().filter(|operand| operand.is_constant() && !operand.is_function());
    let mut variables =
        constants.flat_map(|constant| if constant.is_variable() { vec![constant] } else { references(constant) });
    if let Some(variable) = variables.find(|&v| v.is_variable() && v.is_declaration() && !is_shared(v)) {
        return Some(format!("the undefined variable {}", variable.name()));
    }
    match instruction.opcode()? {
        Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg
            if instruction.operand(1).ty().int_bits().is_some_and(|bits| bits > 64) =>
        {
            Some("an atomic operation on more than 64 bits".into())
        }
        Opcode::LLVMFRem => Some("a floating-point remainder".into()),
        Opcode::LLVMVAArg => Some("a variadic function".into()),
        Opcode::LLVMIndirectBr | Opcode::LLVMCallBr => Some("a computed goto".into()),
        Opcode::LLVMCall => match (instruction.called().assembly_text(), instruction.callee()) {
            (Some(text), _) => Some(format!("the inline assembly `{}`", text.trim())),
            (None, Some(callee)) if callee.is_declaration() && !is_provided(callee) => {
                let name = callee.name();
                Some(builtin_name(callee).unwrap_or_else(|| format!("a call of the undefined function {name}")))
            }
            _ => instruction.call_type().is_variadic().then(|| "a variadic function".into()),
        },
        _ => None,
    }
}

//! Keeps LLVM's code generator from miscompiling addresses.

use rustc_hash::FxHashMap;

use crate::analysis::origins;
use crate::llvm::{Builder, Module, Opcode, Value};

/// To fold constants into addresses, it takes an `inbounds` index to be positive, and so turns `p[int8_t(x + 69)]` into
/// `p[int8_t(x) + 69]`. Without that promise it splits only sums that cannot wrap.
pub fn protect_wrapping_indices(module: &Module) {
    let may_wrap = |index: Value| {
        let is_extension = |value: &Value| value.is_instruction() && value.is(Opcode::LLVMSExt);
        let mut narrower = std::iter::successors(Some(index), |value| is_extension(value).then(|| value.operand(0)));
        narrower.any(|sum| sum.is_instruction() && sum.is(Opcode::LLVMAdd) && !sum.has_no_signed_wrap())
    };
    let instructions = module.instructions();
    for address in instructions.filter(|instruction| instruction.is(Opcode::LLVMGetElementPtr)) {
        if address.operands().into_iter().any(may_wrap) {
            address.drop_bounds_promise();
        }
    }
}

/// When it joins neighbouring accesses, LLVM 22 compares two extended indices and forgets their elements' sizes. So it
/// takes `((uint4*)p)[i]` and `((uint3*)p)[i]` for one place. Where a pointer has elements of several sizes, this counts
/// in bytes.
pub fn protect_punned_arrays(module: &Module) {
    let layout = module.layout();
    for function in module.defined_functions() {
        let mut steps = Vec::new();
        // Nothing stands for several sizes.
        let mut sizes: FxHashMap<Value, Option<i64>> = FxHashMap::default();
        for step in function.instructions().into_iter().filter(|step| step.is(Opcode::LLVMGetElementPtr)) {
            let Some(&(index, size)) = layout.offsets(step).1.last() else { continue };
            if index.is(Opcode::LLVMSExt) || index.is(Opcode::LLVMZExt) {
                let origins = origins(step);
                for &origin in &origins {
                    let known = sizes.entry(origin).or_insert(Some(size));
                    *known = known.filter(|&known| known == size);
                }
                steps.push((step, origins));
            }
        }
        steps.retain(|(step, origins)| step.ty().is_pointer() && origins.iter().any(|origin| sizes[origin].is_none()));
        for (step, _) in steps {
            let builder = Builder::before(step);
            let (constant, terms) = layout.offsets(step);
            let mut address = step.operand(0);
            for (index, size) in terms {
                address = builder.offset(address, builder.mul(index, index.ty().constant(size)));
            }
            step.replace_with(builder.offset(address, Value::i64(constant as u64)));
        }
    }
}

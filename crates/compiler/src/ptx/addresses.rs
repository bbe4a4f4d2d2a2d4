//! Keeps LLVM's code generator from miscompiling an index that wraps.

use crate::llvm::{Module, Opcode, Value};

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

//! Lets the two tests of `a && b` or `a || b` become one branch.
//!
//! `ptxas` turns a single branch around a few instructions into predicates, and then starts their loads together with
//! those around them. It does neither across nested branches. LLVM joins the tests unless the second computes something
//! that is used later, as `y + r` is in `if (x < w && y + r < h) a[y + r] = 0`. So that arithmetic moves up.

use crate::llvm::{Block, Builder, Module, Opcode, Value};

/// Lanes that fail the first test run at most this many instructions for nothing.
const MAX_MOVED: usize = 4;

pub fn hoist_operands(module: &Module) {
    for second in module.defined_functions().into_iter().flat_map(Value::blocks) {
        let Some(first) = first_test(second) else { continue };
        let [operands @ .., test, branch] = &second.instructions()[..] else { continue };
        let is_cheap = operands.len() <= MAX_MOVED && operands.iter().copied().all(is_harmless);
        if is_cheap && branch.condition() == Some(*test) && is_harmless(*test) {
            let builder = Builder::before(first.terminator());
            for operand in operands {
                builder.insert(operand.detach());
            }
        }
    }
}

/// The only block that leads to this one, if the two branch to the same place.
fn first_test(second: Block) -> Option<Block> {
    let &[first] = &second.predecessors()[..] else { return None };
    let shares_target = first.successors().iter().any(|target| second.successors().contains(target));
    (first != second && shares_target).then_some(first)
}

fn is_harmless(instruction: Value) -> bool {
    use Opcode::*;
    let opcodes =
        [LLVMAdd, LLVMSub, LLVMMul, LLVMShl, LLVMLShr, LLVMAShr, LLVMAnd, LLVMOr, LLVMXor, LLVMICmp, LLVMFCmp];
    instruction.is_cast() || opcodes.into_iter().any(|opcode| instruction.is(opcode))
}

//! Reads of a lane that has left the branch, as `permlane16` can ask for.
//!
//! An AMD GPU finds the value in that lane's register. PTX can read only the lanes that take part in the shuffle, so the
//! shuffle moves up to where the value was computed, which that lane also ran.

use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;
use crate::ptx::primitives::WAVE_SIZE;

/// How deep the arithmetic of a source lane is followed.
const MAX_DEPTH: u32 = 12;

pub fn hoist(module: &Module) {
    for call in Primitive::Fetch.calls(module) {
        let (value, source) = (call.operand(0), call.operand(1));
        let position = match value.opcode().filter(|_| value.is_instruction()) {
            None => Some(call.block().function().entry_block().terminator()),
            Some(Opcode::LLVMPHI) => Some(value.block().first_ordinary()),
            Some(_) => value.next(),
        };
        let Some(position) = position.filter(|position| position.block() != call.block()) else { continue };
        let early = Builder::before(position);
        let shuffle = |source| Primitive::Shuffle.call(module, &early, &[value, source]);
        if let Some(source) = recompute(&early, source, MAX_DEPTH) {
            call.replace_with(shuffle(source));
            continue;
        }
        // The source is not known yet, so each lane keeps the values of all.
        let word = Type::int(32);
        let all = early.local(word.array(WAVE_SIZE.into()));
        for lane in (0..WAVE_SIZE).map(Value::i32) {
            early.store(shuffle(lane), early.gep(word, all, &[lane]));
        }
        let late = Builder::before(call);
        call.replace_with(late.load(word, late.gep(word, all, &[late.and(source, Value::i32(WAVE_SIZE - 1))])));
    }
    Primitive::describe_all(module);
}

/// A copy of arithmetic that needs nothing but constants, parameters and the thread's place.
fn recompute(builder: &Builder, value: Value, depth: u32) -> Option<Value> {
    use Opcode::*;
    if !value.is_instruction() {
        return Some(value);
    }
    let is_harmless = match value.opcode()? {
        LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem => false,
        LLVMICmp | LLVMSelect | LLVMFreeze => true,
        _ => value.is_binary() || value.is_cast() || Primitive::called_by(value).is_some_and(Primitive::is_pure),
    };
    let depth = depth.checked_sub(1).filter(|_| is_harmless)?;
    let operands: Option<Vec<Value>> = value.operands().into_iter().map(|old| recompute(builder, old, depth)).collect();
    let operands = operands?;
    let copy = builder.insert(value.duplicate());
    for (index, operand) in (0..).zip(operands) {
        copy.set_operand(index, operand);
    }
    Some(copy)
}

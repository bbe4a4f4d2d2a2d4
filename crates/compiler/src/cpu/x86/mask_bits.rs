//! Builds masks from single bits in an integer, on processors with mask registers.
//!
//! LLVM would insert each lane's bit by itself, in four dependent instructions. This runs last, as `masks` does.

use crate::llvm::{Builder, Opcode, Type, Value};

pub fn assemble(function: Value) {
    let is_put_together = |mask: &Value| {
        matches!(mask.opcode(), Some(Opcode::LLVMInsertElement | Opcode::LLVMShuffleVector))
            && mask.ty().element().int_bits() == Some(1)
            && mask.ty().member_count() <= u64::BITS
    };
    // Last first, while what each is made of can still be seen.
    for mask in function.instructions().into_iter().filter(is_put_together).rev() {
        let lanes = mask.ty().member_count();
        let Some(sources) = (0..lanes).map(|lane| source(mask, lane)).collect::<Option<Vec<Value>>>() else { continue };
        let mut spreads: Vec<(Value, u64)> = Vec::new();
        for (lane, bit) in sources.into_iter().enumerate() {
            match spreads.iter_mut().find(|(known, _)| *known == bit) {
                Some((_, spread)) => *spread |= 1 << lane,
                None => spreads.push((bit, 1 << lane)),
            }
        }
        let (builder, word) = (Builder::before(mask), Type::int(lanes));
        // A lane that is poison must not spoil the others.
        let part = |(bit, spread): (Value, u64)| {
            builder.select(builder.freeze(bit), word.constant(spread as i64), word.zero())
        };
        let bits = spreads.into_iter().map(part).fold(word.zero(), |bits, part| builder.or(bits, part));
        mask.replace_with(builder.bitcast(bits, mask.ty()));
    }
}

/// The single bit that a lane holds.
fn source(mask: Value, lane: u32) -> Option<Value> {
    if mask.is_undef() || mask == mask.ty().zero() {
        return Some(Value::bool(false));
    }
    match mask.opcode()? {
        Opcode::LLVMInsertElement if mask.operand(2).as_unsigned()? == u64::from(lane) => Some(mask.operand(1)),
        Opcode::LLVMInsertElement | Opcode::LLVMFreeze => source(mask.operand(0), lane),
        Opcode::LLVMShuffleVector => {
            let Some(from) = mask.shuffle_mask()[lane as usize] else { return Some(Value::bool(false)) };
            let length = mask.operand(0).ty().member_count();
            source(mask.operand(from / length), from % length)
        }
        _ => None,
    }
}

//! Holds masks as vectors of words, on processors with no mask registers.
//!
//! LLVM would pack them into bytes for each logical operation and at the end of each block, and unpack them for each
//! use. This runs last, since LLVM's own passes would undo it.

use rustc_hash::FxHashMap;

use crate::llvm::{Builder, IntPredicate, Opcode, Type, Value};

fn is_mask(value: Value) -> bool {
    value.ty().is_vector() && value.ty().element().int_bits() == Some(1) && value.ty().member_count() > 1
}

fn words(mask: Value) -> Type {
    Type::int(32).vector(mask.ty().member_count())
}

/// Whether a mask is made of other masks or of single bits, so that words serve as well.
fn is_derived(mask: Value) -> bool {
    use Opcode::*;
    match mask.opcode() {
        Some(LLVMPHI | LLVMAnd | LLVMOr | LLVMXor | LLVMInsertElement | LLVMSelect) => true,
        Some(LLVMShuffleVector) => mask.operands().into_iter().all(is_mask),
        Some(LLVMFreeze) => is_derived(mask.operand(0)),
        _ => false,
    }
}

/// `register_lanes` words fill a register.
pub fn widen(function: Value, register_lanes: u32) {
    let masks: Vec<Value> = function.instructions().into_iter().filter(|&instruction| is_mask(instruction)).collect();
    let phis: Vec<Value> = masks.iter().copied().filter(|mask| mask.is(Opcode::LLVMPHI)).collect();
    let users: Vec<Vec<Value>> = masks.iter().map(|mask| mask.users()).collect();
    let mut widener = Widener {
        start: function.entry_block().first_ordinary(),
        wide: phis.iter().map(|&phi| (phi, Builder::before(phi).phi(words(phi), &[]))).collect(),
    };
    for &phi in &phis {
        for (value, from) in phi.incoming() {
            let value = widener.wide(value);
            widener.wide[&phi].add_incoming(value, from);
        }
    }
    for (mask, users) in masks.into_iter().zip(users) {
        for user in users.into_iter().filter(|&user| !(is_mask(user) && is_derived(user))) {
            if user.is(Opcode::LLVMBitCast) && mask.ty().member_count() > register_lanes {
                user.users().into_iter().for_each(|test| fold_test(test, widener.wide(mask), register_lanes));
            }
            if is_derived(mask) || user.block() != mask.block() {
                user.replace_operand(mask, narrow(&Builder::before(user), widener.wide(mask)));
            }
        }
    }
    phis.into_iter().for_each(|phi| phi.replace_with(phi.ty().poison()));
}

fn narrow(builder: &Builder, wide: Value) -> Value {
    builder.compare(IntPredicate::LLVMIntSLT, wide, wide.ty().zero())
}

/// A test for any or all of a mask's bits first folds its registers into one.
fn fold_test(test: Value, mut wide: Value, register_lanes: u32) {
    use IntPredicate::*;
    if !test.is(Opcode::LLVMICmp) || !matches!(test.int_predicate(), LLVMIntEQ | LLVMIntNE) {
        return;
    }
    let Some(against @ (0 | -1)) = test.operand(1).as_signed() else { return };
    let (builder, logic) = (&Builder::before(test), if against == 0 { Opcode::LLVMOr } else { Opcode::LLVMAnd });
    while wide.ty().member_count() > register_lanes && wide.ty().member_count().is_multiple_of(2) {
        let half = wide.ty().member_count() / 2;
        wide = builder.binary(logic, builder.pick(wide, 0..half), builder.pick(wide, half..2 * half));
    }
    let bits = builder.bitcast(narrow(builder, wide), Type::int(wide.ty().member_count()));
    test.replace_uses_with(builder.compare(test.int_predicate(), bits, bits.ty().constant(against)));
}

struct Widener {
    /// The function's first instruction.
    start: Value,
    wide: FxHashMap<Value, Value>,
}

impl Widener {
    /// All ones where the mask is set.
    fn wide(&mut self, mask: Value) -> Value {
        if let Some(&wide) = self.wide.get(&mask) {
            return wide;
        }
        let builder = Builder::before(if mask.is_instruction() { mask.next().unwrap_or(mask) } else { self.start });
        let wide = match mask.opcode() {
            Some(logic @ (Opcode::LLVMAnd | Opcode::LLVMOr | Opcode::LLVMXor)) => {
                builder.binary(logic, self.wide(mask.operand(0)), self.wide(mask.operand(1)))
            }
            Some(Opcode::LLVMSelect) => {
                let [then, otherwise] = [1, 2].map(|index| self.wide(mask.operand(index)));
                let condition = mask.operand(0);
                let condition = if is_mask(condition) { narrow(&builder, self.wide(condition)) } else { condition };
                builder.select(condition, then, otherwise)
            }
            Some(Opcode::LLVMShuffleVector) if is_derived(mask) => {
                let lanes = mask.shuffle_mask().into_iter().map(|lane| lane.unwrap_or(0));
                builder.shuffle(self.wide(mask.operand(0)), self.wide(mask.operand(1)), lanes)
            }
            Some(Opcode::LLVMInsertElement) => {
                let word = builder.resize_signed(mask.operand(1), Type::int(32));
                builder.insert_lane(self.wide(mask.operand(0)), word, mask.operand(2))
            }
            Some(Opcode::LLVMFreeze) if is_derived(mask) => builder.freeze(self.wide(mask.operand(0))),
            _ => builder.resize_signed(mask, words(mask)),
        };
        self.wide.insert(mask, wide);
        wide
    }
}

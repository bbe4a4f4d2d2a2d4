//! Carries masks between blocks as vectors of words, on processors with no mask registers.
//!
//! LLVM would pack them into bytes at the end of each block and unpack them for each use. This runs last, since LLVM's
//! own passes would undo it.

use rustc_hash::FxHashMap;

use crate::llvm::{Block, Builder, IntPredicate, Opcode, Type, Value};

fn is_mask(value: Value) -> bool {
    value.ty().is_vector() && value.ty().element().int_bits() == Some(1) && value.ty().member_count() > 1
}

fn words(mask: Value) -> Type {
    Type::int(32).vector(mask.ty().member_count())
}

pub fn widen(function: Value) {
    let masks: Vec<Value> = function.instructions().into_iter().filter(|&instruction| is_mask(instruction)).collect();
    let phis: Vec<Value> = masks.iter().copied().filter(|mask| mask.is(Opcode::LLVMPHI)).collect();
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
    for mask in masks {
        let mut narrowed: FxHashMap<Block, Value> = FxHashMap::default();
        let is_elsewhere =
            |user: &Value| !user.is(Opcode::LLVMPHI) && (mask.is(Opcode::LLVMPHI) || user.block() != mask.block());
        for user in mask.users().into_iter().filter(is_elsewhere) {
            let wide = widener.wide(mask);
            let narrow = || {
                Builder::before(user.block().first_ordinary()).compare(IntPredicate::LLVMIntSLT, wide, wide.ty().zero())
            };
            user.replace_operand(mask, *narrowed.entry(user.block()).or_insert_with(narrow));
        }
    }
    phis.into_iter().for_each(|phi| phi.replace_with(phi.ty().poison()));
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
            _ => builder.resize_signed(mask, words(mask)),
        };
        self.wide.insert(mask, wide);
        wide
    }
}

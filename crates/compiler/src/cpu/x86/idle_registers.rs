//! Spells out the registers of a widened mask in which no lane can be active.
//!
//! With mask registers, LLVM 22 never finishes a sum that has such a part: one of its rules extends the mask with zeros
//! because it is known to be false, and another extends it with its sign because it is added.

use rustc_hash::FxHashMap;

use crate::llvm::{Builder, Opcode, Value};

const REGISTER_BITS: u32 = 512;

pub fn spell_out(function: Value) {
    let (mut idle, mut rewrites) = (IdleLanes::default(), Vec::new());
    for instruction in function.instructions() {
        let otherwise = match (instruction.opcode(), instruction.operands().as_slice()) {
            _ if is_mask(instruction) => {
                idle.learn(instruction);
                continue;
            }
            (Some(Opcode::LLVMZExt | Opcode::LLVMSExt), &[mask]) if is_mask(mask) => instruction.ty().zero(),
            // LLVM makes an extension of this.
            (Some(Opcode::LLVMSelect), &[mask, then, otherwise])
                if is_mask(mask) && then.is_constant() && otherwise.is_constant() =>
            {
                otherwise
            }
            _ => continue,
        };
        let Some(bits) = instruction.ty().element().int_bits() else { continue };
        let lanes = idle.of(instruction.operand(0));
        let registers = lanes.chunks((REGISTER_BITS / bits).max(1) as usize);
        let dropped: Vec<bool> = registers.flat_map(|lanes| vec![!lanes.contains(&false); lanes.len()]).collect();
        if dropped.contains(&true) {
            rewrites.push((instruction, otherwise, dropped));
        }
    }
    for (instruction, otherwise, dropped) in rewrites {
        let (builder, width) = (Builder::before(instruction), dropped.len() as u32);
        let sources = (0..width).map(|lane| if dropped[lane as usize] { width + lane } else { lane });
        instruction.replace_with(builder.shuffle(builder.insert(instruction.duplicate()), otherwise, sources));
    }
}

fn is_mask(value: Value) -> bool {
    value.ty().is_vector() && value.ty().element().int_bits() == Some(1)
}

/// For each mask, the lanes that are false whatever happens.
#[derive(Default)]
struct IdleLanes(FxHashMap<Value, Vec<bool>>);

impl IdleLanes {
    fn of(&self, mask: Value) -> Vec<bool> {
        let lanes = 0..mask.ty().member_count();
        match self.0.get(&mask) {
            Some(known) => known.clone(),
            None => lanes.map(|lane| mask.member(lane).and_then(Value::as_unsigned) == Some(0)).collect(),
        }
    }

    fn learn(&mut self, mask: Value) {
        let pair = |a: Value, b: Value| self.of(a).into_iter().zip(self.of(b));
        let lanes = match (mask.opcode(), mask.operands().as_slice()) {
            (Some(Opcode::LLVMAnd), &[a, b]) => pair(a, b).map(|(a, b)| a || b).collect(),
            (Some(Opcode::LLVMOr | Opcode::LLVMXor), &[a, b]) => pair(a, b).map(|(a, b)| a && b).collect(),
            (Some(Opcode::LLVMSelect), &[condition, a, b]) if is_mask(condition) => {
                pair(a, b).zip(self.of(condition)).map(|((a, b), condition)| (a || condition) && b).collect()
            }
            (Some(Opcode::LLVMSelect), &[_, a, b]) => pair(a, b).map(|(a, b)| a && b).collect(),
            (Some(Opcode::LLVMFreeze), &[a]) => self.of(a),
            (Some(Opcode::LLVMInsertElement), &[a, _, index]) => {
                let is_kept = |lane: u64| index.as_unsigned().is_some_and(|index| index != lane);
                self.of(a).into_iter().zip(0..).map(|(idle, lane)| idle && is_kept(lane)).collect()
            }
            (Some(Opcode::LLVMShuffleVector), &[a, b]) => {
                let both = [self.of(a), self.of(b)].concat();
                mask.shuffle_mask().into_iter().map(|from| from.is_some_and(|from| both[from as usize])).collect()
            }
            _ => return,
        };
        self.0.insert(mask, lanes);
    }
}

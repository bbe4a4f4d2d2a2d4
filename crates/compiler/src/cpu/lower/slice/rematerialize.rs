//! Computes cheap values again in the part that uses them, so that they need no slot.
//!
//! An address then still shows the memory that it points into. And a value such as `threadIdx.x / 16`, which varies over
//! a wave, may turn out to be uniform over a slice.

use rustc_hash::FxHashMap;

use super::regions::Parts;
use crate::analysis::{Divergence, Flow, Shape};
use crate::cpu::context::is_fixed_load;
use crate::llvm::{Block, Builder, Opcode, Value};

/// How long a chain of instructions is copied for one use.
const MAX_DEPTH: u32 = 14;
/// How long a chain of vector operations may be, from values that are scalars.
const MAX_VECTOR_HEIGHT: u32 = 5;

pub fn run(flow: &Flow, divergence: &Divergence, parts: &Parts) {
    let mut copier = Copier { flow, divergence, parts, heights: FxHashMap::default(), copies: FxHashMap::default() };
    let instructions: Vec<Value> = flow.instructions(0).collect();
    for &instruction in &instructions {
        copier.measure(instruction);
    }
    let (phis, others): (Vec<Value>, Vec<Value>) = instructions.into_iter().partition(|user| user.is(Opcode::LLVMPHI));
    for user in others {
        for (index, operand) in (0..).zip(user.operands()) {
            user.set_operand(index, copier.bring(operand, user, MAX_DEPTH));
        }
    }
    // A phi's operand is needed at the end of a block, so it comes after that block's own uses.
    for phi in phis {
        let may_get_slot = parts.owner(phi.block()).is_none() && divergence.shape(phi) == Shape::Varying;
        for (index, (operand, from)) in (0..).zip(phi.incoming()).filter(|_| !may_get_slot) {
            phi.set_operand(index, copier.bring(operand, from.terminator(), MAX_DEPTH));
        }
    }
}

struct Copier<'a> {
    flow: &'a Flow,
    divergence: &'a Divergence,
    parts: &'a Parts,
    /// For each varying value that follows from scalars alone, the longest chain of vector operations that leads to it.
    heights: FxHashMap<Value, u32>,
    copies: FxHashMap<(Block, Value), Value>,
}

impl Copier<'_> {
    fn is_varying(&self, value: Value) -> bool {
        self.divergence.shape(value) == Shape::Varying
    }

    fn measure(&mut self, instruction: Value) {
        if !self.is_varying(instruction) || !is_simple(instruction) {
            return;
        }
        let mut varying = instruction.operands().into_iter().filter(|&operand| self.is_varying(operand));
        let below = varying.try_fold(0, |highest, operand| Some(highest.max(*self.heights.get(&operand)?)));
        if let Some(below) = below.filter(|&below| below < MAX_VECTOR_HEIGHT) {
            self.heights.insert(instruction, below + 1);
        }
    }

    fn is_cheap(&self, value: Value) -> bool {
        use Opcode::*;
        let is_free = matches!(value.opcode(), Some(LLVMGetElementPtr | LLVMSExt | LLVMZExt));
        is_simple(value) && (is_free || !self.is_varying(value) || self.heights.contains_key(&value))
    }

    /// Gives a value as `user` should take it: itself, or a copy in the user's part.
    fn bring(&mut self, value: Value, user: Value, depth: u32) -> Value {
        let owner = self.parts.owner(user.block());
        if depth == 0 || !value.is_instruction() || self.parts.owner(value.block()) == owner || !self.is_cheap(value) {
            return value;
        }
        let block = match owner {
            // One copy of a scalar serves the whole region.
            Some(region) if self.divergence.shape(value).is_exact() => self.parts.regions[region].entry,
            _ => self.parts.place_of_fetch(self.flow, user.block()),
        };
        if let Some(&copy) = self.copies.get(&(block, value)) {
            return copy;
        }
        let before = if block == user.block() { user } else { block.terminator() };
        let copy = Builder::before(before).insert(value.duplicate());
        for (index, operand) in (0..).zip(value.operands()) {
            copy.set_operand(index, self.bring(operand, copy, depth - 1));
        }
        self.copies.insert((block, value), copy);
        copy
    }
}

/// Whether an instruction is quick, and gives the same result wherever it runs.
fn is_simple(instruction: Value) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem) => instruction.operand(1).is_constant(),
        Some(LLVMFDiv | LLVMFRem) => false,
        Some(LLVMLoad) => is_fixed_load(instruction),
        Some(LLVMCall) => instruction.is_pure_call() && instruction.arguments().is_empty(),
        Some(LLVMGetElementPtr | LLVMICmp | LLVMSelect) => true,
        _ => instruction.is_binary() || instruction.is_cast(),
    }
}

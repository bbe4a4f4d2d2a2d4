//! Fetches the next tile while a tiled kernel works on this one.
//!
//! A two-dimensional block touches a short piece of each of many rows. That is too many streams for a CPU's own
//! prefetcher, but the address for the next block, or the next trip round a tile loop, can be computed.

use rustc_hash::FxHashMap;

use crate::analysis::{Divergence, Flow, LoopId};
use crate::cpu::context::{self, Context, Stop, is_block_local, is_fixed_load, is_global_access};
use crate::llvm::{Builder, Module, Opcode, Value};

const MAX_STEPS: usize = 40;

pub fn insert(module: &Module, flow: &Flow, divergence: &Divergence) {
    let mut accesses = Vec::new();
    let has_barrier = |&id: &LoopId| flow.instructions(id).any(Stop::is_certain);
    let fills_tile = |load: Value| load.users().iter().any(|store| store.address().is_some_and(is_block_local));
    for (block, &own) in flow.blocks.iter().zip(&flow.loop_of) {
        let mut around = std::iter::successors(Some(own), |&id| (id != 0).then(|| flow.loops[id].parent));
        let id = around.find(has_barrier).unwrap_or(0);
        let is_wanted = |&access: &Value| is_global_access(access) && (id == own || fills_tile(access));
        accesses.extend(block.instructions().into_iter().filter(is_wanted).map(|access| (access, id)));
    }
    for (access, id) in accesses {
        let Some(address) =
            access.address().filter(|&address| matches!(divergence.shape(address).stride(), Some(1..=16)))
        else {
            continue;
        };
        let mut ahead = Ahead { builder: Builder::before(access), flow, id, values: FxHashMap::default() };
        if let Some(next) = ahead.value(address).filter(|&next| next != address) {
            context::prefetch(module, &ahead.builder, next);
        }
    }
}

/// Computes values as they will be in the loop's next iteration, or with no loop in the next block along x.
struct Ahead<'a> {
    builder: Builder,
    flow: &'a Flow,
    id: LoopId,
    values: FxHashMap<Value, Value>,
}

impl Ahead<'_> {
    fn value(&mut self, now: Value) -> Option<Value> {
        if !now.is_instruction() || !self.flow.contains(self.id, now.block()) {
            return Some(now);
        }
        if let Some(&known) = self.values.get(&now) {
            return Some(known);
        }
        let next = match now.opcode().filter(|_| self.values.len() < MAX_STEPS)? {
            // A place within the tile.
            Opcode::LLVMPHI
                if self.flow.number(now.block()).is_some_and(|block| self.flow.loop_of[block] != self.id) =>
            {
                now
            }
            Opcode::LLVMPHI => self.builder.add(now, self.step(now)?),
            Opcode::LLVMCall if self.id == 0 && Context::asked_by(now) == Some(Context::BlockX) => {
                self.builder.add(now, Value::i32(1))
            }
            Opcode::LLVMCall if now.arguments().is_empty() => now,
            Opcode::LLVMLoad if is_fixed_load(now) => now,
            opcode if opcode == Opcode::LLVMGetElementPtr || now.is_binary() || now.is_cast() => {
                let operands: Vec<Value> =
                    now.operands().into_iter().map(|operand| self.value(operand)).collect::<Option<_>>()?;
                if operands == now.operands() {
                    now
                } else {
                    let copy = now.duplicate();
                    (0..).zip(operands).for_each(|(index, operand)| copy.set_operand(index, operand));
                    self.builder.insert(copy)
                }
            }
            _ => return None,
        };
        self.values.insert(now, next);
        Some(next)
    }

    /// What each iteration adds to one of the loop's counters.
    fn step(&self, phi: Value) -> Option<Value> {
        let (header, latches) = self.flow.header_and_latches(self.id);
        let (update, _) =
            phi.incoming().into_iter().find(|(_, from)| phi.block() == header && latches.contains(from))?;
        let step =
            update.is(Opcode::LLVMAdd).then(|| update.operands().into_iter().find(|&operand| operand != phi))??;
        let is_fixed = !step.is_instruction() || !self.flow.contains(self.id, step.block());
        (is_fixed && update.operands().contains(&phi)).then_some(step)
    }
}

//! Tells the checker of what orders threads, and of the heap's calls.

use rosehip_abi::check::{Acquire, Action};

use super::hook::{Hook, is_hook};
use super::{Sites, intent};
use crate::llvm::{Module, Opcode, Value};
use crate::primitive::Primitive;

pub fn announce(module: &Module, thread: Value, sites: &mut Sites) {
    for block in module.functions().into_iter().flat_map(Value::blocks) {
        // Lanes that have just met need not say so again.
        let mut have_met = false;
        for instruction in block.instructions() {
            let action = match Primitive::called_by(instruction) {
                Some(Primitive::Barrier) => Action::Barrier,
                Some(Primitive::Malloc | Primitive::Free) => Action::Heap,
                Some(primitive) if primitive.is_cross_lane() && !have_met => Action::WaveSync,
                None if instruction.is(Opcode::LLVMFence) => Action::Fence(intent::scope(instruction)),
                _ => {
                    have_met &= !is_hook(instruction) && instruction.callee().is_none_or(Value::is_declaration);
                    continue;
                }
            };
            have_met |= matches!(action, Action::WaveSync);
            sites.event(module, instruction, action);
        }
    }
    if !Primitive::Barrier.calls(module).is_empty() {
        let returns = thread.instructions().into_iter().filter(|instruction| instruction.is(Opcode::LLVMRet));
        returns.for_each(|end| sites.event(module, end, Action::Return));
    }
}

/// Whether the checker keeps a block's clock for the sake of this call.
pub fn orders_threads(sites: &Sites, call: Value) -> bool {
    let site = Hook::called_by(call).and(call.operand(0).as_unsigned());
    site.is_some_and(|site| match sites.plan.sites[site as usize].action {
        Action::Access(access) => access.acquires != Acquire::Nothing,
        Action::Barrier | Action::WaveSync | Action::Fence(_) => true,
        _ => false,
    })
}

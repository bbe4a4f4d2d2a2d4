//! What a loop does alike in every trip, as long as memory stays as it is.

use rustc_hash::FxHashSet;

use crate::analysis::{Flow, LoopId, origins};
use crate::cpu::check::Hook;
use crate::cpu::context::{is_argument_buffer, is_fixed_load, touched_by};
use crate::cpu::lower::extract::SHARED;
use crate::llvm::{AtomicOp, Opcode, Value};
use crate::primitive::Primitive;

pub struct Trip<'a> {
    flow: &'a Flow,
    id: LoopId,
    /// The values that come from a recurrence of this loop, such as its counter.
    changing: FxHashSet<Value>,
    /// Whether each trip passes a barrier, at which the block's other waves get their turn anyway.
    always_meets: bool,
}

impl<'a> Trip<'a> {
    pub fn new(flow: &'a Flow, id: LoopId) -> Self {
        let phis = flow.header_and_latches(id).0.phis();
        // A phi that only holds what the last trip read is no recurrence, so its next value must come from a phi.
        let from_phis = derived_from(flow, id, phis.clone());
        let recurs = |phi: &Value| phi.operands().iter().any(|next| from_phis.contains(next));
        let changing = derived_from(flow, id, phis.into_iter().filter(recurs).collect());
        let is_barrier = |call: Value| Primitive::called_by(call) == Some(Primitive::Barrier);
        Self { flow, id, changing, always_meets: each_trip_passes(flow, id, is_barrier) }
    }

    pub fn repeats(&self, value: Value) -> bool {
        !self.changing.contains(&value)
    }

    /// Whether it is a plain read that could see a write by a wave which this loop keeps from running.
    pub fn is_renewed_read(&self, read: Value) -> bool {
        is_plain_read(read) && (!self.always_meets || touched_by(read).is_some_and(may_be_global))
    }

    /// If the instruction is a test that is alike in every trip, the plain reads of this loop that it depends on.
    pub fn reads_behind_repeated_test(&self, test: Value) -> Vec<Value> {
        let is_test = test.is(Opcode::LLVMICmp)
            || test.is(Opcode::LLVMFCmp)
            || (test.is(Opcode::LLVMTrunc) && test.ty() == Value::bool(true).ty());
        let mut pending = if is_test && self.repeats(test) { vec![test] } else { Vec::new() };
        let mut seen = FxHashSet::default();
        let mut reads = Vec::new();
        while let Some(value) = pending.pop() {
            if !value.is_instruction() || !self.flow.contains(self.id, value.block()) || !seen.insert(value) {
                continue;
            }
            if self.is_renewed_read(value) {
                reads.push(value);
            } else {
                pending.extend(value.operands());
            }
        }
        reads
    }
}

/// These values, and those in the loop that are computed from them.
fn derived_from(flow: &Flow, id: LoopId, mut pending: Vec<Value>) -> FxHashSet<Value> {
    let mut found = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if found.insert(value) {
            pending.extend(value.users().into_iter().filter(|user| flow.contains(id, user.block())));
        }
    }
    found
}

/// Whether every way round the loop has such an instruction.
fn each_trip_passes(flow: &Flow, id: LoopId, is_wanted: impl Fn(Value) -> bool) -> bool {
    let header = flow.loops[id].blocks.start;
    let mut pending = vec![header];
    let mut seen = FxHashSet::default();
    while let Some(block) = pending.pop() {
        if !seen.insert(block) || flow.blocks[block].instructions().into_iter().any(&is_wanted) {
            continue;
        }
        if flow.successors[block].contains(&header) {
            return false;
        }
        pending.extend(flow.successors[block].iter().filter(|&&next| flow.stays_in(id, next)));
    }
    true
}

/// Whether it is an ordinary load of memory that another wave could write.
pub fn is_plain_read(read: Value) -> bool {
    let is_load = read.is(Opcode::LLVMLoad) && !read.is_volatile() && !read.is_atomic() && !is_fixed_load(read);
    (is_load || Hook::called_by(read) == Some(Hook::Load))
        && touched_by(read).is_some_and(|address| !origins(address).into_iter().all(is_threads_own))
}

/// Whether another block could write there.
pub fn may_be_global(address: Value) -> bool {
    let is_shared = |origin: Value| origin.is_variable() && origin.tag(SHARED).is_some();
    !origins(address).into_iter().all(|origin| is_threads_own(origin) || is_shared(origin))
}

fn is_threads_own(origin: Value) -> bool {
    origin.is(Opcode::LLVMAlloca) || is_argument_buffer(origin)
}

/// Whether an observation counts by a constant, and so gets a new value each time with no help.
pub fn draws_ticket(flow: &Flow, observation: Value) -> bool {
    use AtomicOp::*;
    let counts = observation.is(Opcode::LLVMAtomicRMW)
        && matches!(
            observation.atomic_op(),
            LLVMAtomicRMWBinOpAdd | LLVMAtomicRMWBinOpSub | LLVMAtomicRMWBinOpUIncWrap | LLVMAtomicRMWBinOpUDecWrap
        )
        && observation.operand(1).as_unsigned().is_some_and(|step| step != 0);
    // A semaphore gives back the ticket that it should not have drawn.
    let is_alone = |block: usize| {
        flow.instructions(flow.loop_of[block]).filter(|other| other.address() == observation.address()).count() == 1
    };
    counts && flow.number(observation.block()).is_some_and(is_alone)
}

/// Whether an observation is of a kind that gets its loop further with no help: it draws a ticket, or belongs to a
/// compare-and-swap that tries something new in each trip.
pub fn moves_on(flow: &Flow, observation: Value) -> bool {
    if observation.is(Opcode::LLVMAtomicRMW) {
        return draws_ticket(flow, observation);
    }
    let (Some(address), Some(block)) = (observation.address(), flow.number(observation.block())) else { return false };
    let id = flow.loop_of[block];
    let mut at_same_address = flow.instructions(id).filter(|other| other.address() == Some(address));
    let tries_anew = |swap: Value| {
        let expected = swap.operand(1);
        let is_reread = expected.is_instruction() && flow.contains(id, expected.block());
        !Trip::new(flow, id).repeats(address) || (is_reread && each_trip_passes(flow, id, |other| other == swap))
    };
    at_same_address.any(|swap| swap.is(Opcode::LLVMAtomicCmpXchg) && tries_anew(swap))
}

//! Finds threads that pass values through shared memory with no barrier between them.
//!
//! That works within a wave on an AMD GPU, so code ported to HIP often has neither `volatile` nor `__syncwarp` there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bulk::is_bulk;
use super::extract::SHARED;
use crate::amdgcn::references;
use crate::analysis::{Sum, origins};
use crate::cpu::context::is_fixed_load;
use crate::llvm::{Block, Layout, Opcode, Value};
use crate::primitive::Primitive;

/// A shared variable, or none for the dynamic shared memory, which all its declarations name.
type Memory = Option<Value>;

enum Event {
    Barrier,
    /// Shared memory may be used where this analysis does not see it.
    Escape,
    Access {
        memory: Memory,
        address: Value,
        kind: Kind,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Read,
    Store,
    /// A store to a cell that data chooses, such as a mark in a table that has just been cleared.
    Scatter,
    Atomic,
}

impl Kind {
    /// Whether it may count on another lane's earlier access. Overwriting what another has just read counts only in a
    /// block of one wave: in any other it is more likely a reduction, which needs no lockstep.
    fn follows(self, earlier: Kind, is_one_wave: bool) -> bool {
        use Kind::*;
        match (earlier, self) {
            (Store | Scatter | Atomic, Read) | (Store | Scatter, Atomic) | (Store, Scatter) => true,
            (Read, Store | Scatter | Atomic) | (Atomic, Store | Scatter) => is_one_wave,
            _ => false,
        }
    }
}

/// For each kind of access to each memory since the last barrier, its address, or none if there are several.
type Accesses = FxHashMap<(Memory, Kind), Option<Value>>;

/// Whether a lane may count on what another has just done.
pub fn occur_in(function: Value, layout: Layout, block: Option<[u32; 3]>, wave_size: u32) -> bool {
    let is_one_wave = block.is_some_and(|block| block.iter().product::<u32>() <= wave_size);
    let is_own = |address| is_lanes_own(address, layout, block, wave_size);
    let events: FxHashMap<Block, Vec<Event>> =
        function.blocks().into_iter().map(|block| (block, events_of(block, &is_own))).collect();
    let is_called = function.calls().next().is_some();
    let hides = |event: &Event| matches!(event, Event::Escape) || (is_called && matches!(event, Event::Access { .. }));
    if events.values().flatten().any(hides) {
        return true;
    }
    let mut at_start: FxHashMap<Block, Accesses> = FxHashMap::default();
    let mut pending = function.blocks();
    while let Some(block) = pending.pop() {
        let mut accesses = at_start.get(&block).cloned().unwrap_or_default();
        for event in &events[&block] {
            let &Event::Access { memory, address, kind } = event else {
                accesses.clear();
                continue;
            };
            let meets = |(&(place, earlier), &at): (&(Memory, Kind), &Option<Value>)| {
                place == memory && kind.follows(earlier, is_one_wave) && !(at == Some(address) && is_own(address))
            };
            if accesses.iter().any(meets) {
                return true;
            }
            add(&mut accesses, (memory, kind), Some(address));
        }
        for next in block.successors() {
            let known = at_start.entry(next).or_default();
            if accesses.iter().filter(|&(&kind, &address)| add(known, kind, address)).count() > 0 {
                pending.push(next);
            }
        }
    }
    false
}

/// Whether an address moves with each coordinate in which a wave's lanes differ, as `sums[threadIdx.x]` does.
fn is_lanes_own(address: Value, layout: Layout, block: Option<[u32; 3]>, wave_size: u32) -> bool {
    let terms = Sum::of(address, layout, true).terms;
    let ids = terms.iter().filter(|&&(term, _)| Primitive::called_by(term) == Some(Primitive::ThreadId));
    let axes: Vec<u64> = ids.filter_map(|(id, _)| id.operand(0).as_unsigned()).collect();
    let differs = |&axis: &usize| {
        block.is_none_or(|block| block[axis] > 1 && !block[..axis].iter().product::<u32>().is_multiple_of(wave_size))
    };
    (0..3).filter(differs).all(|axis| axes.contains(&(axis as u64)))
}

fn depends_on_data(address: Value) -> bool {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![address]);
    while let Some(value) = pending.pop() {
        if value.is(Opcode::LLVMLoad) && !is_fixed_load(value) {
            return true;
        }
        if value.is_instruction() && seen.insert(value) {
            pending.extend(value.operands());
        }
    }
    false
}

/// Whether that was news.
fn add(accesses: &mut Accesses, kind: (Memory, Kind), address: Option<Value>) -> bool {
    let before = accesses.get(&kind).copied();
    let after = address.filter(|_| before.is_none_or(|earlier| earlier == address));
    accesses.insert(kind, after);
    before != Some(after)
}

/// It also follows an address that is aligned as an integer, or read from a table such as `int* buffers[] = {a, b}`.
fn memories_at(address: Value) -> impl Iterator<Item = Memory> {
    use Opcode::*;
    let (mut seen, mut pending, mut found) = (FxHashSet::default(), origins(address), Vec::new());
    while let Some(value) = pending.pop() {
        match value.opcode() {
            _ if !seen.insert(value) => {}
            Some(LLVMIntToPtr | LLVMPtrToInt | LLVMAdd | LLVMSub | LLVMAnd | LLVMOr | LLVMXor) => {
                pending.extend(value.operands().into_iter().flat_map(origins));
            }
            Some(LLVMLoad) if value.ty().is_pointer() => {
                pending.extend(origins(value.operand(0)).into_iter().filter(|v| v.is_variable()).flat_map(references));
            }
            _ if value.is_variable() && value.tag(SHARED).is_some() => {
                found.push((!value.is_declaration()).then_some(value));
            }
            _ => {}
        }
    }
    found.into_iter()
}

fn hands_on_shared_address(instruction: Value) -> bool {
    let handed = match instruction.callee() {
        Some(callee) if !callee.is_declaration() => instruction.arguments(),
        _ if [Opcode::LLVMStore, Opcode::LLVMRet].map(Some).contains(&instruction.opcode()) => {
            instruction.operands().into_iter().take(1).collect()
        }
        _ => return false,
    };
    handed.into_iter().filter(|value| value.ty().is_pointer()).flat_map(memories_at).next().is_some()
}

fn events_of(block: Block, is_own: &dyn Fn(Value) -> bool) -> Vec<Event> {
    let accesses = |address, kind| {
        memories_at(address).map(move |memory| {
            let scatters = kind == Kind::Store && !is_own(address) && depends_on_data(address);
            Event::Access { memory, address, kind: if scatters { Kind::Scatter } else { kind } }
        })
    };
    let mut events = Vec::new();
    for instruction in block.instructions() {
        if Primitive::called_by(instruction) == Some(Primitive::Barrier) {
            events.push(Event::Barrier);
        } else if hands_on_shared_address(instruction) {
            events.push(Event::Escape);
        } else if is_bulk(instruction) {
            events.extend(
                accesses(instruction.operand(1), Kind::Read).chain(accesses(instruction.operand(0), Kind::Store)),
            );
        } else if let Some(address) = instruction.address() {
            let kind = match instruction.opcode() {
                Some(Opcode::LLVMLoad) => Kind::Read,
                Some(Opcode::LLVMStore) => Kind::Store,
                _ => Kind::Atomic,
            };
            events.extend(accesses(address, kind));
        }
    }
    events
}

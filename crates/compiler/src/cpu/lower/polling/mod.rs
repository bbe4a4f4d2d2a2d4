//! Guarantees forward progress: a wave that may be waiting for another wave, block or stream lets them run.
//!
//! A wave can wait only in a loop that sees what others write. Every such loop that is not provably short gets a stop,
//! whatever it seems to be for. It sees others if it has a volatile or atomic read, a clock, or a fence, or if it tests
//! a plain load that LLVM could not hoist. What the loop seems to be for only chooses how often the stop is taken:
//!
//! ```text
//! while (!atomicAdd(flag, 0)) {}                             Poll, in each trip: the flag decides when it ends.
//! for (i = 0; i < n; i++) seen |= atomicAdd(flag, 0);        Poll: it does nothing but look at one place.
//! for (i = 0; i < n; i++) sum += volatile_in[i];             Yield, once in a thousand trips.
//! while ((seen = atomicCAS(p, old, old * 2)) != old) ...     Yield: a lock-free retry ends by itself.
//! for (i = 0; i < n; i++) atomicAdd(&bins[in[i]], 1);        No stop: the wave never sees the sums.
//! for (i = 0; i < n; i++) out[atomicAdd(end, 1)] = in[i];    No stop: it ends by itself, and never looks twice.
//! ```
//!
//! Whether a read decides when a loop ends is the question that divergence answers, with reads in place of thread ids.

mod trip;

use anyhow::Result;
use rustc_hash::FxHashSet;

use self::trip::{Trip, is_plain_read, may_be_global};
use crate::analysis::{Divergence, Flow, Lanes, LoopId, Node, Shape, simplify_loops};
use crate::cpu::check::Hook;
use crate::cpu::context::{Stop, is_fixed_load, suspend, suspend_between_iterations, touched_by};
use crate::llvm::{Builder, Module, Opcode, Value};
use crate::pins::observes_others;
use crate::primitive::Primitive;

/// With `is_checked`, every loop that others can end polls, since the checker orders kernels by that.
pub fn insert_suspensions(module: &Module, is_checked: bool) -> Result<()> {
    let functions = module.defined_functions();
    // Functions that observe are inlined unless they are recursive or huge, so any call may reach one that is left.
    let calls_observe = functions
        .iter()
        .filter(|function| function.is_used())
        .flat_map(|function| function.instructions())
        .any(observes_others);
    let observes = |instruction: Value| {
        observes_others(instruction)
            || (calls_observe && instruction.callee().is_some_and(|callee| !callee.is_declaration()))
    };
    for function in functions {
        let flow = Flow::of(function)?;
        let observing: Vec<LoopId> = (1..flow.loops.len()).filter(|&id| flow.instructions(id).any(observes)).collect();
        // What was observed may also come back through memory, or from another wave after a barrier.
        let may_carry_observation = |value: Value| {
            let loads = value.is(Opcode::LLVMLoad) || Hook::called_by(value) == Some(Hook::Load);
            let reads = loads && !is_fixed_load(value) || value.is_instruction() && observes(value);
            reads && observing.iter().any(|&id| flow.contains(id, value.block()))
        };
        let ended_by_others = ended_by(module, function, &flow, &observing, &may_carry_observation);
        let ended_by_plain_reads = ended_by_plain_reads(module, function, &flow);

        let choose = |id: LoopId| {
            let trip = Trip::new(&flow, id);
            let observations = || flow.instructions(id).filter(|&instruction| observes(instruction));
            let is_waiting = if ended_by_others.contains(&id) {
                is_checked || !observations().all(|observation| trip::moves_on(&flow, observation))
            } else {
                ended_by_plain_reads.contains(&id) && has_lone_fence(&flow, id)
            };
            if is_waiting {
                return Some(Stop::Poll);
            }
            let only_counts = || observations().all(|observation| trip::draws_ticket(&flow, observation));
            let sees_others = ended_by_others.contains(&id)
                || !only_counts()
                || ended_by_plain_reads.contains(&id)
                || (has_lone_fence(&flow, id) && flow.instructions(id).any(|read| trip.is_renewed_read(read)));
            if !sees_others || flow.trips(id).is_some() {
                return None;
            }
            Some(if only_watches(&flow, id) { Stop::Poll } else { Stop::Yield })
        };
        let stops: Vec<_> =
            (1..flow.loops.len()).filter_map(|id| Some((flow.header_and_latches(id), choose(id)?))).collect();
        for ((header, latches), stop) in stops {
            match stop {
                // Counting the first trip too is cheaper than telling it apart.
                Stop::Yield => suspend(module, &Builder::before(header.first_ordinary()), stop),
                _ => suspend_between_iterations(module, header, &latches, stop),
            }
        }
    }
    Ok(())
}

/// For a program that AMD's compiler would not optimise, where `while (!*flag) {}` reads the flag again in each trip.
/// Makes such reads volatile, before LLVM can hoist them.
pub fn keep_plain_reads(module: &Module) -> Result<()> {
    module.run_passes("function(sroa,lower-switch,unreachableblockelim)", None)?;
    simplify_loops(module)?;
    for function in module.defined_functions() {
        let flow = Flow::of(function)?;
        for id in ended_by_plain_reads(module, function, &flow) {
            let trip = Trip::new(&flow, id);
            let reads = flow.instructions(id).flat_map(|test| trip.reads_behind_repeated_test(test));
            for read in reads.filter(|read| read.is(Opcode::LLVMLoad)) {
                read.set_volatile(true);
            }
        }
    }
    Ok(())
}

/// Those of the candidates whose end may depend on a source, or that have no end.
fn ended_by(
    module: &Module,
    function: Value,
    flow: &Flow,
    candidates: &[LoopId],
    is_source: &dyn Fn(Value) -> bool,
) -> FxHashSet<LoopId> {
    if candidates.is_empty() {
        return FxHashSet::default();
    }
    let sources = |value: Value, _: &Divergence| is_source(value).then_some(Shape::Varying);
    let dependence = Divergence::of(function, flow, Lanes { width: 2, row_length: 2 }, module.layout(), &sources);
    let depends = |&id: &LoopId| dependence.is_divergent(Node::Loop(id)) || flow.loops[id].exits.is_empty();
    candidates.iter().copied().filter(depends).collect()
}

/// The loops whose end may depend on a test that only a write can change, such as `!*flag` but not `i < *count`.
fn ended_by_plain_reads(module: &Module, function: Value, flow: &Flow) -> FxHashSet<LoopId> {
    let mut tests = FxHashSet::default();
    let mut candidates = Vec::new();
    for id in 1..flow.loops.len() {
        let trip = Trip::new(flow, id);
        let is_repeated = |&test: &Value| !trip.reads_behind_repeated_test(test).is_empty();
        let own: Vec<Value> = flow.instructions(id).filter(is_repeated).collect();
        if !own.is_empty() {
            candidates.push(id);
            tests.extend(own);
        }
    }
    ended_by(module, function, flow, &candidates, &|value| tests.contains(&value))
}

/// Whether a loop has a fence that reaches other waves, and is not just a part of `__syncthreads`.
fn has_lone_fence(flow: &Flow, id: LoopId) -> bool {
    let reaches_others = |fence: Value| {
        let is_within_wave = ["singlethread", "wavefront", "singlethread-one-as", "wavefront-one-as"];
        fence.is(Opcode::LLVMFence) && !is_within_wave.iter().any(|scope| fence.has_sync_scope(scope))
    };
    flow.blocks[flow.loops[id].blocks.clone()].iter().any(|block| {
        let instructions = block.instructions();
        instructions.iter().any(|&instruction| reaches_others(instruction))
            && !instructions.iter().any(|&call| Primitive::called_by(call) == Some(Primitive::Barrier))
    })
}

/// Whether a loop looks at global memory that it does not write, and does just the same to global memory in each trip.
/// A wait that gives up after so many trips is of this kind.
fn only_watches(flow: &Flow, id: LoopId) -> bool {
    let trip = Trip::new(flow, id);
    let is_global = |&access: &Value| !is_fixed_load(access) && touched_by(access).is_some_and(may_be_global);
    let accesses: Vec<Value> = flow.instructions(id).filter(is_global).collect();
    let is_stored_to =
        |read: Value| accesses.iter().any(|store| store.is(Opcode::LLVMStore) && store.address() == read.address());
    let has_wide_fence = flow.instructions(id).any(|fence| fence.is(Opcode::LLVMFence) && observes_others(fence));
    let watches = |&read: &Value| {
        (observes_others(read) || (has_wide_fence && is_plain_read(read)))
            && trip.repeats(read)
            && !trip::moves_on(flow, read)
            && !is_stored_to(read)
    };
    accesses.iter().any(watches)
        && accesses.iter().filter_map(|&access| touched_by(access)).all(|address| trip.repeats(address))
}

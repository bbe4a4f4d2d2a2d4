//! Works out each access's [`Course`], by which the checker knows whether lockstep orders two lanes' accesses.

use rosehip_abi::check::{Course, Plan};
use rustc_hash::FxHashMap;

use crate::analysis::wave_points::{Objects, PointsTo};
use crate::analysis::{Flow, SINK};
use crate::cpu::lower::bulk::is_bulk;
use crate::llvm::{Module, Opcode, Value};

/// By an instruction, and whether it is the part of it that only reads.
pub type Courses = FxHashMap<(Value, bool), Course>;

/// Also lists the related pointers in the plan.
pub fn find(module: &Module, thread: Value, plan: &mut Plan) -> Courses {
    let mut points_to = PointsTo::new(module);
    let mut numbers: FxHashMap<Objects, u32> = FxHashMap::default();
    let mut courses = Courses::default();
    let ranked = Flow::of(thread).ok().map(|flow| ([false, true].map(|reverses| ranks(&flow, reverses)), flow));
    for instruction in module.instructions() {
        let addresses = match instruction.address() {
            Some(address) => vec![(address, instruction.is(Opcode::LLVMLoad))],
            None if is_bulk(instruction) => vec![(instruction.operand(0), false), (instruction.operand(1), true)],
            None => continue,
        };
        let ranks_in = |(ranks, flow): &([Vec<u32>; 2], Flow)| {
            let block = flow.number(instruction.block())?;
            Some([ranks[0][block], ranks[1][block]])
        };
        let ranks = ranked.as_ref().and_then(ranks_in).unwrap_or_default();
        for (address, only_reads) in addresses.into_iter().filter(|(address, _)| address.ty().is_pointer()) {
            let next = numbers.len() as u32;
            let pointer = *numbers.entry(points_to.of(address)).or_insert(next);
            courses.insert((instruction, only_reads), Course { pointer, ranks });
        }
    }
    for (first, &lower) in &numbers {
        for (second, &higher) in numbers.iter().filter(|&(_, &higher)| higher > lower) {
            if first.iter().any(|own| second.iter().any(|&other| own.may_be(other))) {
                plan.related_pointers.push([lower, higher]);
            }
        }
    }
    plan.related_pointers.sort_unstable();
    courses
}

/// Each block's place in a topological order of the function, in which a loop is one node. The two orders take the sides
/// of each branch in opposite turns.
fn ranks(flow: &Flow, reverses: bool) -> Vec<u32> {
    let successors = |block: usize| {
        let mut onward: Vec<usize> = flow.onward(flow.node_at(0, block)).filter(|&next| next != SINK).collect();
        if reverses {
            onward.reverse();
        }
        onward
    };
    let mut ranks = vec![0; flow.blocks.len()];
    let mut is_seen = vec![false; flow.blocks.len()];
    let mut stack = vec![(0, successors(0))];
    let mut next_rank = flow.blocks.len() as u32;
    while let Some((block, unvisited)) = stack.last_mut() {
        match unvisited.pop() {
            Some(next) if !std::mem::replace(&mut is_seen[next], true) => stack.push((next, successors(next))),
            Some(_) => {}
            None => {
                ranks[flow.span(flow.node_at(0, *block))].fill(next_rank);
                next_rank -= 1;
                stack.pop();
            }
        }
    }
    ranks
}

//! Proves that a block's waves reach each barrier together, so that the code between two can be a plain loop over them.
//!
//! A yield does not spoil that. The few waves that stop at one catch up after the loop, in one more copy of the code.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Point, Region, START, is_recomputable};
use crate::analysis::{Divergence, Flow, Lanes, Shape};
use crate::cpu::context::{self, Context};
use crate::llvm::{Module, Opcode, Value};

/// Each region gets its own copy of the code that it can reach, unless the copies add up to this many times the whole.
const MAX_REGION_GROWTH: usize = 4;
/// A kernel of more instructions gains too little from moving in step to pay for the copy in which waves catch up.
const MAX_SIZE_WITH_YIELDS: usize = 4000;

/// If every wave reaches each barrier together: the live values that they share, and the regions between barriers.
pub fn move_in_step(module: &Module, function: Value, points: &[Point]) -> Option<(FxHashSet<Value>, Vec<Region>)> {
    if points.is_empty() {
        return Some((FxHashSet::default(), vec![Region::WHOLE]));
    }
    // The same analysis as for the lanes of a wave, now for the waves of a block.
    let sources = |value: Value, _: &Divergence| {
        let differs = match value.opcode() {
            None => [Context::Wave, Context::WaveFrame].iter().any(|part| part.parameter(function) == value),
            Some(Opcode::LLVMLoad) => !context::is_fixed_load(value),
            Some(_) => !is_recomputable(value) && !value.is(Opcode::LLVMPHI) && !value.is(Opcode::LLVMFreeze),
        };
        differs.then_some(Shape::Varying)
    };
    let flow = Flow::of(function).ok()?;
    let divergence = Divergence::of(function, &flow, Lanes { width: 2, row_length: 2 }, module.layout(), &sources);
    let partial = divergence.partial_blocks(&flow);
    let (barriers, yields): (Vec<&Point>, Vec<&Point>) = points.iter().partition(|point| point.is_barrier());
    let numbers: FxHashMap<usize, u32> =
        barriers.iter().map(|p| Some((flow.number(p.resume)?, p.number))).collect::<Option<_>>()?;
    if numbers.keys().any(|&block| partial[block]) {
        return None;
    }
    let sizes: Vec<usize> = flow.blocks.iter().map(|block| block.instructions().len()).collect();
    let size: usize = sizes.iter().sum();
    if !yields.is_empty() && size > MAX_SIZE_WITH_YIELDS {
        return None;
    }
    let mut copied = 0;
    let mut region = |from: u32, start: usize| {
        let (mut next, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![start]);
        while let Some(block) = pending.pop() {
            copied += sizes[block];
            for &successor in flow.successors[block].iter().filter(|&&successor| seen.insert(successor)) {
                match numbers.get(&successor) {
                    Some(&number) => next.push(number),
                    None => pending.push(successor),
                }
            }
        }
        let yields = yields.iter().any(|point| flow.number(point.resume).is_some_and(|block| seen.contains(&block)));
        Region { from, may_follow: next, yields }
    };
    let mut regions = vec![region(START, 0)];
    regions.extend(barriers.iter().filter_map(|point| Some(region(point.number, flow.number(point.resume)?))));
    // Waves that have yielded are at different trips of their loops.
    let apart: FxHashSet<Value> = yields.iter().flat_map(|point| point.live.iter().copied()).collect();
    let is_common = |value: &Value| {
        !apart.contains(value)
            && divergence.shape(*value).is_uniform()
            && flow.number(value.block()).is_some_and(|b| !partial[b])
    };
    let common = points.iter().flat_map(|point| point.live.iter().copied()).filter(is_common).collect();
    (copied <= MAX_REGION_GROWTH * size).then_some((common, regions))
}

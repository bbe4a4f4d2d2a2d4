//! Proves that a block's waves reach each barrier together, so that the code between two can be a plain loop over them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Point, START, is_recomputable};
use crate::analysis::{Divergence, Flow, Lanes, Shape};
use crate::cpu::context::{self, Context};
use crate::llvm::{Module, Opcode, Value};

/// Each region gets its own copy of the code that it can reach, unless the copies add up to this many times the whole.
const MAX_REGION_GROWTH: usize = 4;

type Regions = Vec<(u32, Vec<u32>)>;

/// If every wave reaches each barrier together: the live values that they share, and the regions between barriers.
pub fn move_in_step(module: &Module, function: Value, points: &[Point]) -> Option<(FxHashSet<Value>, Regions)> {
    if points.is_empty() {
        return Some((FxHashSet::default(), vec![(START, Vec::new())]));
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
    let numbers: FxHashMap<usize, u32> =
        points.iter().map(|p| Some((flow.number(p.resume)?, p.number))).collect::<Option<_>>()?;
    if numbers.keys().any(|&block| partial[block]) {
        return None;
    }
    let sizes: Vec<usize> = flow.blocks.iter().map(|block| block.instructions().len()).collect();
    let mut copied = 0;
    let mut region = |start: usize| {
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
        next
    };
    let mut regions = vec![(START, region(0))];
    regions.extend(points.iter().filter_map(|point| Some((point.number, region(flow.number(point.resume)?)))));
    let is_common = |value: &Value| {
        divergence.shape(*value).is_uniform() && flow.number(value.block()).is_some_and(|b| !partial[b])
    };
    let common = points.iter().flat_map(|point| point.live.iter().copied()).filter(is_common).collect();
    (copied <= MAX_REGION_GROWTH * sizes.iter().sum::<usize>()).then_some((common, regions))
}

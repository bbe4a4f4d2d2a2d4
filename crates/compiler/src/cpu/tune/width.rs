//! Chooses the vector width at which a kernel runs best.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::analysis::{Divergence, Flow, Node, Shape, families};
use crate::cpu::context::is_global_access;
use crate::cpu::geometry::Geometry;
use crate::cpu::lower::widen;
use crate::cpu::processor::Processor;
use crate::llvm::{Layout, Module, Opcode, Value};

/// How often a loop is taken to go round.
const ITERATIONS: f64 = 12.0;
/// How much longer a loop runs when it waits for its slowest lane.
const DIVERGENCE: f64 = 1.6;

/// In words of varying results. Larger code outgrows the cache of decoded instructions, and is slow to compile.
const TINY_KERNEL: u32 = 120;
const SMALL_KERNEL: u32 = 500;
const LARGE_KERNEL: u32 = 4000;
/// What the costs leave out: scalar code mispredicts more branches and hides less latency.
const SCALAR_HANDICAP: f64 = 1.5;
/// Wider vectors spill the addresses of scattered lanes, and more often straddle a step of a guessed stride.
const MAX_SCATTERED_LANES: u32 = 32;
/// Of a kernel's cost, for that limit to hold.
const SCATTERED_SHARE: f64 = 0.25;

const SMALLEST_WAVE: u32 = 32;

/// Rough costs, in cycles.
const OPERATION: f64 = 0.35;
const DIVISION: f64 = 4.0;
const GATHERED_LANE: f64 = 1.2;
const PIECE_LANE: f64 = 0.4;
const LOOPED_LANE: f64 = 2.0;

pub fn choose(module: &Module, geometry: &Geometry, processor: &Processor) -> Result<u32> {
    let (vector, scalar) = (geometry.with_width(4 * processor.lanes), geometry.with_width(1));
    let (mut vector_cost, mut scattered_cost, mut scalar_cost) = (0.0, 0.0, 0.0);
    let (mut pressure, mut size, mut masks_long_values) = (0, 0, false);
    for function in module.defined_functions() {
        let (flow, layout) = (Flow::of(function)?, module.layout());
        let [wide, narrow] = [vector, scalar].map(|choice| widen::divergence(function, &flow, choice.lanes, layout));
        let is_scattered = |access: Value| {
            is_global_access(access) && access.address().is_some_and(|address| wide.shape(address).is_scattered())
        };
        vector_cost += cost(&flow, &wide, &vector, processor, layout, &|_| true);
        scattered_cost += cost(&flow, &wide, &vector, processor, layout, &is_scattered);
        scalar_cost += cost(&flow, &narrow, &scalar, processor, layout, &|_| true);
        masks_long_values |= carries_long_values_apart(&flow, &wide, layout);
        pressure = pressure.max(loop_pressure(&flow, &wide, layout));
        size += varying_words(flow.instructions(0), &wide, layout);
    }
    if scalar_cost * SCALAR_HANDICAP < vector_cost {
        return Ok(1);
    }
    // Several registers to a value hide latency and share the scalar work, as long as values and code still fit.
    let registers = match size {
        ..=SMALL_KERNEL if 4 * pressure <= processor.registers && !(masks_long_values && processor.has_scatter) => 4,
        ..=LARGE_KERNEL if pressure < processor.registers => 2,
        _ => 1,
    };
    let mut width = registers * processor.lanes;
    if scattered_cost > SCATTERED_SHARE * vector_cost {
        width = width.min(MAX_SCATTERED_LANES);
    }
    if geometry.sees_its_wave && size > TINY_KERNEL {
        // It cannot be wider with waves of 32, and should not take longer to compile with waves of 64.
        width = width.min(SMALLEST_WAVE);
    }
    Ok(width)
}

/// Whether a divergent loop has 64-bit variables. Four registers wide, one mask would need more mask registers than exist.
fn carries_long_values_apart(flow: &Flow, divergence: &Divergence, layout: Layout) -> bool {
    let divergent = (1..flow.loops.len()).filter(|&id| divergence.is_divergent(Node::Loop(id)));
    divergent
        .flat_map(|id| flow.header_and_latches(id).0.phis())
        .any(|phi| varying_words([phi], divergence, layout) > 1)
}

fn varying_words(values: impl IntoIterator<Item = Value>, divergence: &Divergence, layout: Layout) -> u32 {
    let varying = values.into_iter().filter(|&value| divergence.shape(value) == Shape::Varying);
    varying.map(|value| layout.size(value.ty()).div_ceil(4) as u32).sum()
}

/// The most words of varying state that an innermost loop carries round.
fn loop_pressure(flow: &Flow, divergence: &Divergence, layout: Layout) -> u32 {
    let pressure = |id: usize| {
        let carried = flow.header_and_latches(id).0.phis();
        let is_outer = |operand: &Value| operand.is_instruction() && !flow.contains(id, operand.block());
        let inputs =
            flow.instructions(id).filter(|user| !user.is(Opcode::LLVMPHI)).flat_map(Value::operands).filter(is_outer);
        let masks = if divergence.is_divergent(Node::Loop(id)) { 2 } else { 0 };
        masks + varying_words(inputs.chain(carried).collect::<FxHashSet<Value>>(), divergence, layout)
    };
    let is_innermost = |&id: &usize| flow.loops[id].blocks.clone().all(|block| flow.loop_of[block] == id);
    (1..flow.loops.len()).filter(is_innermost).map(pressure).max().unwrap_or(0)
}

/// The cycles that one thread spends on the instructions that count.
fn cost(
    flow: &Flow,
    divergence: &Divergence,
    geometry: &Geometry,
    processor: &Processor,
    layout: Layout,
    counts: &dyn Fn(Value) -> bool,
) -> f64 {
    let width = f64::from(geometry.lanes.width);
    let mut repeats = vec![1.0; flow.loops.len()];
    for (id, nested) in flow.loops.iter().enumerate().skip(1) {
        let waste = if width > 1.0 && divergence.is_divergent(Node::Loop(id)) { DIVERGENCE } else { 1.0 };
        repeats[id] = repeats[nested.parent] * ITERATIONS * waste;
    }
    let registers = (width / f64::from(processor.lanes)).max(1.0);
    let block_cost = |(block, &id): (&crate::llvm::Block, &usize)| {
        let loads: Vec<Value> = block.instructions().into_iter().filter(|load| load.is(Opcode::LLVMLoad)).collect();
        let mut pieces = FxHashSet::default();
        for pair in families(&loads, layout, true).iter().flat_map(|family| family.windows(2)) {
            if pair[1].0.wrapping_sub(pair[0].0) == layout.size(pair[0].1.ty()) as i64 {
                pieces.extend([pair[0].1, pair[1].1]);
            }
        }
        let cycles = |instruction| {
            let alone = cycles(instruction, divergence, width, registers);
            if pieces.contains(&instruction) { alone.min(PIECE_LANE * width) } else { alone }
        };
        repeats[id]
            * block.instructions().into_iter().filter(|&instruction| counts(instruction)).map(cycles).sum::<f64>()
    };
    flow.blocks.iter().zip(&flow.loop_of).map(block_cost).sum::<f64>() / width
}

/// For a whole vector, which fills that many registers.
fn cycles(instruction: Value, divergence: &Divergence, width: f64, registers: f64) -> f64 {
    use Opcode::*;
    let copies = if divergence.shape(instruction).is_exact() { 1.0 } else { registers };
    let Some(address) = instruction.address().map(|address| divergence.shape(address)) else {
        return match instruction.opcode() {
            Some(LLVMPHI | LLVMGetElementPtr | LLVMSExt | LLVMZExt) => 0.0,
            Some(LLVMFDiv | LLVMSDiv | LLVMUDiv | LLVMSRem | LLVMURem) if !instruction.operand(1).is_constant() => {
                DIVISION * copies
            }
            _ => OPERATION * copies,
        };
    };
    match address.stride().map(i64::unsigned_abs) {
        _ if address.is_uniform() => OPERATION,
        _ if instruction.is_atomic() => OPERATION * width,
        Some(0..=8) => OPERATION * registers,
        None if instruction.is(LLVMStore) => LOOPED_LANE * width,
        _ => GATHERED_LANE * width,
    }
}

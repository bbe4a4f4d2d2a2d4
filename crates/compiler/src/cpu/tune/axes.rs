//! Lays the lanes along y instead of x, where that is the way that a kernel's arrays run.
//!
//! `a[x * n + y]` costs a GPU little, so it is common. Nothing but speed can show the exchange, unless a kernel looks
//! at its wave, waits for other blocks or prints.

use anyhow::Result;

use crate::analysis::{Divergence, Flow, Lanes, Shape};
use crate::cpu::context::Stop;
use crate::cpu::geometry::Geometry;
use crate::llvm::{Block, Module, Opcode, Value};
use crate::primitive::Primitive;

/// How many accesses outside a loop one inside it stands for.
const LOOP_WEIGHT: f64 = 8.0;

pub fn choose(module: &Module, thread: Value, geometry: Geometry) -> Result<Geometry> {
    let Some([x, y, z]) = geometry.block else { return Ok(geometry) };
    let exchanged =
        Geometry { block: Some([y, x, z]), exchanges_axes: true, ..geometry }.with_width(geometry.wave_size);
    let ids = [Primitive::ThreadId, Primitive::BlockId].map(|id| id.calls(module)).concat();
    let showing = [Primitive::LaneId, Primitive::BlockSize, Primitive::Sleep, Primitive::Printf, Primitive::PrintError];
    if geometry.lockstep
        || geometry.debuggable
        || !y.is_multiple_of(4)
        || !Stop::all_in(module).is_empty()
        || showing.iter().any(|primitive| !primitive.calls(module).is_empty())
        || ids.iter().any(|call| !call.operand(0).is_constant())
    {
        return Ok(geometry);
    }
    let flow = Flow::of(thread)?;
    let [along_x, along_y] = [0, 1].map(|axis| gathers(module, thread, &flow, axis));
    if 2.0 * along_y >= along_x {
        return Ok(geometry);
    }
    for (call, axis) in ids.into_iter().filter_map(|call| Some((call, call.operand(0).as_unsigned()?))) {
        call.set_operand(0, Value::i32([1, 0].get(axis as usize).copied().unwrap_or(2)));
    }
    Ok(exchanged)
}

/// The weight of the accesses that are not dense when the lanes lie along an axis.
fn gathers(module: &Module, thread: Value, flow: &Flow, axis: u64) -> f64 {
    let lanes = Lanes { width: 4, row_length: 4 };
    let sources = |value: Value, _: &Divergence| match Primitive::called_by(value) {
        Some(Primitive::ThreadId) if value.operand(0).as_unsigned() == Some(axis) => Some(Shape::strided(1, 2, lanes)),
        Some(_) => Some(Shape::UNIFORM),
        None => value.is(Opcode::LLVMAlloca).then_some(Shape::UNIFORM),
    };
    let divergence = Divergence::of(thread, flow, lanes, module.layout(), &sources);
    let is_apart = |address: &Value| divergence.shape(*address).is_scattered();
    let weight = |(block, &id): (&Block, &usize)| {
        let count = block.instructions().into_iter().filter_map(Value::address).filter(is_apart).count();
        count as f64 * LOOP_WEIGHT.powi(flow.loops[id].depth as i32)
    };
    flow.blocks.iter().zip(&flow.loop_of).map(weight).sum()
}

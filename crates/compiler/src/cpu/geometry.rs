//! How a block's threads are dealt out to vector lanes.

use std::mem::offset_of;

use rosehip_abi::compile::Variant;
use rosehip_abi::kernel::Launch;

use super::context::load_fixed;
use super::processor::Processor;
use crate::analysis::Lanes;
use crate::llvm::{Builder, Module, Type, Value};
use crate::primitive::Primitive;

const MAX_BLOCK_THREADS: u32 = 1024;
/// Shorter rows gain nothing over a gather.
const MIN_ROW_LENGTH: u32 = 4;

pub struct Geometry {
    pub lanes: Lanes,
    pub wave_size: u32,
    pub block: Option<[u32; 3]>,
    pub huge_allocations: bool,
}

/// Puts in what is known of the launch, for LLVM to fold.
pub fn substitute_constants(module: &Module, wave_size: u32, variant: &Variant) {
    Primitive::WaveSize.calls(module).into_iter().for_each(|call| call.replace_with(Value::i32(wave_size)));
    Primitive::LaneId.calls(module).into_iter().for_each(|call| call.set_result_range(0, wave_size));
    let size = |call: Value| variant.block?.get(call.operand(0).as_unsigned()? as usize).copied();
    for call in Primitive::BlockSize.calls(module) {
        match size(call) {
            Some(size) => call.replace_with(Value::i32(size)),
            None => call.set_result_range(1, MAX_BLOCK_THREADS + 1),
        }
    }
    for call in Primitive::ThreadId.calls(module) {
        match size(call) {
            Some(1) => call.replace_with(Value::i32(0)),
            size => call.set_result_range(0, size.unwrap_or(MAX_BLOCK_THREADS)),
        }
    }
}

impl Geometry {
    pub fn choose(module: &Module, wave_size: u32, variant: &Variant, processor: &Processor) -> Self {
        let threads = variant.block.map_or(MAX_BLOCK_THREADS, |block| block.iter().product());
        let lockstep = module.functions().into_iter().flat_map(Value::instructions).any(relies_on_lockstep);
        let wanted = if lockstep { wave_size } else { processor.lanes * 2 };
        let wanted = std::env::var("RH_W").map_or(wanted, |w| w.parse().unwrap());
        let width = wanted.min(threads.next_power_of_two());
        let row_length = match variant.block {
            Some([x, y, z]) if y * z > 1 && x > 1 => Some(1 << x.trailing_zeros()).filter(|&row| row >= MIN_ROW_LENGTH),
            _ => None,
        };
        let lanes = Lanes { width, row_length: row_length.unwrap_or(width).min(width) };
        Self { lanes, wave_size, block: variant.block, huge_allocations: variant.huge_allocations }
    }

    pub fn block_size(&self, builder: &Builder, launch: Value, axis: usize) -> Value {
        match self.block {
            Some(block) => Value::i32(block[axis]),
            None => load_fixed(builder, Type::int(32), launch, offset_of!(Launch, block) + 4 * axis),
        }
    }

    pub fn threads(&self, builder: &Builder, launch: Value) -> Value {
        let size = |axis| self.block_size(builder, launch, axis);
        builder.mul(builder.mul(size(0), size(1)), size(2))
    }

    pub fn waves(&self, builder: &Builder, launch: Value) -> Value {
        let rounded_up = builder.add(self.threads(builder, launch), Value::i32(self.lanes.width - 1));
        builder.udiv(rounded_up, Value::i32(self.lanes.width))
    }

    pub fn max_waves(&self) -> u32 {
        self.block.map_or(MAX_BLOCK_THREADS, |block| block.iter().product()).div_ceil(self.lanes.width)
    }

    pub fn has_partial_wave(&self) -> bool {
        self.block.is_none_or(|block| !block.iter().product::<u32>().is_multiple_of(self.lanes.width))
    }
}

/// Whether a program may count on the lanes of a whole wave passing this instruction together.
fn relies_on_lockstep(instruction: Value) -> bool {
    instruction.is_volatile()
        || instruction.is(crate::llvm::Opcode::LLVMFence)
        || Primitive::called_by(instruction).is_some_and(Primitive::is_cross_lane)
}

//! How a block's threads are dealt out to vector lanes.

use std::mem::offset_of;

use rosehip_abi::compile::Variant;
use rosehip_abi::kernel::Launch;

use super::check::is_hook;
use super::context::{Context, THREAD, ask, load_fixed};
use crate::amdgcn::MAX_BLOCK_THREADS;
use crate::analysis::Lanes;
use crate::analysis::wave_points::is_point;
use crate::llvm::{Builder, Module, Type, Value};
use crate::primitive::Primitive;

/// Shorter rows gain nothing over a gather.
const MIN_ROW_LENGTH: u32 = 4;

/// Marks the functions that run a slice at a time.
pub const SLICED: &str = "rosehip.sliced";

#[derive(Clone, Copy)]
pub struct Geometry {
    /// Those of the kernel's own function.
    pub lanes: Lanes,
    /// The lanes between points, if they are fewer.
    pub slice: Option<Lanes>,
    /// Whether the kernel has points, which all lanes of a wave must pass together.
    pub lockstep: bool,
    /// Whether some point needs a vector that is exactly a wave, and not two side by side.
    pub sees_its_wave: bool,
    pub wave_size: u32,
    pub block: Option<[u32; 3]>,
    /// x and y have changed places in `block`, and in the numbers of threads and blocks.
    pub exchanges_axes: bool,
    /// Threads run one by one if they can, in their plain order, and keep their private memory on a stack.
    pub debuggable: bool,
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
    for call in Primitive::BlockId.calls(module).into_iter().filter(|_| !variant.huge_grid) {
        size(call).into_iter().for_each(|size| call.set_result_range(0, (1 << 31) / size));
    }
    for call in Primitive::ThreadId.calls(module) {
        match size(call) {
            Some(1) => call.replace_with(Value::i32(0)),
            size => call.set_result_range(0, size.unwrap_or(MAX_BLOCK_THREADS)),
        }
    }
}

impl Geometry {
    /// With a whole wave in each vector.
    pub fn new(module: &Module, wave_size: u32, variant: &Variant) -> Self {
        let lockstep = module.instructions().any(|instruction| is_point(instruction) || is_hook(instruction));
        let lanes = Lanes { width: 1, row_length: 1 };
        Self {
            lanes,
            slice: None,
            lockstep,
            sees_its_wave: module.instructions().any(sees_its_wave),
            wave_size,
            block: variant.block,
            exchanges_axes: false,
            debuggable: variant.debuggable,
        }
        .with_width(wave_size)
    }

    /// With vectors that wide, or as wide as the block if that is less.
    pub fn with_width(self, width: u32) -> Self {
        let width = match width.min(self.max_threads().next_power_of_two()) {
            // With AVX-512, LLVM 22 never finishes combining some masks of two lanes.
            2 => 4,
            other => other,
        };
        let row_length = match self.block {
            Some([x, y, z]) if y * z > 1 => Some(1 << x.trailing_zeros()).filter(|&row| row >= MIN_ROW_LENGTH),
            _ => None,
        };
        Self { lanes: Lanes { width, row_length: row_length.unwrap_or(width).min(width) }, ..self }
    }

    /// The geometry that runs as much of the kernel at this width as its points allow.
    pub fn with_preferred_width(self, width: u32) -> Self {
        let preferred = self.with_width(width);
        let wave = self.with_width(self.wave_size);
        if !self.lockstep || (width >= self.wave_size && !self.sees_its_wave) {
            return preferred;
        }
        let is_sliced = preferred.lanes.width < wave.lanes.width && !self.debuggable;
        Self { slice: is_sliced.then_some(preferred.lanes), ..wave }
    }

    pub fn lanes_of(&self, function: Value) -> Lanes {
        self.slice.filter(|_| function.tag(SLICED).is_some()).unwrap_or(self.lanes)
    }

    pub fn max_threads(&self) -> u32 {
        self.block.map_or(MAX_BLOCK_THREADS, |block| block.iter().product())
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
        self.max_threads().div_ceil(self.lanes.width)
    }

    /// Makes the lanes past the end of the block return at once, if there may be any.
    pub fn leave_out_spare_lanes(&self, module: &Module, thread: Value) {
        if self.lanes.width == 1 || (self.block.is_some() && self.max_threads().is_multiple_of(self.lanes.width)) {
            return;
        }
        let first = thread.entry_block().first_ordinary();
        let builder = Builder::split_before(first);
        let spare = builder.new_block("spare");
        let threads = self.threads(&builder, Context::Launch.ask(module, &builder));
        builder.branch(builder.below(ask(module, &builder, THREAD, Type::int(32)), threads), first.block(), spare);
        builder.move_to_end(spare);
        builder.ret(None);
    }
}

fn sees_its_wave(instruction: Value) -> bool {
    is_hook(instruction) || Primitive::called_by(instruction).is_some_and(Primitive::is_cross_lane)
}

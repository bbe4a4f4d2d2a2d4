//! The wave vectoriser: from a function that one thread runs to one that a whole wave runs.
//!
//! Each value is held as its shape allows: one scalar, a scalar for each row, or a vector. Values that cross blocks go
//! through variables, which lets a block be emitted more than once and in any arrangement; SROA then rebuilds SSA.
//!
//! What holds of the result:
//! - A block runs only when some lane is active in it, so uniform operations need no guard.
//! - An inactive lane touches no memory and causes no trap. Its values are arbitrary, and reach no mask.
//! - Lanes that part meet again at the immediate post-dominator, and a cross-lane operation sees exactly that mask.

mod access;
mod agreement;
mod atomic;
mod call;
mod check;
mod control;
mod cross_lane;
mod division;
mod functions;
mod gather;
mod group;
mod guess;
mod lane_loop;
mod operation;
mod parameters;
mod pieces;
mod speculation;
mod values;
mod wrap;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use self::functions::{Functions, Version};
use self::speculation::Speculation;
use super::{private, slice};
use crate::analysis::{Divergence, Flow, Lanes, Shape};
use crate::cpu::context::{self, Context, LANE, THREAD};
use crate::cpu::geometry::Geometry;
use crate::cpu::processor::Processor;
use crate::llvm::{Block, Builder, Layout, Linkage, Location, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

/// The widened kernel. After the [`Context`], it takes those of [`Step`].
pub struct Wave {
    pub function: Value,
    /// What its private arrays take of [`Context::WaveFrame`]: a multiple of their alignment.
    pub private_bytes: u64,
    /// What the private arrays of the functions that it calls take of the stack.
    pub stack_bytes: u64,
}

impl Wave {
    /// The result of a wave that has ended.
    pub const DONE: u32 = u32::MAX;
}

/// The lanes that are running; `None` when all are known to be.
type Mask = Option<Value>;

struct Widener<'a> {
    module: &'a Module,
    builder: &'a Builder,
    layout: Layout,
    lanes: Lanes,
    geometry: &'a Geometry,
    processor: &'a Processor,
    flow: &'a Flow,
    divergence: &'a Divergence,
    functions: &'a mut Functions,
    function: Value,
    is_kernel: bool,
    /// Whether its private arrays are in [`Context::WaveFrame`], not on the stack.
    has_frame: bool,
    speculation: Speculation,
    /// The place that a region's source locations are moved to.
    root: Option<Location>,
    mask: Mask,
    /// Whether this block's marked stores should pass the caches.
    streaming: Option<Value>,
    /// Values that are the same in every block: arguments, private arrays and constants.
    everywhere: FxHashMap<Value, Value>,
    /// Values as this block holds them, and as vectors.
    held: FxHashMap<Value, Value>,
    vectors: FxHashMap<Value, Value>,
    crosses_blocks: FxHashSet<Value>,
    side_entered: FxHashSet<usize>,
    /// For each access at scattered addresses, how many others are more worth unrolling.
    ranks: &'a FxHashMap<Value, u32>,
    variables: FxHashMap<Value, Value>,
    /// For each phi, what the edges have brought it.
    arrivals: FxHashMap<Value, Value>,
    /// For each block, the lanes that wait to run it.
    waiting: FxHashMap<usize, Value>,
    /// Empty blocks that start an iteration of a loop.
    iteration_starts: Vec<(usize, Block)>,
    result: Option<Value>,
    /// The size of the frame or of the stack space that its arrays lie in.
    private_bytes: u64,
}

/// Without `is_tuned`, each block is emitted once and no access is unrolled, which keeps the code small.
pub fn run(module: &Module, thread: Value, geometry: &Geometry, processor: &Processor, is_tuned: bool) -> Result<Wave> {
    let layout = module.layout();
    let (analyses, uniform_parameters) = parameters::analyse(module, geometry)?;
    let mut scattered = Vec::new();
    for original in module.defined_functions().into_iter().filter(|_| is_tuned) {
        let (flow, divergence) = &analyses[&original];
        scattered.extend(lane_loop::scattered_accesses(original, flow, divergence));
    }
    let ranks = lane_loop::rank(scattered);
    let has_lines = module.instructions().any(|instruction| instruction.location().is_some());

    let mut functions = Functions::new(uniform_parameters);
    let frame_bytes =
        if geometry.debuggable { 0 } else { private::place_in_frame(thread, geometry.lanes.width, layout) };
    let kernel = functions.widened(module, thread, Version::Kernel, geometry.lanes);
    let mut wave = Wave { function: kernel, private_bytes: frame_bytes, stack_bytes: 0 };
    while let Some((original, version, function)) = functions.next_to_define() {
        let (flow, divergence) = &analyses[&original];
        let lanes = geometry.lanes_of(original);
        let is_region = slice::region_depth(original).is_some();
        let has_frame = is_region || (version == Version::Kernel && !geometry.debuggable);
        let stack_bytes = if has_frame { 0 } else { private::total_bytes(original, lanes.width, layout) };
        wave.stack_bytes += stack_bytes;
        let root = (is_region && has_lines).then(|| module.describe_generated(function));
        let builder = Builder::at_end(function.append_block("entry"));
        builder.set_location(root.or_else(|| function.take_subprogram(original)));
        let mut widener = Widener {
            module,
            builder: &builder,
            layout,
            lanes,
            geometry,
            processor,
            flow,
            divergence,
            functions: &mut functions,
            function,
            is_kernel: version == Version::Kernel,
            has_frame,
            speculation: Speculation::new(flow, is_tuned),
            root,
            mask: None,
            streaming: None,
            everywhere: FxHashMap::default(),
            held: FxHashMap::default(),
            vectors: FxHashMap::default(),
            crosses_blocks: values::crossing_blocks(flow, divergence),
            side_entered: control::side_entered(flow, divergence),
            ranks: &ranks,
            variables: FxHashMap::default(),
            arrivals: FxHashMap::default(),
            waiting: FxHashMap::default(),
            iteration_starts: Vec::new(),
            result: None,
            private_bytes: if has_frame { frame_bytes } else { stack_bytes },
        };
        widener.function(original, version)?;
    }
    thread.set_linkage(Linkage::LLVMInternalLinkage);
    module.run_passes("globaldce,function(sroa,early-cse,instsimplify,simplifycfg,adce)", None)?;
    Ok(wave)
}

pub fn divergence(function: Value, flow: &Flow, lanes: Lanes, layout: Layout) -> Divergence {
    Divergence::of(function, flow, lanes, layout, &|value, _| source(value, lanes, layout))
}

/// Where differences between lanes come from.
fn source(value: Value, lanes: Lanes, layout: Layout) -> Option<Shape> {
    match value.opcode() {
        None | Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg) => Some(Shape::Varying),
        Some(Opcode::LLVMAlloca) => Some(Shape::strided(private::lane_stride(value, layout) as i64, 0, lanes)),
        Some(Opcode::LLVMCall) if context::calls(value, THREAD) || context::calls(value, LANE) => {
            Some(Shape::strided(1, lanes.row_length.ilog2() as u8, lanes))
        }
        Some(Opcode::LLVMCall) => match Primitive::called_by(value) {
            Some(Primitive::Shuffle | Primitive::Fetch | Primitive::IsPrivate) => Some(Shape::Varying),
            Some(_) => Some(Shape::UNIFORM),
            None => value.callee().is_none_or(|callee| !callee.is_declaration()).then_some(Shape::Varying),
        },
        Some(Opcode::LLVMLoad) => slice::known_shape(value, lanes),
        _ => None,
    }
}

impl Widener<'_> {
    fn function(&mut self, original: Value, version: Version) -> Result<()> {
        let builder = self.builder;
        let mut own = self.function.parameters().into_iter().skip(Context::ALL.len());
        let mask = if version == Version::Masked { own.next() } else { None };
        self.everywhere.extend(original.parameters().into_iter().zip(own));
        for array in original.instructions().into_iter().filter(|instruction| instruction.is(Opcode::LLVMAlloca)) {
            self.allocate(array);
        }
        let result_type = self.function.value_type().return_type();
        self.result = (!self.is_kernel && !result_type.is_void()).then(|| builder.local(result_type));
        self.body(mask)?;
        builder.ret(match self.result {
            Some(result) => Some(builder.load(result_type, result)),
            None => self.is_kernel.then(|| Value::i32(Wave::DONE)),
        });
        self.forget_between_iterations();
        Ok(())
    }

    fn allocate(&mut self, array: Value) {
        let builder = self.builder;
        let start = if let Some(offset) = private::frame_offset(array) {
            let in_frame = builder.offset(Context::WaveFrame.parameter(self.function), Value::i64(offset));
            self.advance(in_frame, self.first_lane_of_slice(), private::lane_stride(array, self.layout) as i64)
        } else {
            let bytes = private::bytes(array, self.layout) * u64::from(self.lanes.width);
            builder.local(Type::int(8).array(bytes)).set_alignment(private::alignment(array))
        };
        let row_bytes = private::lane_stride(array, self.layout) * u64::from(self.lanes.row_length);
        let held = self.hold_rows(array, |_, row| builder.offset(start, Value::i64(u64::from(row) * row_bytes)));
        self.everywhere.insert(array, held);
    }

    /// All of a block but its terminator.
    fn instructions(&mut self, block: Block) -> Result<()> {
        let mut instructions = block.instructions();
        instructions.pop();
        let groups = self.find_groups(&instructions);
        let mut passed = FxHashSet::default();
        for instruction in instructions {
            if let Some(location) = instruction.location() {
                self.builder.set_location(Some(self.root.map_or(location, |root| location.moved_to(root))));
            }
            let Some(group) = groups.get(&instruction) else {
                self.instruction(instruction)?;
                continue;
            };
            passed.insert(instruction);
            self.group_member(group, instruction, &passed);
        }
        Ok(())
    }

    fn instruction(&mut self, instruction: Value) -> Result<()> {
        let held = match instruction.opcode() {
            Some(Opcode::LLVMAlloca) => None,
            Some(Opcode::LLVMPHI) => Some(self.builder.load(self.held_type(instruction), self.arrival(instruction))),
            Some(Opcode::LLVMLoad | Opcode::LLVMStore) => Some(self.access(instruction)),
            Some(Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg | Opcode::LLVMFence) => self.atomic(instruction),
            Some(Opcode::LLVMCall) => self.call(instruction)?,
            _ => Some(self.pure(instruction)),
        };
        if let Some(held) = held.filter(|_| instruction.is_used()) {
            self.define(instruction, held);
        }
        Ok(())
    }
}

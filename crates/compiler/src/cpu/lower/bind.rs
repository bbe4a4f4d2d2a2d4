//! Says where everything is: variables become offsets from the launch's bases, thread ids come from the thread's
//! number, and the other primitives read the launch or call the runtime. Cross-lane primitives and the clock remain.

use std::mem::offset_of;

use anyhow::{Result, bail};
use rosehip_abi::kernel::{Launch, Services};
use rustc_hash::FxHashMap;

use super::extract::{SHARED, Sharer};
use crate::analysis::origins;
use crate::cpu::context::{self, Context, LANE, Stop, THREAD, ask, call_service, load_fixed};
use crate::cpu::geometry::Geometry;
use crate::llvm::{Builder, Linkage, Module, Opcode, Ordering, Place, Type, Value};
use crate::primitive::Primitive;
use crate::semantics::narrow_pointers::distance_from;
use crate::{amdgcn, manifest};

#[derive(Clone, Copy)]
enum Home {
    Data,
    Block(Context),
}

struct Binder<'a> {
    module: &'a Module,
    geometry: &'a Geometry,
    homes: FxHashMap<Value, (Home, u64)>,
    static_shared_bytes: u64,
}

/// The memory that a block has besides dynamic shared memory, in bytes.
pub struct BlockMemory {
    /// Nothing if it never looks at [`Context::Shared`].
    pub static_shared: Option<u64>,
    pub shared_alignment: u64,
    pub frame: u64,
}

pub fn run(module: &Module, geometry: &Geometry, thread: Value) -> Result<BlockMemory> {
    give_blocks_their_own_tables(module, thread);
    let shared = |sharer: u64| {
        let variables = module.variables().into_iter().filter(|variable| variable.tag(SHARED) == Some(sharer));
        manifest::shared::lay_out(variables.collect(), module.layout())
    };
    let (program, library) = (shared(Sharer::Program as u64), shared(Sharer::Library as u64));
    let mut homes = FxHashMap::default();
    homes.extend(module.variables().into_iter().filter_map(|v| Some((v, (Home::Data, manifest::data_offset(v)?)))));
    homes.extend(program.offsets.iter().map(|&(v, offset)| (v, (Home::Block(Context::Shared), offset))));
    homes.extend(library.offsets.iter().map(|&(v, offset)| (v, (Home::Block(Context::BlockFrame), offset))));
    let binder = Binder { module, geometry, homes, static_shared_bytes: program.bytes };
    for function in module.defined_functions() {
        binder.variables(function);
        function.instructions().into_iter().for_each(|instruction| binder.call(instruction));
        function.instructions().into_iter().for_each(mark_argument_read);
    }
    for variable in module.variables().into_iter().filter(|variable| !variable.is_declaration()) {
        variable.set_linkage(Linkage::LLVMPrivateLinkage);
    }
    module.run_passes("globaldce", None)?;
    if let Some(undefined) = module.variables().into_iter().find(|variable| variable.is_declaration()) {
        bail!("the device variable {} is not defined; one from another file needs -fgpu-rdc", undefined.name());
    }
    let mut instructions = module.instructions();
    let has_shared = instructions.any(|instruction| Context::asked_by(instruction) == Some(Context::Shared));
    Ok(BlockMemory {
        static_shared: has_shared.then_some(program.bytes),
        shared_alignment: program.alignment,
        frame: library.bytes.next_multiple_of(64),
    })
}

/// A constant that holds shared variables' addresses, as `int* buffers[] = {a, b}` makes, differs from block to block.
fn give_blocks_their_own_tables(module: &Module, thread: Value) {
    let is_shared = |variable: &Value| variable.is_variable() && variable.tag(SHARED).is_some();
    let is_table = |variable: &Value| !is_shared(variable) && amdgcn::references(*variable).iter().any(is_shared);
    while let Some(table) = module.variables().into_iter().find(is_table) {
        table.set_tag(SHARED, Sharer::Library as u64);
        let builder = Builder::before(thread.entry_block().first_ordinary());
        table.initializer().into_iter().for_each(|contents| _ = builder.store(contents, table));
    }
}

impl Binder<'_> {
    fn variables(&self, function: Value) {
        let instructions = function.instructions();
        let (builder, mut bound) = (Builder::before(function.entry_block().first_ordinary()), FxHashMap::default());
        for instruction in instructions {
            for (index, operand) in (0..).zip(instruction.operands()) {
                if operand.is_constant() && !operand.is_function() {
                    instruction.set_operand(index, self.constant(&builder, operand, &mut bound));
                }
            }
        }
    }

    /// The constant itself, or instructions that compute it if it names a variable with a home.
    fn constant(&self, builder: &Builder, constant: Value, bound: &mut FxHashMap<Value, Value>) -> Value {
        if let Some(&known) = bound.get(&constant) {
            return known;
        }
        let value = if let Some(&(home, offset)) = self.homes.get(&constant) {
            let base = match home {
                Home::Data => self.launch_field(builder, Type::pointer(), offset_of!(Launch, data)),
                Home::Block(base) => base.ask(self.module, builder),
            };
            builder.offset(base, Value::i64(offset))
        } else if constant.is_variable() || !amdgcn::references(constant).iter().any(|v| self.homes.contains_key(v)) {
            constant
        } else {
            let parts: Vec<Value> =
                constant.operands().into_iter().map(|part| self.constant(builder, part, bound)).collect();
            match (constant.opcode(), &parts[..]) {
                (None, _) => builder.compose(constant.ty(), &parts),
                (Some(Opcode::LLVMGetElementPtr), _) => builder.gep(constant.indexed_type(), parts[0], &parts[1..]),
                (Some(opcode), &[left, right]) => builder.binary(opcode, left, right),
                (Some(opcode), _) => builder.cast(opcode, parts[0], constant.ty()),
            }
        };
        bound.insert(constant, value);
        value
    }

    fn launch(&self, builder: &Builder) -> Value {
        Context::Launch.ask(self.module, builder)
    }

    fn launch_field(&self, builder: &Builder, ty: Type, offset: usize) -> Value {
        load_fixed(builder, ty, self.launch(builder), offset)
    }

    fn call(&self, call: Value) {
        let Some(callee) = call.callee() else { return };
        let (module, builder) = (self.module, &Builder::before(call));
        let service =
            |member, arguments: &[Value]| call_service(builder, self.launch(builder), member, call.ty(), arguments);
        let on_axis = |value: &dyn Fn(usize) -> Value| match call.operand(0).as_unsigned() {
            Some(axis @ 0..3) => value(axis as usize),
            _ => (0..2).fold(value(2), |other, axis| {
                builder.select(builder.equal(call.operand(0), Value::i32(axis as u32)), value(axis), other)
            }),
        };
        let dynamic_shared_bytes =
            || self.launch_field(builder, Type::int(32), offset_of!(Launch, dynamic_shared_bytes));
        let result = match Primitive::called_by(call) {
            Some(Primitive::ThreadId) => on_axis(&|axis| self.thread_id(builder, axis)),
            Some(Primitive::BlockId) => {
                on_axis(&|axis| [Context::BlockX, Context::BlockY, Context::BlockZ][axis].ask(module, builder))
            }
            Some(Primitive::BlockSize) => {
                on_axis(&|axis| self.geometry.block_size(builder, self.launch(builder), axis))
            }
            Some(Primitive::GridSize) => on_axis(&|axis| context::grid_size(builder, self.launch(builder), axis)),
            Some(Primitive::LaneId) if self.geometry.sees_its_wave => ask(module, builder, LANE, call.ty()),
            Some(Primitive::LaneId) => {
                builder.urem(ask(module, builder, THREAD, call.ty()), Value::i32(self.geometry.wave_size))
            }
            Some(Primitive::DynamicSharedBytes) => dynamic_shared_bytes(),
            Some(Primitive::Multiprocessors) => {
                self.launch_field(builder, call.ty(), offset_of!(Launch, multiprocessors))
            }
            Some(Primitive::GridState) => self.launch_field(builder, call.ty(), offset_of!(Launch, grid_state)),
            Some(Primitive::IsShared) => {
                let number = |pointer| builder.cast(Opcode::LLVMPtrToInt, pointer, Type::int(64));
                let offset = builder.sub(number(call.operand(0)), number(Context::Shared.ask(module, builder)));
                let dynamic = builder.resize(dynamic_shared_bytes(), Type::int(64));
                builder.below(offset, builder.add(dynamic, Value::i64(self.static_shared_bytes)))
            }
            Some(Primitive::SharedAddress) => {
                let shared = Context::Shared.ask(module, builder);
                builder.offset(shared, distance_from(builder, shared, call.operand(0)))
            }
            Some(Primitive::PrivateAddress) => self.private_address(builder, call.operand(0)),
            Some(Primitive::Printf) => service(offset_of!(Services, printf), &call.arguments()),
            Some(Primitive::PrintError) => service(offset_of!(Services, print_error), &call.arguments()),
            Some(Primitive::AssertFail) => {
                let failure = service(offset_of!(Services, assert_fail), &call.arguments());
                failure.add_attribute(Place::Function, "cold");
                failure
            }
            Some(Primitive::Malloc) => service(offset_of!(Services, malloc), &call.arguments()),
            Some(Primitive::Free) => service(offset_of!(Services, free), &call.arguments()),
            Some(waiting @ (Primitive::Barrier | Primitive::Sleep)) => {
                context::suspend(module, builder, if waiting == Primitive::Sleep { Stop::Poll } else { Stop::Barrier });
                return call.erase();
            }
            Some(Primitive::WaveBarrier) => {
                // Until the code is widened, LLVM must not carry a lane's view of memory across it.
                builder.fence(Ordering::LLVMAtomicOrderingSequentiallyConsistent, "wavefront");
                return call.erase();
            }
            _ if matches!(
                callee.intrinsic_name().as_deref(),
                Some("llvm.trap" | "llvm.debugtrap" | "llvm.ubsantrap")
            ) =>
            {
                service(offset_of!(Services, trap), &[])
            }
            _ => return,
        };
        call.replace_with(result);
    }

    /// A private array is in the wave's frame or on the stack. This takes the nearer of the two.
    fn private_address(&self, builder: &Builder, low_half: Value) -> Value {
        let frame = Context::WaveFrame.ask(self.module, builder);
        let stack = builder.intrinsic("llvm.frameaddress", &[frame.ty()], &[Value::i32(0)]);
        let [(in_frame, from_frame), (on_stack, from_stack)] = [frame, stack].map(|anchor| {
            let distance = distance_from(builder, anchor, low_half);
            let magnitude = builder.intrinsic("llvm.abs", &[distance.ty()], &[distance, Value::bool(false)]);
            (builder.offset(anchor, distance), magnitude)
        });
        builder.select(builder.below(from_frame, from_stack), in_frame, on_stack)
    }

    fn thread_id(&self, builder: &Builder, axis: usize) -> Value {
        let size = |axis| self.geometry.block_size(builder, self.launch(builder), axis);
        let is_one = |size: Value| size.as_unsigned() == Some(1);
        let inner = (0..axis).map(size).fold(Value::i32(1), |product, size| builder.mul(product, size));
        let thread = ask(self.module, builder, THREAD, Type::int(32));
        let outer = if is_one(inner) { thread } else { builder.udiv(thread, inner) };
        if (axis + 1..3).map(size).all(is_one) { outer } else { builder.urem(outer, size(axis)) }
    }
}

/// Tells later passes that a struct argument's fields never change, and have no alignment.
fn mark_argument_read(load: Value) {
    if load.is(Opcode::LLVMLoad)
        && !load.is_volatile()
        && origins(load.operand(0)).into_iter().all(context::is_argument_buffer)
    {
        load.add_marker("invariant.load").set_alignment(1);
    }
}

//! What a thread knows about its launch, and the calls that stand for that until the code is widened.

use std::mem::offset_of;

use rosehip_abi::kernel::Launch;

use crate::analysis::origins;
use crate::llvm::{Block, Builder, Module, Opcode, Place, Type, Value};

/// The first parameters of every widened function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Launch,
    Shared,
    /// Memory of the whole block, for shared variables that the manifest does not count.
    BlockFrame,
    /// Memory of this wave.
    WaveFrame,
    BlockX,
    BlockY,
    BlockZ,
    /// The wave's number within its block, in units of the vector width.
    Wave,
}

const CONTEXT_PREFIX: &str = "cpu.context.";
/// The thread's number within its block, x first.
pub const THREAD: &str = "cpu.thread";
/// The lane's number within its vector.
pub const LANE: &str = "cpu.lane";
/// The vector width, as an `i64`.
pub const WIDTH: &str = "cpu.width";
/// Takes an address that will soon be used.
pub const PREFETCH: &str = "cpu.prefetch";
/// Takes a [`Stop`].
pub const SUSPEND: &str = "cpu.suspend";

/// Why a wave stops for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Barrier,
    /// It may be waiting for someone else.
    Poll,
    /// It runs faster if the other waves keep up.
    Turn,
    /// It is more likely to be working than waiting, so it stops only once in many times.
    Yield,
}

impl Stop {
    pub fn of(call: Value) -> Option<Self> {
        let index = calls(call, SUSPEND).then(|| call.operand(0).as_unsigned())??;
        [Stop::Barrier, Stop::Poll, Stop::Turn, Stop::Yield].get(index as usize).copied()
    }

    /// Whether a wave stops at this instruction each time that it gets there.
    pub fn is_certain(call: Value) -> bool {
        Stop::of(call).is_some_and(|stop| stop != Stop::Yield)
    }

    pub fn all_in(module: &Module) -> Vec<Stop> {
        module.function(SUSPEND).into_iter().flat_map(Value::users).filter_map(Stop::of).collect()
    }
}

impl Context {
    pub const ALL: [Context; 8] = {
        use Context::*;
        [Launch, Shared, BlockFrame, WaveFrame, BlockX, BlockY, BlockZ, Wave]
    };

    pub fn ty(self) -> Type {
        if self as u32 <= Context::WaveFrame as u32 { Type::pointer() } else { Type::int(32) }
    }

    /// In a function that is not yet widened.
    pub fn ask(self, module: &Module, builder: &Builder) -> Value {
        ask(module, builder, &format!("{CONTEXT_PREFIX}{}", self as u32), self.ty())
    }

    pub fn asked_by(instruction: Value) -> Option<Self> {
        let index: usize = instruction.callee()?.name().strip_prefix(CONTEXT_PREFIX)?.parse().ok()?;
        Self::ALL.get(index).copied()
    }

    /// In a widened function.
    pub fn parameter(self, function: Value) -> Value {
        function.parameter(self as u32)
    }
}

/// Calls a function of no arguments whose result is fixed for the thread.
pub fn ask(module: &Module, builder: &Builder, name: &str, ty: Type) -> Value {
    let function = module.declare(name, ty.function(&[]));
    function.add_number_attribute(Place::Function, "memory", 0);
    for promise in ["nounwind", "willreturn", "speculatable"] {
        function.add_attribute(Place::Function, promise);
    }
    builder.call(function, &[])
}

pub fn calls(instruction: Value, name: &str) -> bool {
    instruction.callee().is_some_and(|callee| callee.name() == name)
}

pub fn suspend(module: &Module, builder: &Builder, reason: Stop) {
    builder.call(module.declare(SUSPEND, Type::void().function(&[Type::int(32)])), &[Value::i32(reason as u32)]);
}

pub fn prefetch(module: &Module, builder: &Builder, address: Value) {
    builder.call(module.declare(PREFETCH, Type::void().function(&[Type::pointer()])), &[address]);
}

/// Makes a loop stop before each iteration but the first.
pub fn suspend_between_iterations(module: &Module, header: Block, latches: &[Block], reason: Stop) {
    let first = header.first_ordinary();
    let edges: Vec<_> =
        header.predecessors().into_iter().map(|from| (Value::bool(latches.contains(&from)), from)).collect();
    let again = Builder::before(first).phi(Type::int(1), &edges);
    let builder = Builder::split_before(first);
    builder.when(again, || suspend(module, &builder, reason));
    builder.jump(first.block());
}

/// Reads memory that cannot change during the launch.
pub fn load_fixed(builder: &Builder, ty: Type, base: Value, offset: usize) -> Value {
    builder.load(ty, builder.offset(base, Value::i64(offset as u64))).set_alignment(1).add_marker("invariant.load")
}

pub fn is_fixed_load(instruction: Value) -> bool {
    instruction.address().is_some() && instruction.has_metadata("invariant.load")
}

pub fn is_launch(value: Value) -> bool {
    Context::asked_by(value) == Some(Context::Launch)
}

pub fn is_argument_buffer(value: Value) -> bool {
    const { assert!(offset_of!(Launch, arguments) == 0) };
    value.is(Opcode::LLVMLoad) && is_launch(value.operand(0))
}

pub fn grid_size(builder: &Builder, launch: Value, axis: usize) -> Value {
    load_fixed(builder, Type::int(32), launch, offset_of!(Launch, grid) + 4 * axis)
}

/// Calls the member of [`rosehip_abi::kernel::Services`] at that offset.
pub fn call_service(builder: &Builder, launch: Value, member: usize, result: Type, arguments: &[Value]) -> Value {
    let services = load_fixed(builder, Type::pointer(), launch, offset_of!(Launch, services));
    let types: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
    builder.call_pointer(result.function(&types), load_fixed(builder, Type::pointer(), services, member), arguments)
}

/// Whether only this block, and so only this host thread, can reach an address.
pub fn is_block_local(address: Value) -> bool {
    let is_local = |origin: &Value| {
        origin.is(Opcode::LLVMAlloca)
            || matches!(Context::asked_by(*origin), Some(Context::Shared | Context::BlockFrame))
    };
    origins(address).iter().all(is_local)
}

/// Whether an instruction reads or writes memory outside the block and the launch's arguments.
pub fn is_global_access(instruction: Value) -> bool {
    touched_by(instruction).is_some_and(|address| !is_fixed_load(instruction) && !is_block_local(address))
}

/// The address of an access, or of the checker's hook that does one.
pub fn touched_by(instruction: Value) -> Option<Value> {
    instruction.address().or_else(|| super::check::Hook::address(instruction))
}

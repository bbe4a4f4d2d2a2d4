//! The primitives that do not depend on which lanes run together.

use super::calls::Callers;
use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;
use crate::semantics::narrow_pointers::distance_from;

pub const WAVE_SIZE: u32 = 32;
/// What the driver links in.
pub const SYSTEM_CALLS: [&str; 4] = ["vprintf", "malloc", "free", "__assertfail"];
/// `nanosleep` may take twice the time asked, and a cycle lasts about half a nanosecond.
const CYCLES_PER_NANOSECOND: u32 = 2;

/// Comes before any optimisation, so that code for other wave sizes falls away.
pub fn fold_wave_size(module: &Module) {
    Primitive::WaveSize.calls(module).into_iter().for_each(|call| call.replace_with(Value::i32(WAVE_SIZE)));
}

/// Only kernels that need the grid's state have a parameter for it.
pub fn pass_grid_state(module: &Module) {
    let is_query = |instruction| Primitive::called_by(instruction) == Some(Primitive::GridState);
    Callers::of(module, is_query).add_parameter(module, Type::pointer(), true);
    for call in Primitive::GridState.calls(module) {
        let parameters = call.block().function().parameters();
        call.replace_with(parameters[parameters.len() - 1]);
    }
}

pub fn special_register(builder: &Builder, name: &str) -> Value {
    builder.intrinsic(&format!("llvm.nvvm.read.ptx.sreg.{name}"), &[], &[])
}

pub fn lower(module: &Module) {
    // The program's own functions of these names must not be taken for the driver's.
    for function in SYSTEM_CALLS.iter().filter_map(|name| module.function(name)) {
        function.set_name(&format!("{}.own", function.name()));
    }
    for &primitive in Primitive::ALL {
        for call in primitive.calls(module) {
            if let Some(result) = replacement(module, primitive, call) {
                if call.is_used() {
                    call.replace_uses_with(result);
                }
                call.erase();
            }
        }
    }
}

fn replacement(module: &Module, primitive: Primitive, call: Value) -> Option<Value> {
    let (builder, arguments) = (Builder::before(call), call.arguments());
    let on_axis = |name: &str| {
        let [x, y, z] = ["x", "y", "z"].map(|axis| special_register(&builder, &format!("{name}.{axis}")));
        let is_axis = |axis| builder.equal(arguments[0], Value::i32(axis));
        builder.select(is_axis(0), x, builder.select(is_axis(1), y, z))
    };
    let system_call = |name: &str, result: Type, arguments: &[Value]| {
        let types: Vec<Type> = arguments.iter().map(|argument| argument.ty()).collect();
        builder.call(module.declare(name, result.function(&types)), arguments)
    };
    Some(match primitive {
        Primitive::ThreadId => on_axis("tid"),
        Primitive::BlockId => on_axis("ctaid"),
        Primitive::BlockSize => on_axis("ntid"),
        Primitive::GridSize => on_axis("nctaid"),
        Primitive::LaneId => special_register(&builder, "laneid"),
        Primitive::DynamicSharedBytes => special_register(&builder, "dynamic_smem_size"),
        Primitive::Multiprocessors => special_register(&builder, "nsmid"),
        Primitive::Clock => special_register(&builder, "clock64"),
        Primitive::WallClock => special_register(&builder, "globaltimer"),
        Primitive::Barrier => builder.intrinsic("llvm.nvvm.barrier.cta.sync.aligned.all", &[], &[Value::i32(0)]),
        Primitive::Sleep => {
            let nanoseconds = builder.udiv(arguments[0], Value::i32(CYCLES_PER_NANOSECOND));
            builder.intrinsic("llvm.nvvm.nanosleep", &[], &[nanoseconds])
        }
        Primitive::IsShared => builder.intrinsic("llvm.nvvm.isspacep.shared", &[], &arguments),
        Primitive::IsPrivate => builder.intrinsic("llvm.nvvm.isspacep.local", &[], &arguments),
        Primitive::PrivateAddress => {
            // The sum is one of integers, or LLVM would take the result for a part of the anchor.
            let anchor = builder.local(Type::int(32));
            let start = builder.cast(Opcode::LLVMPtrToInt, anchor, Type::int(64));
            let address = builder.add(start, distance_from(&builder, anchor, arguments[0]));
            builder.cast(Opcode::LLVMIntToPtr, address, Type::pointer())
        }
        Primitive::Printf | Primitive::PrintError => system_call("vprintf", Type::int(32), &arguments[..2]),
        Primitive::AssertFail => {
            // Only the driver's own routine ends a launch as a failed assertion. It adds a line that names the thread.
            system_call("vprintf", Type::int(32), &arguments[..2]);
            let place = call.source_line().unwrap_or_default();
            let (file, line) = place.rsplit_once(':').unwrap_or_default();
            let [condition, file, function] =
                ["assert", file, "device code"].map(|text| module.add_bytes("text", format!("{text}\0").as_bytes(), 0));
            let line = Value::i32(line.parse().unwrap_or(0));
            system_call("__assertfail", Type::void(), &[condition, file, line, function, Value::i64(1)])
        }
        Primitive::Malloc => system_call("malloc", Type::pointer(), &arguments),
        Primitive::Free => system_call("free", Type::void(), &arguments),
        Primitive::WaveSize
        | Primitive::SharedAddress
        | Primitive::GridState
        | Primitive::Ballot
        | Primitive::Shuffle
        | Primitive::Fetch
        | Primitive::ReadLane
        | Primitive::ReadFirstLane
        | Primitive::WaveBarrier => return None,
    })
}

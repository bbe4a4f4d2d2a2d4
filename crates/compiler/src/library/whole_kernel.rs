//! Builtins that reach beyond the function that calls them: they point to something that lasts as long as the kernel, ask
//! about the kernel, or end it. Their callers are inlined into the kernels, where these things are local.
//!
//! What is left in a recursive function, or in one that is called through a pointer, stays for the back end to refuse.

use anyhow::Result;
use rustc_hash::FxHashSet;

use crate::llvm::{Builder, Module, Opcode, Place, Type, Value};
use crate::primitive::Primitive;
use crate::{amdgcn, manifest};

/// A record that AMD's runtime gives to each launch. The library defines `lowered.NAME+OFFSET` for each field that has a
/// meaning here. The others hold handles of AMD's driver, and are zero.
struct Record {
    name: &'static str,
    bytes: u64,
}

const DISPATCH_PACKET: Record = Record { name: "amdgcn.dispatch.ptr", bytes: 64 };
const IMPLICIT_ARGUMENTS: Record = Record { name: "amdgcn.implicitarg.ptr", bytes: 256 };
/// The dispatch packet's `group_segment_size`, which counts static and dynamic shared memory.
const SHARED_BYTES_OFFSET: u64 = 28;

const STATIC_SHARED_BYTES: &str = "amdgcn.groupstaticsize";
pub(super) const END_PROGRAM: &str = "amdgcn.endpgm";

pub(super) fn lower(module: &Module, library: &Module) -> Result<()> {
    let calls_of = |name: &str| module.function(&format!("llvm.{name}")).into_iter().flat_map(Value::calls);
    let in_kernels = |name| calls_of(name).filter(|call| amdgcn::is_kernel(call.block().function()));
    let names = [DISPATCH_PACKET.name, IMPLICIT_ARGUMENTS.name, STATIC_SHARED_BYTES, END_PROGRAM];
    inline_into_kernels(module, names.into_iter().flat_map(calls_of).collect())?;

    let from_library = |name: &str| library.function(name).map(|found| module.declare(name, found.value_type()));
    let static_bytes = |call: Value| Value::i32(manifest::static_shared_bytes(module, call.block().function()) as u32);
    for record in [DISPATCH_PACKET, IMPLICIT_ARGUMENTS] {
        for call in in_kernels(record.name) {
            let builder = Builder::before(call);
            let copy = builder.local(Type::int(64).array(record.bytes / 8));
            builder.store(copy.allocated_type().zero(), copy);
            let set = |offset, value| builder.store(value, builder.offset(copy, Value::i64(offset)));
            for offset in 0..record.bytes {
                if let Some(field) = from_library(&format!("lowered.{}+{offset}", record.name)) {
                    set(offset, builder.call(field, &[]));
                }
            }
            if record.name == DISPATCH_PACKET.name {
                let dynamic_bytes = Primitive::DynamicSharedBytes.call(module, &builder, &[]);
                set(SHARED_BYTES_OFFSET, builder.add(static_bytes(call), dynamic_bytes));
            }
            call.replace_with(builder.cast(Opcode::LLVMAddrSpaceCast, copy, call.ty()));
        }
    }
    for call in in_kernels(STATIC_SHARED_BYTES) {
        call.replace_with(static_bytes(call));
    }
    for call in in_kernels(END_PROGRAM) {
        let builder = Builder::split_before(call);
        if let Some(check) = from_library("lowered.check_that_whole_wave_ends") {
            builder.call(check, &[]);
        }
        builder.ret(None);
        call.erase();
    }
    Ok(())
}

fn inline_into_kernels(module: &Module, mut calls: Vec<Value>) -> Result<()> {
    let mut marked = FxHashSet::default();
    while let Some(call) = calls.pop() {
        let function = call.block().function();
        if !amdgcn::is_kernel(function) && marked.insert(function) {
            for target in function.calls().chain([function]) {
                target.remove_attribute(Place::Function, "noinline");
                target.remove_attribute(Place::Function, "optnone");
            }
            function.add_attribute(Place::Function, "alwaysinline");
            calls.extend(function.calls());
        }
    }
    if marked.is_empty() { Ok(()) } else { module.run_passes("always-inline", None) }
}

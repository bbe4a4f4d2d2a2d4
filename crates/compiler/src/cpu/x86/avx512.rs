//! Gives the device library the instructions of AVX-512 that scale real numbers and estimate their roots.

use crate::cpu::processor::Processor;
use crate::llvm::{Builder, Layout, Module, Place, Type, Value};

/// Starts the name of a function that estimates the reciprocal square root of a number, or of each in a vector.
const ESTIMATE: &str = "cpu.estimate_rsqrt.";
const REGISTER_BITS: [u32; 2] = [128, 512];

/// Answers the calls that `library/real.h` declares. Without AVX-512, the others are dead code.
pub fn resolve(module: &Module, processor: &Processor) {
    let calls = |name: &str| module.function(name).map(Value::users).unwrap_or_default();
    for call in calls("cpu.has_avx512") {
        call.replace_with(Value::bool(processor.has_avx512));
    }
    for call in [calls("cpu.scale.f32"), calls("cpu.scale.f64")].concat() {
        let overloads = [call.ty(), call.operand(1).ty()];
        call.replace_with(Builder::before(call).intrinsic("llvm.ldexp", &overloads, &call.arguments()));
    }
    for call in module.instructions().filter(|&call| is_estimate(call)) {
        call.replace_with(estimate(module, &Builder::before(call), call.operand(0)));
    }
}

pub fn is_estimate(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.name().starts_with(ESTIMATE))
}

/// Of a number, or of a vector of any length.
pub fn estimate(module: &Module, builder: &Builder, of: Value) -> Value {
    let name = format!("{ESTIMATE}{}x{}", lanes(of.ty()), suffix(of.ty()));
    let function = module.declare(&name, of.ty().function(&[of.ty()]));
    function.add_number_attribute(Place::Function, "memory", 0);
    for promise in ["nounwind", "willreturn", "speculatable"] {
        function.add_attribute(Place::Function, promise);
    }
    builder.call(function, &[of])
}

/// Makes each estimate into the instruction, which LLVM has only for whole registers.
pub fn lower(module: &Module) {
    for call in module.instructions().filter(|&call| is_estimate(call)) {
        let (builder, whole) = (Builder::before(call), call.operand(0));
        call.replace_with(if whole.ty().is_vector() {
            in_registers(&builder, module.layout(), whole)
        } else {
            builder.extract(in_registers(&builder, module.layout(), builder.splat(whole, 1)), 0)
        });
    }
}

fn in_registers(builder: &Builder, layout: Layout, vector: Value) -> Value {
    let (count, bits) = (lanes(vector.ty()), layout.bits(vector.ty()) as u32);
    let [least, most] = REGISTER_BITS;
    if bits > most {
        let half = |first| in_registers(builder, layout, builder.pick(vector, first..first + count / 2));
        return builder.shuffle(half(0), half(count / 2), 0..count);
    }
    if bits < least {
        let doubled = builder.shuffle(vector, vector, 0..2 * count);
        return builder.pick(in_registers(builder, layout, doubled), 0..count);
    }
    let name = format!("llvm.x86.avx512.rsqrt14.{}.{bits}", suffix(vector.ty()));
    builder.intrinsic(&name, &[], &[vector, vector.ty().zero(), Type::int(count.max(8)).constant(-1)])
}

fn lanes(ty: Type) -> u32 {
    if ty.is_vector() { ty.member_count() } else { 1 }
}

fn suffix(ty: Type) -> &'static str {
    if ty.scalar() == Type::float() { "ps" } else { "pd" }
}

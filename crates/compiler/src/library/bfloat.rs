//! Math on `__bf16` is done in single precision and rounded, as AMD's code generator has it.
//!
//! Left alone, LLVM would round by a function that only the newest releases of libgcc have.

use crate::llvm::{Builder, Module, Opcode, Type, TypeKind, Value};

/// These only move bits, or have other types than their result's.
const LEFT_ALONE: [&str; 4] = ["llvm.fabs", "llvm.copysign", "llvm.vector.", "llvm.amdgcn."];

pub(super) fn promote_intrinsics(module: &Module) {
    for function in module.functions().into_iter().filter(|function| is_bfloat(function.value_type().return_type())) {
        let Some(name) = function.intrinsic_name() else { continue };
        if !LEFT_ALONE.iter().any(|start| name.starts_with(start)) {
            function.calls().filter(|call| call.is_pure_call()).for_each(|call| promote(call, &name));
        }
    }
}

fn promote(call: Value, intrinsic: &str) {
    let builder = Builder::before(call);
    let wide = if call.ty().is_vector() { Type::float().vector(call.ty().member_count()) } else { Type::float() };
    // The type of an exponent is part of the name of `ldexp` and `powi`.
    let mut overloads = vec![wide];
    let mut arguments = Vec::new();
    for argument in call.arguments() {
        if is_bfloat(argument.ty()) {
            arguments.push(builder.cast(Opcode::LLVMFPExt, argument, wide));
        } else {
            overloads.push(argument.ty());
            arguments.push(argument);
        }
    }
    let result = builder.intrinsic(intrinsic, &overloads, &arguments);
    call.replace_with(builder.cast(Opcode::LLVMFPTrunc, result, call.ty()));
}

fn is_bfloat(ty: Type) -> bool {
    ty.scalar().kind() == TypeKind::LLVMBFloatTypeKind
}

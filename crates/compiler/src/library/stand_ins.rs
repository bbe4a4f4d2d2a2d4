//! Replaces operations by the library functions that stand in for them. The library alone decides which there are, by
//! defining `lowered.NAME`, where NAME is
//!
//! | For | NAME |
//! | --- | --- |
//! | a call of `llvm.sin.f32`, or of a function such as `__ocml_pow_f32` | `sin.f32`, `__ocml_pow_f32` |
//! | such a call that may be approximate | first `fast.sin.f32` |
//! | such a call on an architecture whose 8-bit floats are FNUZ | first `fnuz.amdgcn.cvt.f32.fp8` |
//! | an instruction | `frem.f32`, or with the result's type first `fptrunc.f16.f64` |
//! | each of two results | `frexp.f32.i32.0` and `frexp.f32.i32.1` |
//! | a load at an offset from what an intrinsic returns | `amdgcn.dispatch.ptr+4` |
//!
//! An operation on vectors takes the scalar stand-in for each element, but an atomic one has its own:
//! `atomic.fadd.bf16x2`.

use llvm_sys::LLVMFastMathApproxFunc;
use rosehip_abi::architecture::{Architecture, Fp8};

use super::assembly;
use crate::llvm::{AtomicOp, Builder, Module, Opcode, Type, TypeKind, Value};

pub(super) fn substitute(module: &Module, library: &Module) {
    let stand_ins = StandIns { module, library };
    for function in module.functions() {
        function.instructions().into_iter().for_each(|instruction| stand_ins.replace_instruction(instruction));
        if function.is_intrinsic() || library.function(&format!("lowered.{}", function.name())).is_some() {
            stand_ins.replace_calls(function);
        }
    }
}

struct StandIns<'a> {
    module: &'a Module,
    library: &'a Module,
}

impl StandIns<'_> {
    fn replace_calls(&self, function: Value) {
        let full_name = function.name();
        let name = full_name.strip_prefix("llvm.").unwrap_or(&full_name);
        let scalar_name = name.split('.').map(without_lane_count).collect::<Vec<_>>().join(".");
        let fast_name = format!("fast.{scalar_name}");
        let fnuz_name = format!("fnuz.{scalar_name}");
        let has_fnuz_form = self.library.function(&format!("lowered.{fnuz_name}")).is_some();
        for call in function.calls() {
            // Any other use of these is left to `whole_kernel`.
            if matches!(name, "amdgcn.dispatch.ptr" | "amdgcn.implicitarg.ptr") {
                self.replace_loads(call, name, 0);
                continue;
            }
            // An unset operand, such as the old value of a DPP move, must not poison the lanes that keep it.
            let defined = |argument: Value| if argument.is_undef() { argument.ty().zero() } else { argument };
            let arguments: Vec<Value> = call.arguments().into_iter().map(defined).collect();
            let approximate = call.fast_math() & LLVMFastMathApproxFunc != 0;
            if has_fnuz_form && has_fnuz_floats(call.block().function()) {
                self.replace(call, &fnuz_name, &arguments);
            } else if !(approximate && self.replace(call, &fast_name, &arguments)) {
                self.replace(call, &scalar_name, &arguments);
            }
        }
        if function.is_intrinsic() && !function.is_used() {
            function.delete();
        }
    }

    fn replace_loads(&self, address: Value, base: &str, offset: i64) {
        for user in address.users() {
            if user.is(Opcode::LLVMLoad) {
                self.replace(user, &format!("{base}+{offset}"), &[]);
            } else if user.is(Opcode::LLVMGetElementPtr) {
                let (step, variable_steps) = self.module.layout().offsets(user);
                if variable_steps.is_empty() {
                    self.replace_loads(user, base, offset + step);
                }
            }
        }
        if !address.is_used() {
            address.erase();
        }
    }

    fn replace_instruction(&self, instruction: Value) {
        if let Some(text) = instruction.is(Opcode::LLVMCall).then(|| instruction.called().assembly_text()).flatten() {
            return assembly::replace(self.module, self.library, instruction, &text);
        }
        let operation = match instruction.opcode() {
            Some(Opcode::LLVMFAdd) => "fadd",
            Some(Opcode::LLVMFSub) => "fsub",
            Some(Opcode::LLVMFMul) => "fmul",
            Some(Opcode::LLVMFDiv) => "fdiv",
            Some(Opcode::LLVMFRem) => "frem",
            Some(Opcode::LLVMFPExt) => "fpext",
            Some(Opcode::LLVMFPTrunc) => "fptrunc",
            Some(Opcode::LLVMSIToFP) => "sitofp",
            Some(Opcode::LLVMUIToFP) => "uitofp",
            Some(Opcode::LLVMFPToSI) => "fptosi",
            Some(Opcode::LLVMFPToUI) => "fptoui",
            Some(Opcode::LLVMAtomicRMW) if instruction.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpFAdd => "atomic.fadd",
            _ => return,
        };
        let mut name = format!("{operation}.{}", element_name(instruction.ty()));
        if instruction.is(Opcode::LLVMAtomicRMW) && instruction.ty().is_vector() {
            // Its elements have different addresses, so the scalar stand-in cannot serve.
            name = format!("{name}x{}", instruction.ty().member_count());
        } else if instruction.is_cast() {
            name = format!("{name}.{}", element_name(instruction.operand(0).ty()));
        }
        self.replace(instruction, &name, &instruction.operands());
    }

    /// Whether there was a stand-in.
    fn replace(&self, operation: Value, name: &str, operands: &[Value]) -> bool {
        let ty = operation.ty();
        let results = if ty.is_struct() {
            (0..).zip(ty.members()).map(|(index, member)| (format!("lowered.{name}.{index}"), member)).collect()
        } else {
            vec![(format!("lowered.{name}"), ty)]
        };
        let found: Option<Vec<Value>> = results.iter().map(|(name, ty)| self.find(name, *ty, operands)).collect();
        let Some(functions) = found else { return false };

        let builder = Builder::before(operation);
        let call = |(function, (_, ty)): (Value, (String, Type))| apply(&builder, function, ty, operands);
        let values: Vec<Value> = functions.into_iter().zip(results).map(call).collect();
        operation.replace_with(if ty.is_struct() { builder.compose(ty, &values) } else { values[0] });
        true
    }

    /// Declares the library's function of that name, if it fits these types or their elements.
    fn find(&self, name: &str, result: Type, operands: &[Value]) -> Option<Value> {
        let ty = self.library.function(name)?.value_type();
        let types: Vec<Type> = operands.iter().map(|operand| operand.ty()).collect();
        let elements: Vec<Type> = types.iter().copied().map(Type::scalar).collect();
        let fits = ty == result.function(&types) || (result.is_vector() && ty == result.scalar().function(&elements));
        fits.then(|| self.module.declare(name, ty))
    }
}

fn has_fnuz_floats(function: Value) -> bool {
    let architecture = function.text_attribute("target-cpu").and_then(|name| Architecture::named(&name));
    architecture.is_some_and(|architecture| architecture.fp8 == Fp8::Fnuz)
}

fn apply(builder: &Builder, function: Value, result: Type, operands: &[Value]) -> Value {
    if function.value_type().return_type() == result {
        return builder.call(function, operands);
    }
    let for_lane = |lane| {
        let pick = |&operand: &Value| if operand.ty().is_vector() { builder.extract(operand, lane) } else { operand };
        builder.call(function, &operands.iter().map(pick).collect::<Vec<_>>())
    };
    builder.compose(result, &(0..result.member_count()).map(for_lane).collect::<Vec<_>>())
}

/// `f32` for `v4f32`.
fn without_lane_count(part: &str) -> &str {
    let counted = part.strip_prefix('v').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    counted.map_or(part, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()))
}

fn element_name(ty: Type) -> String {
    match ty.scalar().kind() {
        TypeKind::LLVMHalfTypeKind => "f16".into(),
        TypeKind::LLVMBFloatTypeKind => "bf16".into(),
        TypeKind::LLVMFloatTypeKind => "f32".into(),
        TypeKind::LLVMDoubleTypeKind => "f64".into(),
        _ => format!("{:?}", ty.scalar()),
    }
}

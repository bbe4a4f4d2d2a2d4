//! Arithmetic, on scalars and on vectors alike.
//!
//! Promises such as `nsw` are dropped, since inactive lanes break them. Where C leaves a result undefined and a CPU
//! would trap or differ, the result is a GPU's: division never traps, shift counts wrap, and conversions saturate.

use super::Widener;
use super::values::wide;
use crate::cpu::x86::avx512;
use crate::llvm::{Opcode, RealPredicate, Type, TypeKind, Value};

/// `element`, or a vector of it if `like` is one.
pub fn shaped_like(element: Type, like: Value) -> Type {
    if like.ty().is_vector() { element.vector(like.ty().member_count()) } else { element }
}

impl Widener<'_> {
    /// An instruction whose result depends on its operands alone.
    pub(super) fn pure(&mut self, instruction: Value) -> Value {
        let operands = instruction.operands();
        if self.shape(instruction).is_exact() {
            return self.hold_rows(instruction, |this, row| {
                let bases: Vec<Value> = operands.iter().map(|&operand| this.base(operand, row)).collect();
                let result = this.scalar_operation(instruction, &bases);
                if this.steps_uniform_counter(instruction) && result.is_instruction() {
                    result.promise_no_signed_wrap();
                }
                result
            });
        }
        self.vector_operation(instruction, &operands).unwrap_or_else(|| self.replicate(instruction))
    }

    /// Such a step is every active lane's own, so its promise holds, and lets LLVM count in 64 bits.
    fn steps_uniform_counter(&self, step: Value) -> bool {
        step.is(Opcode::LLVMAdd)
            && step.has_no_signed_wrap()
            && self.shape(step).is_uniform()
            && step.operand(0).is(Opcode::LLVMPHI)
            && step.operand(1).is_constant()
    }

    pub(super) fn scalar_operation(&self, instruction: Value, operands: &[Value]) -> Value {
        let plain = !instruction.ty().is_composite() && !instruction.is(Opcode::LLVMCall);
        plain
            .then(|| self.arithmetic(instruction, operands))
            .flatten()
            .unwrap_or_else(|| self.copy(instruction, operands))
    }

    /// The same instruction on other operands.
    pub(super) fn copy(&self, instruction: Value, operands: &[Value]) -> Value {
        let copy = instruction.duplicate();
        (0..).zip(operands).for_each(|(index, &operand)| copy.set_operand(index, operand));
        // These speak of one thread's accesses, or of active lanes' values. A CPU's streaming stores ignore fences.
        for kind in
            ["alias.scope", "noalias", "tbaa", "range", "noundef", "nonnull", "nontemporal", "llvm.access.group"]
        {
            copy.remove_metadata(kind);
        }
        if instruction.is(Opcode::LLVMCall) {
            ["range", "noundef"].iter().for_each(|promise| copy.remove_attribute(crate::llvm::Place::Return, promise));
        }
        self.builder.insert(copy)
    }

    fn vector_operation(&mut self, instruction: Value, operands: &[Value]) -> Option<Value> {
        let (builder, ty) = (self.builder, instruction.ty());
        // Varying composites are structs of vectors, so picking members costs nothing.
        let path = |lane: Value| lane.as_unsigned().map(|lane| vec![lane as u32]);
        match instruction.opcode()? {
            Opcode::LLVMCall if avx512::is_estimate(instruction) => {
                Some(avx512::estimate(self.module, builder, self.vector(operands[0])))
            }
            Opcode::LLVMCall => self.vector_intrinsic(instruction),
            Opcode::LLVMExtractValue => Some(self.member(operands[0], &instruction.indices())),
            Opcode::LLVMExtractElement => Some(self.member(operands[0], &path(operands[1])?)),
            Opcode::LLVMInsertValue => Some(self.with_member(operands, &instruction.indices())),
            Opcode::LLVMInsertElement => Some(self.with_member(operands, &path(operands[2])?)),
            Opcode::LLVMSelect if !operands[0].ty().is_vector() => {
                let condition = if self.shape(operands[0]).is_uniform() {
                    self.held(operands[0])
                } else {
                    self.vector(operands[0])
                };
                let (then, otherwise) = (self.vector(operands[1]), self.vector(operands[2]));
                Some(self.blend(condition, then, otherwise).with_fast_math(instruction.fast_math()))
            }
            Opcode::LLVMFreeze => Some(builder.freeze(self.vector(operands[0]))),
            _ if ty.is_composite() || operands.iter().any(|operand| operand.ty().is_composite()) => None,
            Opcode::LLVMGetElementPtr => {
                // A scalar base lets a gather use it with narrow indices.
                let form = |&operand: &Value| {
                    if self.shape(operand).is_uniform() { self.held(operand) } else { self.vector(operand) }
                };
                let operands: Vec<Value> = operands.iter().map(form).collect();
                let address = self.address(instruction, &operands);
                Some(if address.ty().is_vector() { address } else { self.splat(address) })
            }
            _ => {
                let vectors: Vec<Value> = operands.iter().map(|&operand| self.vector(operand)).collect();
                self.arithmetic(instruction, &vectors)
            }
        }
    }

    fn member(&mut self, composite: Value, path: &[u32]) -> Value {
        let whole = self.vector(composite);
        path.iter().fold(whole, |part, &index| self.builder.extract(part, index))
    }

    fn with_member(&mut self, operands: &[Value], path: &[u32]) -> Value {
        let (whole, member) = (self.vector(operands[0]), self.vector(operands[1]));
        self.replace_member(whole, member, path)
    }

    fn replace_member(&self, whole: Value, new: Value, path: &[u32]) -> Value {
        let Some((&index, rest)) = path.split_first() else { return new };
        let member = |i| {
            let old = self.builder.extract(whole, i);
            if i == index { self.replace_member(old, new, rest) } else { old }
        };
        self.builder.compose(whole.ty(), &(0..whole.ty().member_count()).map(member).collect::<Vec<_>>())
    }

    fn arithmetic(&self, instruction: Value, operands: &[Value]) -> Option<Value> {
        use Opcode::*;
        if instruction.operand(0).ty().is_composite() {
            return None;
        }
        let (builder, opcode, first) = (self.builder, instruction.opcode()?, operands[0]);
        let result = match opcode {
            LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem => {
                let is_harmless = instruction.operand(1).as_signed().is_some_and(|divisor| !matches!(divisor, 0 | -1));
                if is_harmless {
                    builder.binary(opcode, first, operands[1])
                } else {
                    self.divide(opcode, first, operands[1], self.shape(instruction.operand(1)).is_uniform())
                }
            }
            LLVMShl | LLVMLShr | LLVMAShr => {
                let bits = first.ty().constant(instruction.ty().int_bits()?.into());
                builder.binary(opcode, first, builder.urem(operands[1], bits))
            }
            LLVMOr if instruction.is_disjoint() && self.shape(instruction).stride().is_some() => {
                builder.add(first, operands[1])
            }
            // The device library has brought these into range.
            LLVMFPToSI | LLVMFPToUI
                if instruction.ty() == Type::int(32) && self.layout.size(instruction.operand(0).ty()) >= 4 =>
            {
                builder.freeze(builder.cast(opcode, first, shaped_like(instruction.ty(), first)))
            }
            LLVMUIToFP if instruction.is_non_negative() => {
                builder.cast(LLVMSIToFP, first, shaped_like(instruction.ty(), first))
            }
            LLVMFPToSI | LLVMFPToUI => self.to_integer(opcode, first, instruction.ty().int_bits()?),
            LLVMICmp => builder.compare(instruction.int_predicate(), first, operands[1]),
            LLVMFCmp => builder.compare_reals(instruction.real_predicate(), first, operands[1]),
            LLVMFNeg => builder.fneg(first),
            LLVMFreeze => self.freeze(first),
            LLVMSelect => builder.select(first, operands[1], operands[2]),
            LLVMGetElementPtr => self.address(instruction, operands),
            _ if instruction.is_binary() => builder.binary(opcode, first, operands[1]),
            _ if instruction.is_cast() => builder.cast(opcode, first, shaped_like(instruction.ty(), first)),
            _ => return None,
        };
        Some(if operands.contains(&result) { result } else { result.with_fast_math(instruction.fast_math()) })
    }

    /// In bytes, so that it keeps the GPU's layout whatever the processor's is.
    fn address(&self, gep: Value, operands: &[Value]) -> Value {
        let (constant, terms) = self.layout.offsets(gep);
        let originals = gep.operands();
        let mut terms: Vec<(Value, i64)> = terms
            .into_iter()
            .filter_map(|(index, scale)| Some((operands[originals.iter().position(|&o| o == index)?], scale)))
            .collect();
        terms.sort_by_key(|(index, _)| index.ty().is_vector());
        let start = self.builder.offset(operands[0], Value::i64(constant as u64));
        terms.into_iter().fold(start, |address, (index, scale)| {
            self.builder.gep(Type::int(8).array(scale as u64), address, &[index])
        })
    }

    /// Saturates at 32 bits or more, as a GPU does, and takes NaN to zero.
    fn to_integer(&self, opcode: Opcode, real: Value, bits: u32) -> Value {
        use RealPredicate::*;
        let builder = self.builder;
        let is_narrow = matches!(real.ty().scalar().kind(), TypeKind::LLVMHalfTypeKind | TypeKind::LLVMBFloatTypeKind);
        let real =
            if is_narrow { builder.cast(Opcode::LLVMFPExt, real, shaped_like(Type::float(), real)) } else { real };
        let (signed, whole_bits) = (opcode == Opcode::LLVMFPToSI, bits.max(32));
        let ty = shaped_like(Type::int(whole_bits), real);
        let bound = |value: f64| {
            let scalar = real.ty().scalar().real(value);
            if real.ty().is_vector() { self.splat(scalar) } else { scalar }
        };
        let end = 2_f64.powi((whole_bits - u32::from(signed)) as i32);
        let greatest = builder.lshr(ty.constant(-1), ty.constant(signed.into()));
        let converted = builder.cast(opcode, real, ty);
        let capped = builder.select(builder.compare_reals(LLVMRealOGE, real, bound(end)), greatest, converted);
        let low = if signed {
            builder.select(builder.compare_reals(LLVMRealORD, real, real), builder.not(greatest), ty.zero())
        } else {
            ty.zero()
        };
        let is_above_least = builder.compare_reals(LLVMRealOGT, real, bound(if signed { -end } else { 0.0 }));
        builder.resize(builder.select(is_above_least, capped, low), shaped_like(Type::int(bits), real))
    }

    /// An intrinsic that works lane by lane, on vectors.
    fn vector_intrinsic(&mut self, call: Value) -> Option<Value> {
        let name = call.callee()?.intrinsic_name()?;
        let originals = call.arguments();
        let (result, first) = (wide(call.ty(), self.lanes), wide(originals.first()?.ty(), self.lanes));
        if !first.is_vector() {
            return None;
        }
        let operation = name.trim_start_matches("llvm.");
        // Which types name the overload, and how many of the last arguments are flags that stay scalar.
        let (overloads, flags) = match operation {
            "fabs" | "sqrt" | "fma" | "fmuladd" | "copysign" | "canonicalize" | "floor" | "ceil" | "trunc" | "rint"
            | "nearbyint" | "round" | "roundeven" | "minnum" | "maxnum" | "minimum" | "maximum" | "minimumnum"
            | "maximumnum" | "smin" | "smax" | "umin" | "umax" | "ctpop" | "bitreverse" | "bswap" | "fshl" | "fshr"
            | "sadd.sat" | "uadd.sat" | "ssub.sat" | "usub.sat" => (vec![first], 0),
            _ if operation.ends_with(".with.overflow") => (vec![first], 0),
            "abs" | "ctlz" | "cttz" | "is.fpclass" => (vec![first], 1),
            "fptosi.sat" | "fptoui.sat" | "scmp" | "ucmp" => (vec![result, first], 0),
            "ldexp" => (vec![first, wide(originals[1].ty(), self.lanes)], 0),
            _ => return None,
        };
        let (varying, flags) = originals.split_at(originals.len() - flags);
        let mut arguments: Vec<Value> = varying.iter().map(|&argument| self.vector(argument)).collect();
        arguments.extend(flags);
        Some(self.builder.intrinsic(&name, &overloads, &arguments).with_fast_math(call.fast_math()))
    }
}

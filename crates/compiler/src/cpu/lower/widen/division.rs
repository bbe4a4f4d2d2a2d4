//! Integer division that never traps. No processor divides integer vectors, so those go through floating point.

use super::Widener;
use super::operation::shaped_like;
use crate::llvm::Opcode::{self, *};
use crate::llvm::{Type, Value};

impl Widener<'_> {
    /// `same_divisor` says that all lanes have one.
    pub(super) fn divide(&self, opcode: Opcode, dividend: Value, divisor: Value, same_divisor: bool) -> Value {
        let (builder, ty) = (self.builder, dividend.ty());
        let (dividend, divisor) = (self.freeze(dividend), self.freeze(divisor));
        let divisor = builder.select(builder.non_zero(divisor), divisor, ty.constant(1));
        let bits = ty.scalar().int_bits().unwrap_or(64);
        let by_processor = || {
            let least = builder.shl(ty.constant(1), ty.constant((bits - 1).into()));
            let overflows = builder.and(builder.equal(dividend, least), builder.equal(divisor, ty.constant(-1)));
            let divisor = if is_signed(opcode) { builder.select(overflows, ty.constant(1), divisor) } else { divisor };
            builder.binary(opcode, dividend, divisor)
        };
        if !ty.is_vector() {
            return by_processor();
        }
        if bits <= 32 {
            return self.divide_as_reals(opcode, dividend, divisor, same_divisor);
        }
        // Wide numbers are mostly sizes and indices, which fit in 31 bits.
        let result = builder.local(ty);
        let narrow = |value| builder.resize(value, shaped_like(Type::int(32), value));
        let signed = if is_remainder(opcode) { LLVMSRem } else { LLVMSDiv };
        let small = self.divide_as_reals(signed, narrow(dividend), narrow(divisor), same_divisor);
        builder.store(builder.resize(small, ty), result);
        let is_large = builder.non_zero(builder.lshr(builder.or(dividend, divisor), ty.constant(31)));
        let any_is_large = self.any(builder.and(is_large, self.mask_vector(self.mask)));
        builder.when(any_is_large, || _ = builder.store(by_processor(), result));
        builder.load(ty, result)
    }

    /// The real type has bits to spare, so the ratio's integer part is exact.
    fn divide_as_reals(&self, opcode: Opcode, dividend: Value, divisor: Value, same_divisor: bool) -> Value {
        let builder = self.builder;
        let is_short = dividend.ty().scalar().int_bits().is_some_and(|bits| bits <= 16);
        let (real, epsilon) =
            if is_short { (Type::float(), f32::EPSILON.into()) } else { (Type::double(), f64::EPSILON) };
        let (to_real, to_integer) = if is_signed(opcode) { (LLVMSIToFP, LLVMFPToSI) } else { (LLVMUIToFP, LLVMFPToUI) };
        let as_real = |number| builder.cast(to_real, number, shaped_like(real, number));
        let ratio = if same_divisor {
            // The reciprocal is a little too large, so that rounding leaves no whole ratio short.
            let (one, below) = (real.real(1.0 + 4.0 * epsilon), as_real(builder.extract(divisor, 0)));
            builder.binary(LLVMFMul, as_real(dividend), self.splat(builder.binary(LLVMFDiv, one, below)))
        } else {
            builder.binary(LLVMFDiv, as_real(dividend), as_real(divisor))
        };
        // Only the least number divided by -1 is out of range.
        let quotient = builder.freeze(builder.cast(to_integer, ratio, dividend.ty()));
        if is_remainder(opcode) { builder.sub(dividend, builder.mul(quotient, divisor)) } else { quotient }
    }
}

fn is_signed(opcode: Opcode) -> bool {
    matches!(opcode, LLVMSDiv | LLVMSRem)
}

fn is_remainder(opcode: Opcode) -> bool {
    matches!(opcode, LLVMURem | LLVMSRem)
}

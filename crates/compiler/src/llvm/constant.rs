//! Making and reading constants.

use llvm_sys::core::*;

use super::{Type, Value, ValueKind, context, copy_bytes, raw_array};

impl Type {
    /// An integer of this type, truncated or sign-extended to fit; in every lane if this is a vector.
    pub fn constant(self, value: i64) -> Value {
        match self.int_bits() {
            Some(bits @ ..64) => Value(ffi!(LLVMConstInt(self.0, value as u64 & ((1 << bits) - 1), 0))),
            Some(_) => Value(ffi!(LLVMConstInt(self.0, value as u64, 1))),
            None => Value::vector(&vec![self.element().constant(value); self.member_count() as usize]),
        }
    }

    pub fn real(self, value: f64) -> Value {
        Value(ffi!(LLVMConstReal(self.0, value)))
    }

    pub fn zero(self) -> Value {
        Value(ffi!(LLVMConstNull(self.0)))
    }

    pub fn poison(self) -> Value {
        Value(ffi!(LLVMGetPoison(self.0)))
    }
}

impl Value {
    pub fn bool(value: bool) -> Self {
        Type::int(1).constant(value.into())
    }

    pub fn i32(value: u32) -> Self {
        Type::int(32).constant(value.into())
    }

    pub fn i64(value: u64) -> Self {
        Type::int(64).constant(value as i64)
    }

    pub fn vector(lanes: &[Value]) -> Self {
        Self(ffi!(LLVMConstVector(raw_array(lanes), lanes.len() as u32)))
    }

    pub fn bytes(bytes: &[u8]) -> Self {
        Self(ffi!(LLVMConstStringInContext2(context(), bytes.as_ptr().cast(), bytes.len(), 1)))
    }

    fn is_small_int(self) -> bool {
        self.kind() == ValueKind::LLVMConstantIntValueKind && self.ty().int_bits().is_some_and(|bits| bits <= 64)
    }

    /// An integer constant of up to 64 bits, sign-extended.
    pub fn as_signed(self) -> Option<i64> {
        self.is_small_int().then(|| ffi!(LLVMConstIntGetSExtValue(self.0)))
    }

    pub fn as_unsigned(self) -> Option<u64> {
        self.is_small_int().then(|| ffi!(LLVMConstIntGetZExtValue(self.0)))
    }

    pub fn is_zero(self) -> bool {
        ffi!(LLVMIsNull(self.0)) != 0
    }

    /// Poison counts too.
    pub fn is_undef(self) -> bool {
        ffi!(LLVMIsUndef(self.0)) != 0
    }

    pub fn is_constant_expression(self) -> bool {
        self.kind() == ValueKind::LLVMConstantExprValueKind
    }

    /// Of a constant struct, array or vector.
    pub fn member(self, index: u32) -> Option<Value> {
        Self::non_null(ffi!(LLVMGetAggregateElement(self.0, index)))
    }

    /// The contents of an array or vector of plain numbers.
    pub fn raw_data(self) -> Option<Vec<u8>> {
        Self::non_null(ffi!(LLVMIsAConstantDataSequential(self.0)))?;
        let mut length = 0_usize;
        // llvm-sys declares this out-pointer as an integer.
        let start = ffi!(LLVMGetRawDataValues(self.0, (&raw mut length).expose_provenance()));
        Some(copy_bytes(start, length))
    }
}

//! Types.

use std::fmt;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMTypeRef;

use super::{TypeKind, context, raw_array, take_message};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Type(pub(super) LLVMTypeRef);

impl Type {
    pub fn void() -> Self {
        Self(ffi!(LLVMVoidTypeInContext(context())))
    }

    pub fn int(bits: u32) -> Self {
        Self(ffi!(LLVMIntTypeInContext(context(), bits)))
    }

    pub fn float() -> Self {
        Self(ffi!(LLVMFloatTypeInContext(context())))
    }

    pub fn double() -> Self {
        Self(ffi!(LLVMDoubleTypeInContext(context())))
    }

    pub fn pointer() -> Self {
        Self(ffi!(LLVMPointerTypeInContext(context(), 0)))
    }

    pub fn structure(fields: &[Type]) -> Self {
        Self(ffi!(LLVMStructTypeInContext(context(), raw_array(fields), fields.len() as u32, 0)))
    }

    /// A function that returns this type.
    pub fn function(self, parameters: &[Type]) -> Self {
        Self(ffi!(LLVMFunctionType(self.0, raw_array(parameters), parameters.len() as u32, 0)))
    }

    pub fn vector(self, lanes: u32) -> Self {
        Self(ffi!(LLVMVectorType(self.0, lanes)))
    }

    pub fn array(self, length: u64) -> Self {
        Self(ffi!(LLVMArrayType2(self.0, length)))
    }

    pub fn kind(self) -> TypeKind {
        ffi!(LLVMGetTypeKind(self.0))
    }

    pub fn is_void(self) -> bool {
        self.kind() == TypeKind::LLVMVoidTypeKind
    }

    pub fn is_int(self) -> bool {
        self.kind() == TypeKind::LLVMIntegerTypeKind
    }

    pub fn is_pointer(self) -> bool {
        self.kind() == TypeKind::LLVMPointerTypeKind
    }

    pub fn is_vector(self) -> bool {
        self.kind() == TypeKind::LLVMVectorTypeKind
    }

    pub fn is_struct(self) -> bool {
        self.kind() == TypeKind::LLVMStructTypeKind
    }

    /// A struct, an array or a vector.
    pub fn is_composite(self) -> bool {
        self.is_struct() || self.is_vector() || self.kind() == TypeKind::LLVMArrayTypeKind
    }

    pub fn int_bits(self) -> Option<u32> {
        self.is_int().then(|| ffi!(LLVMGetIntTypeWidth(self.0)))
    }

    pub fn address_space(self) -> u32 {
        ffi!(LLVMGetPointerAddressSpace(self.0))
    }

    /// Of an array or a vector.
    pub fn element(self) -> Type {
        Self(ffi!(LLVMGetElementType(self.0)))
    }

    /// A vector's element, and any other type itself.
    pub fn scalar(self) -> Type {
        if self.is_vector() { self.element() } else { self }
    }

    /// How many members a composite has.
    pub fn member_count(self) -> u32 {
        match self.kind() {
            TypeKind::LLVMStructTypeKind => ffi!(LLVMCountStructElementTypes(self.0)),
            TypeKind::LLVMVectorTypeKind => ffi!(LLVMGetVectorSize(self.0)),
            _ => ffi!(LLVMGetArrayLength2(self.0)) as u32,
        }
    }

    pub fn member(self, index: u32) -> Type {
        if self.is_struct() { Self(ffi!(LLVMStructGetTypeAtIndex(self.0, index))) } else { self.element() }
    }

    pub fn members(self) -> Vec<Type> {
        (0..self.member_count()).map(|index| self.member(index)).collect()
    }

    pub fn return_type(self) -> Type {
        Self(ffi!(LLVMGetReturnType(self.0)))
    }

    pub fn parameter_types(self) -> Vec<Type> {
        let mut types = vec![self; ffi!(LLVMCountParamTypes(self.0)) as usize];
        ffi!(LLVMGetParamTypes(self.0, types.as_mut_ptr().cast()));
        types
    }

    pub fn is_variadic(self) -> bool {
        ffi!(LLVMIsFunctionVarArg(self.0)) != 0
    }
}

impl fmt::Debug for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&take_message(ffi!(LLVMPrintTypeToString(self.0))))
    }
}

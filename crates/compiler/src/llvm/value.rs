//! What every value has: a type, a name, operands and users.

use std::fmt;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use super::{Type, ValueKind, chain, copy_text, take_message};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(pub(super) LLVMValueRef);

impl Value {
    pub(super) fn non_null(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    pub fn ty(self) -> Type {
        Type(ffi!(LLVMTypeOf(self.0)))
    }

    pub fn kind(self) -> ValueKind {
        ffi!(LLVMGetValueKind(self.0))
    }

    pub fn is_instruction(self) -> bool {
        self.kind() == ValueKind::LLVMInstructionValueKind
    }

    pub fn is_argument(self) -> bool {
        self.kind() == ValueKind::LLVMArgumentValueKind
    }

    pub fn is_function(self) -> bool {
        self.kind() == ValueKind::LLVMFunctionValueKind
    }

    pub fn is_variable(self) -> bool {
        self.kind() == ValueKind::LLVMGlobalVariableValueKind
    }

    pub fn is_constant(self) -> bool {
        ffi!(LLVMIsConstant(self.0)) != 0
    }

    pub fn name(self) -> String {
        let mut length = 0;
        let start = ffi!(LLVMGetValueName2(self.0, &mut length));
        copy_text(start, length)
    }

    pub fn set_name(self, name: &str) {
        ffi!(LLVMSetValueName2(self.0, name.as_ptr().cast(), name.len()));
    }

    pub fn operand(self, index: u32) -> Value {
        Self(ffi!(LLVMGetOperand(self.0, index)))
    }

    /// Of an instruction or a constant.
    pub fn operands(self) -> Vec<Value> {
        (0..ffi!(LLVMGetNumOperands(self.0)) as u32).map(|index| self.operand(index)).collect()
    }

    pub fn set_operand(self, index: u32, value: Value) {
        ffi!(LLVMSetOperand(self.0, index, value.0));
    }

    /// Replaces every operand that is `old`.
    pub fn replace_operand(self, old: Value, new: Value) {
        for (index, _) in (0..).zip(self.operands()).filter(|&(_, operand)| operand == old) {
            self.set_operand(index, new);
        }
    }

    /// Once for each use.
    pub fn users(self) -> Vec<Value> {
        chain(ffi!(LLVMGetFirstUse(self.0)), |raw| ffi!(LLVMGetNextUse(raw)), |raw| Self(ffi!(LLVMGetUser(raw))))
    }

    pub fn is_used(self) -> bool {
        !ffi!(LLVMGetFirstUse(self.0)).is_null()
    }

    pub fn has_one_use(self) -> bool {
        self.is_used() && ffi!(LLVMGetNextUse(LLVMGetFirstUse(self.0))).is_null()
    }

    pub fn replace_uses_with(self, new: Value) {
        ffi!(LLVMReplaceAllUsesWith(self.0, new.0));
    }

    /// Of a variable, an alloca or a memory access.
    pub fn alignment(self) -> u32 {
        ffi!(LLVMGetAlignment(self.0))
    }

    pub fn set_alignment(self, bytes: u32) -> Self {
        ffi!(LLVMSetAlignment(self.0, bytes));
        self
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(take_message(ffi!(LLVMPrintValueToString(self.0))).trim())
    }
}

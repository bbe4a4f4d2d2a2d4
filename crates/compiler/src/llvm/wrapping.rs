//! Instructions' promises not to wrap.

use llvm_sys::core::*;

use super::Value;

impl Value {
    /// Of an instruction that adds, subtracts or multiplies.
    pub fn has_no_signed_wrap(self) -> bool {
        ffi!(LLVMGetNSW(self.0)) != 0
    }

    /// Of such an instruction, too.
    pub fn promise_no_signed_wrap(self) {
        ffi!(LLVMSetNSW(self.0, 1));
    }

    /// Takes that promise back.
    pub fn allow_signed_wrap(self) {
        ffi!(LLVMSetNSW(self.0, 0));
    }

    pub fn has_no_unsigned_wrap(self) -> bool {
        ffi!(LLVMGetNUW(self.0)) != 0
    }

    /// Of an `or`: whether it is also a sum.
    pub fn is_disjoint(self) -> bool {
        ffi!(LLVMGetIsDisjoint(self.0)) != 0
    }

    /// Of an extension or a conversion from an unsigned number: whether it would be the same from a signed one.
    pub fn is_non_negative(self) -> bool {
        ffi!(LLVMGetNNeg(self.0)) != 0
    }

    /// Of a `getelementptr` instruction.
    pub fn drop_bounds_promise(self) {
        ffi!(LLVMGEPSetNoWrapFlags(self.0, 0));
    }
}

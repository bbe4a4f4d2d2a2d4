//! Instructions' promises not to wrap.

use llvm_sys::core::*;

use super::Value;

impl Value {
    /// Of an instruction that adds, subtracts or multiplies.
    pub fn has_no_signed_wrap(self) -> bool {
        ffi!(LLVMGetNSW(self.0)) != 0
    }

    /// Of a `getelementptr` instruction.
    pub fn drop_bounds_promise(self) {
        ffi!(LLVMGEPSetNoWrapFlags(self.0, 0));
    }
}

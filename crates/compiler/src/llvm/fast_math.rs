//! The flags that let LLVM change operations on real numbers.

use llvm_sys::core::*;

use super::{Builder, Opcode, Value};

/// LLVM's bits.
pub struct FastMath;

impl FastMath {
    pub const REASSOCIATE: u32 = llvm_sys::LLVMFastMathAllowReassoc;
    pub const NO_NANS: u32 = llvm_sys::LLVMFastMathNoNaNs;
    pub const NO_INFINITIES: u32 = llvm_sys::LLVMFastMathNoInfs;
    pub const NO_SIGNED_ZEROS: u32 = llvm_sys::LLVMFastMathNoSignedZeros;
    pub const CONTRACT: u32 = llvm_sys::LLVMFastMathAllowContract;
}

impl Value {
    /// Gives zero for a value that can have no flags.
    pub fn fast_math(self) -> u32 {
        if self.can_have_fast_math() { ffi!(LLVMGetFastMathFlags(self.0)) } else { 0 }
    }

    pub fn with_fast_math(self, flags: u32) -> Self {
        if self.can_have_fast_math() {
            ffi!(LLVMSetFastMathFlags(self.0, flags));
        }
        self
    }

    /// The C API can add a flag but not remove one, so this replaces an instruction that has others.
    pub fn keep_only_fast_math(self, kept: u32) {
        use Opcode::*;
        let flags = self.fast_math();
        let Some(opcode) = self.opcode().filter(|_| flags & !kept != 0) else { return };
        let builder = Builder::before(self);
        let operand = |index| self.operand(index);
        let plain = match opcode {
            LLVMFNeg => builder.fneg(operand(0)),
            LLVMFCmp => builder.compare_reals(self.real_predicate(), operand(0), operand(1)),
            LLVMSelect => builder.select(operand(0), operand(1), operand(2)),
            LLVMPHI => builder.phi(self.ty(), &self.incoming()),
            LLVMCall if self.callee().is_some_and(Value::is_intrinsic) => {
                builder.call(self.called(), &self.arguments())
            }
            _ if self.is_binary() => builder.binary(opcode, operand(0), operand(1)),
            _ if self.is_cast() => builder.cast(opcode, operand(0), self.ty()),
            // The flags of any other call do not reach into its function.
            _ => return,
        };
        self.replace_with(plain.with_fast_math(flags & kept));
    }

    fn can_have_fast_math(self) -> bool {
        self.is_instruction() && ffi!(LLVMCanValueUseFastMathFlags(self.0)) != 0
    }
}

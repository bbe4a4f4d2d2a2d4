//! Inline assembly.

use llvm_sys::LLVMInlineAsmDialect;
use llvm_sys::core::*;

use super::{Builder, Type, Value, ValueKind, copy_text};

impl Builder {
    /// Assembly with side effects.
    pub fn assembly(&self, text: &str, constraints: &str, result: Type, arguments: &[Value]) -> Value {
        let ty = result.function(&arguments.iter().map(|argument| argument.ty()).collect::<Vec<_>>());
        let assembly = ffi!(LLVMGetInlineAsm(
            ty.0,
            text.as_ptr().cast(),
            text.len(),
            constraints.as_ptr().cast(),
            constraints.len(),
            1,
            0,
            LLVMInlineAsmDialect::LLVMInlineAsmDialectATT,
            0
        ));
        self.call_pointer(ty, Value(assembly), arguments)
    }
}

impl Value {
    pub fn assembly_text(self) -> Option<String> {
        (self.kind() == ValueKind::LLVMInlineAsmValueKind).then(|| {
            let mut length = 0;
            let start = ffi!(LLVMGetInlineAsmAsmString(self.0, &mut length));
            copy_text(start, length)
        })
    }

    pub fn assembly_constraints(self) -> String {
        let mut length = 0;
        let start = ffi!(LLVMGetInlineAsmConstraintString(self.0, &mut length));
        copy_text(start, length)
    }
}

//! Inline assembly, and the options of LLVM's code generators.

use llvm_sys::LLVMInlineAsmDialect;
use llvm_sys::core::*;
use llvm_sys::support::LLVMParseCommandLineOptions;

use super::{Builder, Machine, Type, Value, c_text, copy_text};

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
    pub fn assembly_constraints(self) -> String {
        let mut length = 0;
        let start = ffi!(LLVMGetInlineAsmConstraintString(self.0, &mut length));
        copy_text(start, length)
    }
}

impl Machine {
    /// For the whole process, and at most once for each option.
    pub fn set_option(option: &str) {
        let option = c_text(option);
        let arguments = [c"rosehip-compiler".as_ptr(), option.as_ptr()];
        ffi!(LLVMParseCommandLineOptions(2, arguments.as_ptr(), c"".as_ptr()));
    }
}

//! All that a line table says about a location.

use llvm_sys::core::*;
use llvm_sys::debuginfo::*;

use super::{Location, Value, context, copy_text};

impl Location {
    pub fn column(self) -> u32 {
        ffi!(LLVMDILocationGetColumn(self.0))
    }

    /// That of the compilation, which [`Location::file`] may be relative to.
    pub fn directory(self) -> String {
        let file = ffi!(LLVMDIScopeGetFile(LLVMDILocationGetScope(self.0)));
        if file.is_null() {
            return String::new();
        }
        let mut length = 0;
        let start = ffi!(LLVMDIFileGetDirectory(file, &mut length));
        copy_text(start, length as usize)
    }

    /// The C API has no getters for these, so this goes by a scope's operands: its file, its parent and its name.
    pub fn function(self) -> Option<String> {
        let mut scope = ffi!(LLVMMetadataAsValue(context(), LLVMDILocationGetScope(self.0)));
        let operand = |node, index| Value::non_null(ffi!(LLVMGetOperand(node, index)));
        let kind = |node| ffi!(LLVMGetMetadataKind(LLVMValueAsMetadata(node)));
        while !matches!(kind(scope), LLVMMetadataKind::LLVMDISubprogramMetadataKind) {
            scope = operand(scope, 1)?.0;
        }
        let (name, mut length) = (operand(scope, 2)?, 0);
        let start = ffi!(LLVMGetMDString(name.0, &mut length));
        Some(copy_text(start, length as usize))
    }
}

//! Descriptions of a program's variables, for a debugger.

use std::ptr::null_mut;

use llvm_sys::LLVMDbgRecordKind;
use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::{LLVMDIBuilderRef, LLVMMetadataRef};

use super::instruction::metadata_kind;
use super::{Location, Module, Value, chain, context};

const DW_ATE_UNSIGNED: u32 = 7;
const DW_OP_DEREF: u64 = 6;

/// A local variable's name, type and scope.
#[derive(Clone, Copy)]
pub struct Variable {
    description: LLVMMetadataRef,
    /// Its storage holds its address, not its value.
    is_indirect: bool,
}

impl Value {
    /// The variables that are declared just before an instruction, each with its storage and its place.
    pub fn declarations(self) -> Vec<(Variable, Value, Location)> {
        let records = chain(ffi!(LLVMGetFirstDbgRecord(self.0)), |record| ffi!(LLVMGetNextDbgRecord(record)), |r| r);
        let declares =
            |&record: &_| matches!(ffi!(LLVMDbgRecordGetKind(record)), LLVMDbgRecordKind::LLVMDbgRecordDeclare);
        let read = |record| {
            let description = ffi!(LLVMDbgVariableRecordGetVariable(record));
            let storage = Some(ffi!(LLVMDbgVariableRecordGetValue(record, 0))).filter(|storage| !storage.is_null())?;
            let place = Location(ffi!(LLVMDbgRecordGetDebugLoc(record)));
            Some((Variable { description, is_indirect: false }, Value(storage), place))
        };
        records.into_iter().filter(declares).filter_map(read).collect()
    }
}

pub struct Describer(LLVMDIBuilderRef);

impl Describer {
    pub fn new(module: &Module) -> Self {
        Self(ffi!(LLVMCreateDIBuilder(module.0)))
    }

    fn local(&self, name: &str, ty: LLVMMetadataRef, place: Location) -> LLVMMetadataRef {
        let scope = ffi!(LLVMDILocationGetScope(place.0));
        let (file, start) = (ffi!(LLVMDIScopeGetFile(scope)), name.as_ptr().cast());
        ffi!(LLVMDIBuilderCreateAutoVariable(
            self.0,
            scope,
            start,
            name.len(),
            file,
            place.line(),
            ty,
            0,
            LLVMDIFlagZero,
            0
        ))
    }

    /// A new variable in a place's scope, of the unsigned words `x`, `y` and `z`.
    pub fn coordinates(&self, name: &str, place: Location) -> Variable {
        let (word, none, flags) = (c"unsigned int", null_mut(), LLVMDIFlagZero);
        let word =
            ffi!(LLVMDIBuilderCreateBasicType(self.0, word.as_ptr(), word.count_bytes(), 32, DW_ATE_UNSIGNED, flags));
        let mut members = [(c"x", 0), (c"y", 32), (c"z", 64)].map(|(name, offset)| {
            ffi!(LLVMDIBuilderCreateMemberType(self.0, none, name.as_ptr(), 1, none, 0, 32, 0, offset, flags, word))
        });
        let (unnamed, members) = (c"".as_ptr(), members.as_mut_ptr());
        let ty = ffi!(LLVMDIBuilderCreateStructType(
            self.0, none, unnamed, 0, none, 0, 96, 0, flags, none, members, 3, 0, none, unnamed, 0
        ));
        Variable { description: self.local(name, ty, place), is_indirect: false }
    }

    /// A new variable in a place's scope, with a global one's name and type, whose storage points to it.
    pub fn stand_in(&self, global: Value, place: Location) -> Option<Variable> {
        let mut count = 0;
        let entries = ffi!(LLVMGlobalCopyAllMetadata(global.0, &mut count));
        let found =
            (0..count as u32).find(|&i| ffi!(LLVMValueMetadataEntriesGetKind(entries, i)) == metadata_kind("dbg"));
        let expression = found.map(|index| ffi!(LLVMValueMetadataEntriesGetMetadata(entries, index)));
        ffi!(LLVMDisposeValueMetadataEntries(entries));
        let node = ffi!(LLVMMetadataAsValue(context(), LLVMDIGlobalVariableExpressionGetVariable(expression?)));
        let mut parts = vec![null_mut(); ffi!(LLVMGetMDNodeNumOperands(node)) as usize];
        ffi!(LLVMGetMDNodeOperands(node, parts.as_mut_ptr()));
        let &[_scope, name, _file, ty, ..] = &parts[..] else { return None };
        if name.is_null() || ty.is_null() {
            return None;
        }
        let mut length = 0;
        let name = super::copy_text(ffi!(LLVMGetMDString(name, &mut length)), length as usize);
        Some(Variable { description: self.local(&name, ffi!(LLVMValueAsMetadata(ty)), place), is_indirect: true })
    }

    pub fn declare(&self, variable: Variable, storage: Value, place: Location, before: Value) {
        let mut steps = [DW_OP_DEREF];
        let expression = ffi!(LLVMDIBuilderCreateExpression(self.0, steps.as_mut_ptr(), variable.is_indirect.into()));
        ffi!(LLVMDIBuilderInsertDeclareRecordBefore(
            self.0,
            storage.0,
            variable.description,
            expression,
            place.0,
            before.0
        ));
    }
}

impl Drop for Describer {
    fn drop(&mut self) {
        ffi!(LLVMDisposeDIBuilder(self.0));
    }
}

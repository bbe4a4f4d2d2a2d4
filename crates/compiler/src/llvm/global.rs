//! Functions and variables, with their attributes.

use llvm_sys::LLVMVisibility;
use llvm_sys::comdat::LLVMSetComdat;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMAttributeRef;

use super::instruction::metadata_kind;
use super::{Block, Linkage, Type, Value, c_text, chain, context, copy_text};

/// What an attribute is attached to.
#[derive(Clone, Copy, Debug)]
pub enum Place {
    Function,
    Return,
    Parameter(u32),
}

impl Place {
    fn index(self) -> u32 {
        match self {
            Place::Function => u32::MAX,
            Place::Return => 0,
            Place::Parameter(index) => index + 1,
        }
    }
}

fn attribute_kind(name: &str) -> u32 {
    ffi!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()))
}

impl Value {
    /// The type of a function, or of a variable's contents.
    pub fn value_type(self) -> Type {
        Type(ffi!(LLVMGlobalGetValueType(self.0)))
    }

    pub fn is_declaration(self) -> bool {
        ffi!(LLVMIsDeclaration(self.0)) != 0
    }

    pub fn linkage(self) -> Linkage {
        ffi!(LLVMGetLinkage(self.0))
    }

    /// Also leaves its comdat and takes the default visibility.
    pub fn set_linkage(self, linkage: Linkage) {
        ffi!(LLVMSetVisibility(self.0, LLVMVisibility::LLVMDefaultVisibility));
        ffi!(LLVMSetComdat(self.0, std::ptr::null_mut()));
        ffi!(LLVMSetLinkage(self.0, linkage));
    }

    /// Removes an unused function or variable.
    pub fn delete(self) {
        if self.is_function() { ffi!(LLVMDeleteFunction(self.0)) } else { ffi!(LLVMDeleteGlobal(self.0)) }
    }

    pub fn initializer(self) -> Option<Value> {
        Self::non_null(ffi!(LLVMGetInitializer(self.0)))
    }

    pub fn set_initializer(self, value: Value) {
        ffi!(LLVMSetInitializer(self.0, value.0));
    }

    pub fn is_read_only(self) -> bool {
        ffi!(LLVMIsGlobalConstant(self.0)) != 0
    }

    pub fn set_read_only(self, read_only: bool) {
        ffi!(LLVMSetGlobalConstant(self.0, read_only.into()));
    }

    pub fn is_externally_initialized(self) -> bool {
        ffi!(LLVMIsExternallyInitialized(self.0)) != 0
    }

    /// Attaches a number to a variable or an instruction, as metadata of that kind.
    pub fn set_tag(self, kind: &str, number: u64) {
        let node = ffi!(LLVMMDNodeInContext2(context(), &mut LLVMValueAsMetadata(Value::i64(number).0), 1));
        if self.is_instruction() {
            ffi!(LLVMSetMetadata(self.0, metadata_kind(kind), LLVMMetadataAsValue(context(), node)));
        } else {
            ffi!(LLVMGlobalSetMetadata(self.0, metadata_kind(kind), node));
        }
    }

    pub fn tag(self, kind: &str) -> Option<u64> {
        let kind = metadata_kind(kind);
        if self.is_instruction() {
            return Self::non_null(ffi!(LLVMGetMetadata(self.0, kind)))?.operand(0).as_unsigned();
        }
        let mut count = 0;
        let entries = ffi!(LLVMGlobalCopyAllMetadata(self.0, &mut count));
        let index = (0..count as u32).find(|&index| ffi!(LLVMValueMetadataEntriesGetKind(entries, index)) == kind);
        let node = index.map(|i| ffi!(LLVMMetadataAsValue(context(), LLVMValueMetadataEntriesGetMetadata(entries, i))));
        ffi!(LLVMDisposeValueMetadataEntries(entries));
        Self(node?).operand(0).as_unsigned()
    }

    pub fn parameter(self, index: u32) -> Value {
        Self(ffi!(LLVMGetParam(self.0, index)))
    }

    pub fn parameters(self) -> Vec<Value> {
        (0..ffi!(LLVMCountParams(self.0))).map(|index| self.parameter(index)).collect()
    }

    /// The function that an argument belongs to, and its place among the parameters.
    pub fn owner(self) -> (Value, u32) {
        let function = Self(ffi!(LLVMGetParamParent(self.0)));
        (function, function.parameters().into_iter().take_while(|&other| other != self).count() as u32)
    }

    pub fn blocks(self) -> Vec<Block> {
        chain(ffi!(LLVMGetFirstBasicBlock(self.0)), |raw| ffi!(LLVMGetNextBasicBlock(raw)), Block)
    }

    pub fn entry_block(self) -> Block {
        Block(ffi!(LLVMGetEntryBasicBlock(self.0)))
    }

    pub fn append_block(self, name: &str) -> Block {
        Block(ffi!(LLVMAppendBasicBlockInContext(context(), self.0, c_text(name).as_ptr())))
    }

    /// All of a function's.
    pub fn instructions(self) -> Vec<Value> {
        self.blocks().into_iter().flat_map(Block::instructions).collect()
    }

    /// The direct calls of a function.
    pub fn calls(self) -> impl Iterator<Item = Value> {
        self.users().into_iter().filter(move |user| user.callee() == Some(self))
    }

    pub fn is_intrinsic(self) -> bool {
        ffi!(LLVMGetIntrinsicID(self.0)) != 0
    }

    /// An intrinsic's name without its types: `llvm.fma` for `llvm.fma.f32`.
    pub fn intrinsic_name(self) -> Option<String> {
        let id = Some(ffi!(LLVMGetIntrinsicID(self.0))).filter(|&id| id != 0)?;
        let mut length = 0;
        let start = ffi!(LLVMIntrinsicGetName(id, &mut length));
        Some(copy_text(start, length))
    }

    /// Of a function or a call.
    pub fn calling_convention(self) -> u32 {
        if self.is_function() {
            ffi!(LLVMGetFunctionCallConv(self.0))
        } else {
            ffi!(LLVMGetInstructionCallConv(self.0))
        }
    }

    pub fn set_calling_convention(self, convention: u32) {
        if self.is_function() {
            ffi!(LLVMSetFunctionCallConv(self.0, convention));
        } else {
            ffi!(LLVMSetInstructionCallConv(self.0, convention));
        }
    }

    fn attach(self, place: Place, attribute: LLVMAttributeRef) {
        if self.is_function() {
            ffi!(LLVMAddAttributeAtIndex(self.0, place.index(), attribute));
        } else {
            ffi!(LLVMAddCallSiteAttribute(self.0, place.index(), attribute));
        }
    }

    fn attribute(self, place: Place, name: &str) -> Option<LLVMAttributeRef> {
        let attribute = if self.is_function() {
            ffi!(LLVMGetEnumAttributeAtIndex(self.0, place.index(), attribute_kind(name)))
        } else {
            ffi!(LLVMGetCallSiteEnumAttribute(self.0, place.index(), attribute_kind(name)))
        };
        (!attribute.is_null()).then_some(attribute)
    }

    /// This and the next few are for a function or a call.
    pub fn add_attribute(self, place: Place, name: &str) {
        self.add_number_attribute(place, name, 0);
    }

    pub fn add_number_attribute(self, place: Place, name: &str, value: u64) {
        self.attach(place, ffi!(LLVMCreateEnumAttribute(context(), attribute_kind(name), value)));
    }

    pub fn add_type_attribute(self, place: Place, name: &str, ty: Type) {
        self.attach(place, ffi!(LLVMCreateTypeAttribute(context(), attribute_kind(name), ty.0)));
    }

    /// Promises that a call's `i32` result is at least `least` and below `end`.
    pub fn set_result_range(self, least: u32, end: u32) {
        let (kind, bounds) = (attribute_kind("range"), [u64::from(least), end.into()]);
        self.attach(Place::Return, ffi!(LLVMCreateConstantRangeAttribute(context(), kind, 32, &bounds[0], &bounds[1])));
    }

    pub fn has_attribute(self, place: Place, name: &str) -> bool {
        self.attribute(place, name).is_some()
    }

    pub fn number_attribute(self, place: Place, name: &str) -> Option<u64> {
        self.attribute(place, name).map(|attribute| ffi!(LLVMGetEnumAttributeValue(attribute)))
    }

    pub fn type_attribute(self, place: Place, name: &str) -> Option<Type> {
        self.attribute(place, name).map(|attribute| Type(ffi!(LLVMGetTypeAttributeValue(attribute))))
    }

    pub fn remove_attribute(self, place: Place, name: &str) {
        if self.is_function() {
            ffi!(LLVMRemoveEnumAttributeAtIndex(self.0, place.index(), attribute_kind(name)));
        } else {
            ffi!(LLVMRemoveCallSiteEnumAttribute(self.0, place.index(), attribute_kind(name)));
        }
    }

    /// This and the next two are for a function's `"key"="value"` attributes.
    pub fn set_text_attribute(self, key: &str, value: &str) {
        ffi!(LLVMAddTargetDependentFunctionAttr(self.0, c_text(key).as_ptr(), c_text(value).as_ptr()));
    }

    pub fn text_attribute(self, key: &str) -> Option<String> {
        let attribute = ffi!(LLVMGetStringAttributeAtIndex(self.0, u32::MAX, key.as_ptr().cast(), key.len() as u32));
        (!attribute.is_null()).then(|| {
            let mut length = 0;
            let start = ffi!(LLVMGetStringAttributeValue(attribute, &mut length));
            copy_text(start, length as usize)
        })
    }

    pub fn remove_text_attribute(self, key: &str) {
        ffi!(LLVMRemoveStringAttributeAtIndex(self.0, u32::MAX, key.as_ptr().cast(), key.len() as u32));
    }
}

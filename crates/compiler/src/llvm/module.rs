//! Modules, and the sizes of types in them.

use std::ffi::c_void;
use std::fmt;
use std::ptr::null_mut;

use anyhow::{Result, bail};
use llvm_sys::analysis::{LLVMVerifierFailureAction, LLVMVerifyModule};
use llvm_sys::bit_reader::{LLVMGetBitcodeModuleInContext2, LLVMParseBitcodeInContext2};
use llvm_sys::bit_writer::LLVMWriteBitcodeToMemoryBuffer;
use llvm_sys::core::*;
use llvm_sys::ir_reader::LLVMParseIRInContext2;
use llvm_sys::linker::LLVMLinkModules2;
use llvm_sys::prelude::*;
use llvm_sys::{LLVMDiagnosticSeverity, target::*};

use super::{Linkage, Type, Value, c_text, chain, context, copy_bytes, raw_array, take_message};

pub struct Module(pub(super) LLVMModuleRef);

/// Runs a call that reports failure through the context, where LLVM would otherwise print and exit.
pub(super) fn with_diagnostics(call: impl FnOnce() -> LLVMBool) -> Result<()> {
    extern "C" fn collect(diagnostic: LLVMDiagnosticInfoRef, errors: *mut c_void) {
        if ffi!(LLVMGetDiagInfoSeverity(diagnostic)) == LLVMDiagnosticSeverity::LLVMDSError {
            // SAFETY: `errors` is the vector below, which outlives this handler's installation.
            let errors = unsafe { &mut *errors.cast::<Vec<String>>() };
            errors.push(take_message(ffi!(LLVMGetDiagInfoDescription(diagnostic))));
        }
    }
    let mut errors = Vec::<String>::new();
    ffi!(LLVMContextSetDiagnosticHandler(context(), Some(collect), (&raw mut errors).cast()));
    let failed = call() != 0;
    ffi!(LLVMContextSetDiagnosticHandler(context(), None, null_mut()));
    if failed || !errors.is_empty() {
        bail!("{}", errors.join("; ").trim_end());
    }
    Ok(())
}

fn buffer(bytes: &[u8]) -> LLVMMemoryBufferRef {
    ffi!(LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.as_ptr().cast(), bytes.len(), c"device code".as_ptr()))
}

pub(super) fn take_buffer(buffer: LLVMMemoryBufferRef) -> Vec<u8> {
    let bytes = copy_bytes(ffi!(LLVMGetBufferStart(buffer)), ffi!(LLVMGetBufferSize(buffer)));
    ffi!(LLVMDisposeMemoryBuffer(buffer));
    bytes
}

impl Module {
    pub fn empty() -> Self {
        Self(ffi!(LLVMModuleCreateWithNameInContext(c"device code".as_ptr(), context())))
    }

    pub fn from_bitcode(bytes: &[u8]) -> Result<Self> {
        let (buffer, mut module) = (buffer(bytes), null_mut());
        let parsed = with_diagnostics(|| ffi!(LLVMParseBitcodeInContext2(context(), buffer, &mut module)));
        ffi!(LLVMDisposeMemoryBuffer(buffer));
        parsed.map(|()| Self(module))
    }

    /// Reads no function's body until [`Module::link`] needs it.
    pub fn from_bitcode_lazily(bytes: &[u8]) -> Result<Self> {
        let mut module = null_mut();
        with_diagnostics(|| ffi!(LLVMGetBitcodeModuleInContext2(context(), buffer(bytes), &mut module)))?;
        Ok(Self(module))
    }

    pub fn from_text(text: &str) -> Result<Self> {
        let (buffer, mut module, mut message) = (buffer(text.as_bytes()), null_mut(), null_mut());
        let failed = ffi!(LLVMParseIRInContext2(context(), buffer, &mut module, &mut message)) != 0;
        ffi!(LLVMDisposeMemoryBuffer(buffer));
        if failed {
            bail!("{}", take_message(message));
        }
        Ok(Self(module))
    }

    pub fn duplicate(&self) -> Self {
        Self(ffi!(LLVMCloneModule(self.0)))
    }

    pub fn to_bitcode(&self) -> Vec<u8> {
        take_buffer(ffi!(LLVMWriteBitcodeToMemoryBuffer(self.0)))
    }

    /// Takes `other`'s external definitions, and of its internal and `linkonce` ones those that are needed.
    pub fn link(&self, other: Module) -> Result<()> {
        let other = std::mem::ManuallyDrop::new(other);
        with_diagnostics(|| ffi!(LLVMLinkModules2(self.0, other.0)))
    }

    pub fn verify(&self) -> Result<()> {
        let mut message = null_mut();
        let failed = ffi!(LLVMVerifyModule(self.0, LLVMVerifierFailureAction::LLVMReturnStatusAction, &mut message));
        let message = take_message(message);
        if failed != 0 {
            bail!("invalid IR: {message}");
        }
        Ok(())
    }

    pub fn set_target(&self, triple: &str, data_layout: &str) {
        ffi!(LLVMSetTarget(self.0, c_text(triple).as_ptr()));
        ffi!(LLVMSetDataLayout(self.0, c_text(data_layout).as_ptr()));
    }

    /// Valid until the target is set again.
    pub fn layout(&self) -> Layout {
        Layout(ffi!(LLVMGetModuleDataLayout(self.0)))
    }

    pub fn functions(&self) -> Vec<Value> {
        chain(ffi!(LLVMGetFirstFunction(self.0)), |raw| ffi!(LLVMGetNextFunction(raw)), Value)
    }

    pub fn defined_functions(&self) -> Vec<Value> {
        self.functions().into_iter().filter(|function| !function.is_declaration()).collect()
    }

    /// Each function's are listed when the iterator reaches it.
    pub fn instructions(&self) -> impl Iterator<Item = Value> + use<> {
        self.functions().into_iter().flat_map(Value::instructions)
    }

    pub fn variables(&self) -> Vec<Value> {
        chain(ffi!(LLVMGetFirstGlobal(self.0)), |raw| ffi!(LLVMGetNextGlobal(raw)), Value)
    }

    /// Each with what it stands for.
    pub fn aliases(&self) -> Vec<(Value, Value)> {
        let pair = |raw| (Value(raw), Value(ffi!(LLVMAliasGetAliasee(raw))));
        chain(ffi!(LLVMGetFirstGlobalAlias(self.0)), |raw| ffi!(LLVMGetNextGlobalAlias(raw)), pair)
    }

    pub fn function(&self, name: &str) -> Option<Value> {
        Value::non_null(ffi!(LLVMGetNamedFunctionWithLength(self.0, name.as_ptr().cast(), name.len())))
    }

    pub fn variable(&self, name: &str) -> Option<Value> {
        Value::non_null(ffi!(LLVMGetNamedGlobalWithLength(self.0, name.as_ptr().cast(), name.len())))
    }

    /// A taken name gets a suffix.
    pub fn add_function(&self, name: &str, ty: Type) -> Value {
        Value(ffi!(LLVMAddFunction(self.0, c_text(name).as_ptr(), ty.0)))
    }

    /// The function of that name, declared if it is new.
    pub fn declare(&self, name: &str, ty: Type) -> Value {
        self.function(name).unwrap_or_else(|| self.add_function(name, ty))
    }

    /// A private constant.
    pub fn add_bytes(&self, name: &str, bytes: &[u8], address_space: u32) -> Value {
        let contents = Value::bytes(bytes);
        let variable = self.add_variable(name, contents.ty(), address_space);
        variable.set_initializer(contents);
        variable.set_read_only(true);
        variable.set_linkage(Linkage::LLVMPrivateLinkage);
        variable
    }

    pub fn add_variable(&self, name: &str, ty: Type, address_space: u32) -> Value {
        Value(ffi!(LLVMAddGlobalInAddressSpace(self.0, ty.0, c_text(name).as_ptr(), address_space)))
    }
}

pub(super) fn intrinsic(module: LLVMModuleRef, name: &str, overloads: &[Type]) -> Value {
    let id = ffi!(LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len()));
    assert!(id != 0, "LLVM has no intrinsic {name}");
    Value(ffi!(LLVMGetIntrinsicDeclaration(module, id, raw_array(overloads), overloads.len())))
}

impl Drop for Module {
    fn drop(&mut self) {
        ffi!(LLVMDisposeModule(self.0));
    }
}

impl fmt::Display for Module {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&take_message(ffi!(LLVMPrintModuleToString(self.0))))
    }
}

#[derive(Clone, Copy)]
pub struct Layout(LLVMTargetDataRef);

impl Layout {
    /// With padding, as in an array.
    pub fn size(self, ty: Type) -> u64 {
        ffi!(LLVMABISizeOfType(self.0, ty.0))
    }

    pub fn bits(self, ty: Type) -> u64 {
        ffi!(LLVMSizeOfTypeInBits(self.0, ty.0))
    }

    pub fn alignment(self, ty: Type) -> u32 {
        ffi!(LLVMABIAlignmentOfType(self.0, ty.0))
    }

    /// Of a member of a struct, an array or a vector.
    pub fn offset(self, ty: Type, member: u32) -> u64 {
        if ty.is_struct() {
            ffi!(LLVMOffsetOfElement(self.0, ty.0, member))
        } else {
            u64::from(member) * self.size(ty.element())
        }
    }

    /// What a `getelementptr` adds to its base: a constant, and each other index times its scale in bytes.
    pub fn offsets(self, gep: Value) -> (i64, Vec<(Value, i64)>) {
        let (mut constant, mut terms) = (0_i64, Vec::new());
        let mut ty = gep.indexed_type().array(0);
        for index in gep.operands().into_iter().skip(1) {
            if let (true, Some(field)) = (ty.is_struct(), index.as_unsigned()) {
                constant = constant.wrapping_add(self.offset(ty, field as u32) as i64);
                ty = ty.member(field as u32);
                continue;
            }
            ty = ty.element();
            let scale = self.size(ty) as i64;
            match index.as_signed() {
                Some(known) => constant = constant.wrapping_add(known.wrapping_mul(scale)),
                None => terms.push((index, scale)),
            }
        }
        (constant, terms)
    }
}

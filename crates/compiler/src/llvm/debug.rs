//! Source locations.

use std::ffi::c_char;
use std::ptr::null_mut;

use llvm_sys::core::*;
use llvm_sys::debuginfo::*;
use llvm_sys::prelude::LLVMMetadataRef;

use super::{Module, Value, context, copy_text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location(pub(super) LLVMMetadataRef);

impl Location {
    pub fn line(self) -> u32 {
        ffi!(LLVMDILocationGetLine(self.0))
    }

    pub fn column(self) -> u32 {
        ffi!(LLVMDILocationGetColumn(self.0))
    }

    pub fn file(self) -> String {
        self.of_file(|file, length| ffi!(LLVMDIFileGetFilename(file, length)))
    }

    /// That of the compilation, which [`Location::file`] may be relative to.
    pub fn directory(self) -> String {
        self.of_file(|file, length| ffi!(LLVMDIFileGetDirectory(file, length)))
    }

    fn of_file(self, text: fn(LLVMMetadataRef, &mut u32) -> *const c_char) -> String {
        let file = ffi!(LLVMDIScopeGetFile(LLVMDILocationGetScope(self.0)));
        if file.is_null() {
            return String::new();
        }
        let mut length = 0;
        let start = text(file, &mut length);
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

    /// Whether it lies outside HIP's headers.
    pub fn is_programs_own(self) -> bool {
        !self.file().contains("include/hip/")
    }

    /// The same place, in code that has moved to the function that `root` lies in.
    pub fn moved_to(self, root: Location) -> Location {
        let Some(outer) = self.inlined_at() else { return root };
        let scope = ffi!(LLVMDILocationGetScope(self.0));
        let outer = outer.moved_to(root);
        Self(ffi!(LLVMDIBuilderCreateDebugLocation(context(), self.line(), self.column(), scope, outer.0)))
    }

    /// The call that this place was inlined into.
    pub fn inlined_at(self) -> Option<Location> {
        Some(Self(ffi!(LLVMDILocationGetInlinedAt(self.0)))).filter(|outer| !outer.0.is_null())
    }
}

impl Value {
    pub fn location(self) -> Option<Location> {
        Some(Location(ffi!(LLVMInstructionGetDebugLoc(self.0)))).filter(|location| !location.0.is_null())
    }

    /// `file:line` of an instruction in the user's own source, outside HIP's headers where it was inlined from them.
    pub fn source_line(self) -> Option<String> {
        let places: Vec<_> = std::iter::successors(self.location(), |place| place.inlined_at()).collect();
        let own = places.iter().find(|place| place.is_programs_own()).or(places.last())?;
        Some(format!("{}:{}", own.file(), own.line()))
    }

    pub fn set_location(self, location: Option<Location>) {
        ffi!(LLVMInstructionSetDebugLoc(self.0, location.map_or(null_mut(), |location| location.0)));
    }

    /// The place where a function starts.
    pub fn start(self) -> Option<Location> {
        let subprogram = Some(ffi!(LLVMGetSubprogram(self.0))).filter(|subprogram| !subprogram.is_null())?;
        let line = ffi!(LLVMDISubprogramGetLine(subprogram));
        Some(Location(ffi!(LLVMDIBuilderCreateDebugLocation(context(), line, 0, subprogram, null_mut()))))
    }

    /// Takes over another function's debug information, and gives the place where that function starts.
    pub fn take_subprogram(self, from: Value) -> Option<Location> {
        ffi!(LLVMSetSubprogram(self.0, LLVMGetSubprogram(from.0)));
        ffi!(LLVMSetSubprogram(from.0, null_mut()));
        self.start()
    }
}

impl Module {
    pub fn strip_debug_info(&self) {
        ffi!(LLVMStripModuleDebugInfo(self.0));
    }

    /// Gives a generated function debug information of its own, without which the lines of what is inlined into it are
    /// lost. Returns a place in it, for those calls.
    pub fn describe_generated(&self, function: Value) -> Location {
        let (name, file_name) = (function.name(), "<rosehip>");
        let (name_start, none) = (name.as_ptr().cast(), c"".as_ptr());
        let builder = ffi!(LLVMCreateDIBuilder(self.0));
        let file = ffi!(LLVMDIBuilderCreateFile(builder, file_name.as_ptr().cast(), file_name.len(), none, 0));
        let language = LLVMDWARFSourceLanguage::LLVMDWARFSourceLanguageC_plus_plus;
        let full = LLVMDWARFEmissionKind::LLVMDWARFEmissionKindFull;
        ffi!(LLVMDIBuilderCreateCompileUnit(
            builder, language, file, none, 0, 1, none, 0, 0, none, 0, full, 0, 0, 0, none, 0, none, 0
        ));
        let ty = ffi!(LLVMDIBuilderCreateSubroutineType(builder, file, null_mut(), 0, LLVMDIFlagZero));
        let flags = LLVMDIFlagArtificial;
        let subprogram = ffi!(LLVMDIBuilderCreateFunction(
            builder,
            file,
            name_start,
            name.len(),
            none,
            0,
            file,
            0,
            ty,
            0,
            1,
            0,
            flags,
            1
        ));
        ffi!(LLVMSetSubprogram(function.0, subprogram));
        ffi!(LLVMDIBuilderFinalize(builder));
        ffi!(LLVMDisposeDIBuilder(builder));
        Location(ffi!(LLVMDIBuilderCreateDebugLocation(context(), 0, 0, subprogram, null_mut())))
    }
}

impl super::Builder {
    pub fn set_location(&self, location: Option<Location>) {
        ffi!(LLVMSetCurrentDebugLocation2(self.0, location.map_or(null_mut(), |location| location.0)));
    }
}

//! Where a program's variables live.

use rosehip_abi::image::Program;

use crate::amdgcn::CONSTANT_SPACE;
use crate::llvm::{Builder, Module, Opcode};

const CONSTANT_BANK_BYTES: u64 = 64 * 1024;
/// AMD's GPUs forgive a misaligned vector access, so programs get away with casting any array to `float4`.
const ALIGNMENT: u32 = 16;

/// `__constant__` variables go to the constant bank while it has room, and the rest to global memory.
pub fn place(module: &Module, program: &Program) {
    let mut room = CONSTANT_BANK_BYTES;
    for manifest in &program.variables {
        let Some(variable) = module.variable(&manifest.name) else { continue };
        let alignment = variable.alignment().max(ALIGNMENT);
        variable.set_alignment(alignment);
        // The host may change it.
        variable.set_read_only(variable.is_read_only() && !variable.is_externally_initialized());
        let bytes = manifest.extent.bytes + u64::from(alignment);
        if let Some(contents) = variable.initializer().filter(|_| manifest.constant && bytes <= room) {
            room -= bytes;
            variable.set_name("");
            let moved = module.add_variable(&manifest.name, variable.value_type(), CONSTANT_SPACE);
            moved.set_alignment(alignment).set_initializer(contents);
            variable.replace_uses_with(Builder::default().cast(Opcode::LLVMAddrSpaceCast, moved, variable.ty()));
            variable.delete();
        }
    }
}

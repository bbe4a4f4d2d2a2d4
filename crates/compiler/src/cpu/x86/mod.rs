//! The passes that use an instruction of x86, or work round what it lacks or what LLVM's back end for it does badly.

pub mod avx512;
pub mod bfloats;
pub mod frozen_masks;
pub mod idle_registers;
pub mod known_masks;
pub mod mask_bits;
pub mod masked_loads;
pub mod masks;

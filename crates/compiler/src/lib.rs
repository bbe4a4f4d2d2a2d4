//! The kernel compiler: from clang's unoptimised `amdgcn` bitcode to an image's manifest, a CPU kernel or PTX.
//!
//! It runs as a process of its own, since LLVM clashes with other copies of itself and aborts on errors. Code that
//! cannot be lowered is an error that names the construct and its source line; it never runs wrongly.

pub mod amd_back_end;
pub mod amdgcn;
pub mod analysis;
pub mod cpu;
pub mod library;
pub mod llvm;
pub mod manifest;
mod order;
mod pins;
pub mod pipeline;
pub mod primitive;
pub mod ptx;
mod semantics;

use rosehip_abi::image::Options;

/// One program's device code.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub bitcode: &'a [u8],
    pub wave_size: u32,
    pub options: Options,
}

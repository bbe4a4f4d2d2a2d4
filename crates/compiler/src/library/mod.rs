//! The device library.

use anyhow::Result;

use crate::llvm::Module;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Cpu,
    Nvidia,
}

/// Rewrites an `amdgcn` module so that it calls only standard intrinsics and [`crate::primitive::Primitive`]s.
pub fn link(_module: &Module, _target: Target) -> Result<()> {
    Ok(())
}

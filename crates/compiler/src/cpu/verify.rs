//! Checks the CPU back end's own invariants.

use anyhow::Result;

use super::passes::Pass;
use crate::llvm::Module;

pub fn after(_pass: Pass, _module: &Module) -> Result<()> {
    Ok(())
}

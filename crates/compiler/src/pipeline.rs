//! Watches a module go through its passes.

use anyhow::{Context, Result};

use crate::llvm::Module;

#[derive(Default)]
pub struct Pipeline {
    /// Check the IR after every pass.
    pub verify: bool,
    /// End with [`Stopped`] after the pass of this name.
    pub stop_after: Option<String>,
}

/// The module as text, in place of a result.
#[derive(Debug)]
pub struct Stopped(pub String);

impl std::fmt::Display for Stopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Stopped {}

impl Pipeline {
    pub fn after(&self, pass: &str, module: &Module) -> Result<()> {
        if self.stop_after.as_deref() == Some(pass) {
            return Err(Stopped(module.to_string()).into());
        }
        if self.verify { module.verify().with_context(|| format!("after the pass `{pass}`")) } else { Ok(()) }
    }
}

/// The error for a construct that no pass can lower.
pub fn refuse(instruction: crate::llvm::Value, construct: impl std::fmt::Display) -> anyhow::Error {
    match instruction.source_line() {
        Some(line) => anyhow::anyhow!("{line}: {construct} is not supported"),
        None => anyhow::anyhow!("{construct} is not supported"),
    }
}

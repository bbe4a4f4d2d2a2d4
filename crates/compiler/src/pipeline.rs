//! Takes a module through named passes. It times each, and can verify or show the module after each.

use std::cell::RefCell;
use std::fmt::Debug;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use crate::llvm::Module;

/// One step of a back end. The command line knows it by its `Debug` form, in lower case.
pub trait Pass: Copy + Debug {
    /// Checks what must hold of a module after this pass, beyond what LLVM's verifier knows.
    fn verify(self, module: &Module) -> Result<()>;

    fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Default)]
pub struct Pipeline {
    /// Check the IR after every pass.
    pub verify: bool,
    /// End with [`Stopped`] after the pass of this name.
    pub stop_after: Option<String>,
    /// Called once no later pass can refuse the kernel, if that is known before the end.
    pub on_accepted: Option<fn()>,
    /// One for each pass that has run.
    pub records: RefCell<Vec<Record>>,
}

pub struct Record {
    pub pass: String,
    pub time: Duration,
    /// How many instructions the pass left.
    pub instructions: usize,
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
    /// Runs a pass that changes a module in place.
    pub fn run<T>(&self, pass: impl Pass, module: &Module, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let result = work()?;
        self.finish(pass, module, start)?;
        Ok(result)
    }

    /// Runs a pass that makes a new module.
    pub fn make<T>(&self, pass: impl Pass, work: impl FnOnce() -> Result<(Module, T)>) -> Result<(Module, T)> {
        let start = Instant::now();
        let (module, result) = work()?;
        self.finish(pass, &module, start)?;
        Ok((module, result))
    }

    fn finish(&self, pass: impl Pass, module: &Module, start: Instant) -> Result<()> {
        let record = Record { pass: pass.name(), time: start.elapsed(), instructions: module.instructions().count() };
        self.records.borrow_mut().push(record);
        if self.stop_after == Some(pass.name()) {
            return Err(Stopped(module.to_string()).into());
        }
        if self.verify {
            let verdict = module.verify().and_then(|()| pass.verify(module));
            verdict.with_context(|| format!("after the pass `{}`", pass.name()))?;
        }
        Ok(())
    }
}

/// The error for a construct that no pass can lower.
pub fn refuse(instruction: crate::llvm::Value, construct: impl std::fmt::Display) -> anyhow::Error {
    match instruction.source_line() {
        Some(line) => anyhow::anyhow!("{line}: {construct} is not supported"),
        None => anyhow::anyhow!("{construct} is not supported"),
    }
}

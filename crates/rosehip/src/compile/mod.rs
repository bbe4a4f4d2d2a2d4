//! The compiler driver: [`arguments`] parses a command line, [`plan`] turns it into steps, and [`execute`] runs them.

mod arguments;
mod diagnostics;
mod execute;
mod flags;
mod plan;
mod relocatable;
mod response_files;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Context, Result};
use rosehip_toolchain::Toolchain;

use arguments::{Environment, Invocation};
use execute::Executor;

/// Which of ROCm's compilers is being stood in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// C++ files are HIP, `-O3` is the default, and the runtime is always linked.
    Hipcc,
    /// `amdclang++`: only `.hip` files and `-x hip` are HIP.
    ClangCxx,
    Clang,
}

pub fn main(dialect: Dialect, arguments: Vec<OsString>) -> Result<ExitCode> {
    Ok(if compile(dialect, arguments)? { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// False means that a tool failed, and has said why.
pub fn compile(dialect: Dialect, arguments: Vec<OsString>) -> Result<bool> {
    let invocation = Invocation::parse(dialect, response_files::expand(arguments)?, &Environment::read()?)?;
    let toolchain = Toolchain::find(crate::prefix()?)?;
    if dialect == Dialect::Hipcc && invocation.options().any(|option| option == "--version") {
        println!("HIP version: {}", crate::hip_version());
    }
    let scratch = tempfile::Builder::new().prefix("hipcc-").tempdir().context("cannot make a temporary directory")?;
    let plan = plan::plan(&invocation, &toolchain, scratch.path())?;
    Executor { invocation: &invocation, toolchain: &toolchain, scratch: scratch.path() }.run(&plan)
}

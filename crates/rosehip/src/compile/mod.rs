//! The compiler driver: [`arguments`] parses a command line, [`plan`] turns it into steps, and [`execute`] runs them.

mod arguments;
mod dependencies;
mod diagnostics;
mod execute;
mod plan;
mod relocatable;
mod response_files;
mod unit;

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::Result;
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

impl Dialect {
    fn driver_mode(self) -> Option<&'static str> {
        (self != Self::Clang).then_some("--driver-mode=g++")
    }

    fn default_optimization(self) -> Option<&'static str> {
        (self == Self::Hipcc).then_some("-O3")
    }
}

/// False means that a tool failed, and has said why.
pub fn compile(dialect: Dialect, arguments: Vec<OsString>) -> Result<bool> {
    let invocation = Invocation::parse(dialect, response_files::expand(arguments)?, &Environment::read()?)?;
    let toolchain = Toolchain::find(crate::installation::own_prefix()?)?;
    if dialect == Dialect::Hipcc && invocation.has_option("--version") {
        writeln!(io::stdout(), "HIP version: {}", crate::hip_version())?;
    }
    let scratch = crate::scratch::directory()?;
    let plan = plan::plan(&invocation, &toolchain, scratch.path())?;
    Executor { invocation: &invocation, toolchain: &toolchain, scratch: scratch.path() }.run(&plan)
}

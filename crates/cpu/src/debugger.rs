//! What a program that was built with `-g -O0` gets when it starts under a debugger.

use std::sync::{Arc, LazyLock};
use std::{fs, mem};

use rosehip_abi::image::Program;
use rosehip_device::{Compiler, Result};

use crate::library::Loader;

pub fn is_attached() -> bool {
    static ATTACHED: LazyLock<bool> = LazyLock::new(|| {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        status.lines().filter_map(|line| line.strip_prefix("TracerPid:")).any(|tracer| tracer.trim() != "0")
    });
    *ATTACHED
}

/// Kernels that can be stepped through are many times slower, so a debug build runs at full speed on its own.
pub fn steps_through(program: &Program) -> bool {
    program.options.debug && program.options.unoptimized && is_attached()
}

/// Tells the debugger which lines have device code, before any kernel is compiled. It would otherwise move a breakpoint
/// in a kernel to the next line of host code, and stop there.
pub fn announce_lines(program: &Program, compiler: &Compiler) -> Result<()> {
    Arc::new(Loader::default()).load(&compiler.lines(program)?).map(mem::forget)
}

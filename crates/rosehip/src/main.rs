//! rosehip's commands. One executable answers to every name in the prefix's `bin`, and finds the prefix from its own
//! location, so an installation can be moved.

mod compile;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use rosehip_toolchain::{HIP_VERSION, Prefix};

use compile::Dialect;

fn main() -> ExitCode {
    let mut arguments = env::args_os();
    let invoked_as = arguments.next().unwrap_or_default();
    let name = Path::new(&invoked_as).file_name().unwrap_or_default().to_string_lossy();
    dispatch(&name, arguments.collect()).unwrap_or_else(|error| {
        eprintln!("{name}: error: {error:#}");
        ExitCode::FAILURE
    })
}

fn dispatch(name: &str, arguments: Vec<OsString>) -> Result<ExitCode> {
    match name {
        "hipcc" => compile::main(Dialect::Hipcc, arguments),
        "amdclang++" | "clang++" => compile::main(Dialect::ClangCxx, arguments),
        "amdclang" | "clang" => compile::main(Dialect::Clang, arguments),
        _ => bail!("no command has this name"),
    }
}

fn prefix() -> Result<Prefix> {
    Prefix::around(&env::current_exe()?).context("this executable is not inside an installation")
}

/// In the form that AMD's tools print, which clients parse.
fn hip_version() -> String {
    let [major, minor, patch] = HIP_VERSION;
    format!("{major}.{minor}.{patch}-rosehip")
}

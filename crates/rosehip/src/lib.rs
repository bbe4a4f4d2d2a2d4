//! rosehip's commands. One executable answers to every name in the prefix's `bin`, and finds the prefix from its own
//! location, so an installation can be moved.
//!
//! This is a library so that the fuzz targets can reach its parsers. Any release may change it.

mod agents;
pub mod check;
mod child;
pub mod compile;
mod files;
mod hipconfig;
mod info;
mod installation;
mod interrupt;
mod rosehip;
mod trace;
mod words;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use rosehip_toolchain::HIP_VERSION;

use compile::Dialect;

pub fn main() -> ExitCode {
    let invoked_as = env::args_os().next().unwrap_or_default();
    let name = Path::new(&invoked_as).file_name().unwrap_or_default().to_string_lossy();
    dispatch(&name).unwrap_or_else(|error| {
        if error.is::<interrupt::Interrupted>() {
            interrupt::follow();
        }
        // A reader such as `head` has had enough.
        if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            let _ = writeln!(io::stderr(), "{name}: error: {error:#}");
        }
        ExitCode::FAILURE
    })
}

fn dispatch(name: &str) -> Result<ExitCode> {
    installation::enter_bundled_prefix(name)?;
    let arguments = || env::args_os().skip(1).collect::<Vec<OsString>>();
    let succeeded = match name {
        "hipcc" => compile::compile(Dialect::Hipcc, arguments())?,
        "amdclang++" | "clang++" => compile::compile(Dialect::ClangCxx, arguments())?,
        "amdclang" | "clang" => compile::compile(Dialect::Clang, arguments())?,
        "clang-cpp" => return Err(compile::become_preprocessor(arguments())),
        "hipconfig" => hipconfig::main()?,
        "rocminfo" => agents::rocminfo().map(|()| true)?,
        "rocm_agent_enumerator" | "amdgpu-arch" => agents::enumerate().map(|()| true)?,
        _ => return rosehip::main(),
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// In the form that AMD's tools print, which clients parse.
fn hip_version() -> String {
    let [major, minor, patch] = HIP_VERSION;
    format!("{major}.{minor}.{patch}-rosehip")
}

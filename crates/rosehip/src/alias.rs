//! Hands over to the `rosehip` executable beside this one.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

pub fn run_rosehip_as(name: &str) -> ExitCode {
    let rosehip = env::current_exe().unwrap_or_default().with_file_name("rosehip");
    let error = Command::new(&rosehip).arg0(name).args(env::args_os().skip(1)).exec();
    eprintln!("{name}: error: cannot run {}: {error}", rosehip.display());
    ExitCode::FAILURE
}

//! `hipconfig`, which build systems ask where HIP is.

use std::io::{self, IsTerminal, Write};

use anyhow::Result;
use clap::{Arg, ArgAction, Command};

use crate::installation::own_prefix;

/// False means that `--check` found something missing.
pub fn main() -> Result<bool> {
    let prefix = own_prefix()?;
    let root = prefix.root().display();
    let facts = [
        ('p', "path", "HIP_PATH", root.to_string()),
        ('R', "rocmpath", "ROCM_PATH", root.to_string()),
        ('C', "cpp_config", "CPP_CONFIG", format!(" -D__HIP_PLATFORM_AMD__=1 -I{root}/include")),
        ('c', "compiler", "HIP_COMPILER", "clang".into()),
        ('P', "platform", "HIP_PLATFORM", "amd".into()),
        ('r', "runtime", "HIP_RUNTIME", "rocclr".into()),
        ('l', "hipclangpath", "HIP_CLANG_PATH", format!("{root}/llvm/bin")),
        ('v', "version", "HIP version", crate::hip_version()),
    ];
    let flag = |short, long: &'static str, help: String| {
        Arg::new(long).short(short).long(long).help(help).action(ArgAction::SetTrue)
    };
    let matches = Command::new("hipconfig")
        .about("Prints facts about this installation of HIP, under the names that ROCm gives them.")
        .args(facts.iter().map(|(short, long, label, _)| flag(*short, long, format!("Print {label}"))))
        .arg(flag('f', "full", "Print everything, which is the default".into()))
        .arg(flag('n', "newline", "End with a newline".into()))
        .arg(
            Arg::new("check")
                .long("check")
                .help("Check the installation, as `rosehip info` does")
                .action(ArgAction::SetTrue),
        )
        .get_matches();
    if matches.get_flag("check") {
        return crate::info::print();
    }

    let mut out = io::stdout();
    let asked: Vec<&str> = facts.iter().filter(|fact| matches.get_flag(fact.1)).map(|fact| fact.3.as_str()).collect();
    if asked.is_empty() || matches.get_flag("full") {
        for (_, _, label, value) in facts.iter().rev() {
            writeln!(out, "{label}: {}", value.trim())?;
        }
    } else {
        // CMake takes a newline for part of the path.
        let ending = if matches.get_flag("newline") || out.is_terminal() { "\n" } else { "" };
        write!(out, "{}{ending}", asked.join("\n"))?;
    }
    out.flush()?;
    Ok(true)
}

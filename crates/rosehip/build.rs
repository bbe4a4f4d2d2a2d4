//! `cargo install` carries nothing but executables, so an optimised build embeds a whole prefix, which `make` builds.
//! The Makefile's own builds, the fuzzer's and unoptimised ones embed nothing.

use std::error::Error;
use std::fmt::Write;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=ROSEHIP_UNBUNDLED");
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let (mut entries, mut hasher) = (String::new(), DefaultHasher::new());
    let is_unbundled = ["ROSEHIP_UNBUNDLED", "CARGO_CFG_FUZZING"].iter().any(|name| env::var_os(name).is_some());
    if env::var("PROFILE")? == "release" && !is_unbundled {
        let prefix = build_prefix(&out)?;
        for name in fs::read_to_string(prefix.join("share/rosehip/files"))?.lines() {
            let path = prefix.join(name);
            match fs::read_link(&path) {
                Ok(target) => writeln!(entries, "({name:?}, (Some({target:?}), &[])),")?,
                Err(_) => writeln!(entries, "({name:?}, (None, include_bytes!({path:?}))),")?,
            }
            (name, fs::read(path)?).hash(&mut hasher);
        }
    }
    Ok(fs::write(out.join("bundle.rs"), format!("Bundle {{ digest: {}, entries: &[{entries}] }}", hasher.finish()))?)
}

fn build_prefix(out: &Path) -> Result<PathBuf, Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=ROCM_HEADERS");
    for input in ["Cargo.lock", "Makefile", "crates", "include", "packaging", "scripts"] {
        println!("cargo::rerun-if-changed=../../{input}");
    }
    let target = out.join("target");
    let status = Command::new("make")
        .args(["-C", "../..", "prefix", "PROFILE=release", &format!("TARGET={}", target.display())])
        .stdout(io::stderr())
        .status()
        .map_err(|error| format!("cannot run make: {error}"))?;
    if !status.success() {
        return Err("the build failed; docs/installing.md lists the packages that it needs".into());
    }
    Ok(target.join("release-prefix"))
}

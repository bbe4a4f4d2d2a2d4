//! `rosehip info`.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, ensure};
use rosehip_core::{Runtime, Settings};
use rosehip_device::Cache;
use rosehip_toolchain::{Prefix, find_clang};

use crate::installation::own_prefix;

const MIB: u64 = 1 << 20;

/// False if something that rosehip needs is missing.
pub fn print() -> Result<bool> {
    let prefix = own_prefix()?;
    let rows = [
        ("rosehip", Ok(format!("{} (HIP {})", env!("CARGO_PKG_VERSION"), crate::hip_version()))),
        ("prefix", Ok(prefix.root().display().to_string())),
        ("clang", describe_clang()),
        ("compiler", describe_compiler(&prefix)),
        ("library", describe_library(&prefix)),
        ("cache", cache().and_then(|cache| describe_cache(&cache))),
        ("devices", describe_devices()),
    ];
    for (label, row) in &rows {
        let text = row.as_ref().map_or_else(|error| format!("PROBLEM: {error:#}"), String::clone);
        writeln!(io::stdout(), "{label:10}{}", text.replace('\n', &format!("\n{:10}", "")))?;
    }
    Ok(rows.iter().all(|(_, row)| row.is_ok()))
}

fn settings() -> Result<Settings> {
    Settings::from_environment().map_err(|message| anyhow!(message))
}

pub fn runtime() -> Result<&'static Runtime> {
    settings()?;
    Runtime::get()
        .map_err(|error| anyhow!("there is no device to use ({error:?}); see ROSEHIP_DEVICES and HIP_VISIBLE_DEVICES"))
}

pub fn cache() -> Result<Cache> {
    let directory = settings()?.cache_directory.or_else(Cache::default_directory);
    Ok(Cache::new(directory.context("there is no cache, since neither ROSEHIP_CACHE_DIR nor HOME is set")?))
}

pub fn describe_cache(cache: &Cache) -> Result<String> {
    let directory = cache.directory().display();
    let usage = cache.usage().with_context(|| format!("cannot read {directory}"))?;
    let (used, limit) = (usage.bytes as f64 / MIB as f64, Cache::LIMIT_BYTES / MIB);
    let warning = if cache.is_exposed() { "\nit is not used, since another user can write to it" } else { "" };
    Ok(format!("{directory}: {} entries, {used:.1} of {limit} MiB{warning}", usage.entries))
}

fn describe_devices() -> Result<String> {
    let runtime = runtime()?;
    let devices = runtime.devices().enumerate().map(|(index, device)| {
        let properties = device.properties();
        let (units, memory) = (properties.multiprocessors, properties.memory_bytes as u64 / MIB);
        let threads = match properties.workers {
            None => String::new(),
            Some(1) => " on 1 thread".into(),
            Some(count) => format!(" on {count} threads"),
        };
        format!(
            "{index}: {}, as {}, with {units} multiprocessors{threads} and {memory} MiB",
            properties.name,
            device.architecture().name
        )
    });
    let lines: Vec<_> = devices.collect();
    let no_gpu = runtime.no_gpu_reason().map(|reason| format!("\nno NVIDIA GPU: {reason}"));
    Ok(lines.join("\n") + &no_gpu.unwrap_or_default())
}

fn describe_clang() -> Result<String> {
    let clang = find_clang()?;
    let version = version_of(&clang)?;
    ensure!(version.contains("clang version 22."), "{} is {version}, but must be clang 22", clang.display());
    Ok(format!("{} ({version})", clang.display()))
}

fn describe_compiler(prefix: &Prefix) -> Result<String> {
    let compiler = prefix.compiler();
    let version = version_of(&compiler).context("it needs the package libllvm22")?;
    Ok(format!("{} ({version})", compiler.display()))
}

fn describe_library(prefix: &Prefix) -> Result<String> {
    let library = prefix.lib().join("libamdhip64.so.7");
    ensure!(library.is_file(), "{} is missing; install rosehip again", library.display());
    Ok(library.display().to_string())
}

fn version_of(program: &Path) -> Result<String> {
    let output = Command::new(program).arg("--version").stdin(Stdio::null()).output();
    let output = output.with_context(|| format!("cannot run {}", program.display()))?;
    ensure!(
        output.status.success(),
        "{} failed: {}",
        program.display(),
        String::from_utf8_lossy(&output.stderr).trim()
    );
    Ok(String::from_utf8_lossy(&output.stdout).lines().next().unwrap_or_default().into())
}

//! `rocm_agent_enumerator` and `rocminfo`, from which build scripts learn the architecture. Every device is a "GPU".

use std::io::{self, Write};

use anyhow::Result;
use clap::Parser;

use crate::info::runtime;

/// Prints the architecture of each HIP device.
#[derive(Parser)]
struct Enumerator {
    /// Which agents to list. The host is gfx000
    #[arg(short, default_value = "GPU", value_parser = ["GPU", "CPU", "ALL"], ignore_case = true)]
    type_of_agent: String,
}

/// Describes the HIP devices in the form of ROCm's rocminfo. `rosehip info` says more.
#[derive(Parser)]
struct Rocminfo;

pub fn enumerate() -> Result<()> {
    // clap takes no long option with one dash.
    let has_features = std::env::args_os().any(|argument| argument == "-name");
    let kind = Enumerator::parse_from(std::env::args_os().filter(|argument| argument != "-name")).type_of_agent;
    let mut out = io::stdout();
    if !kind.eq_ignore_ascii_case("GPU") {
        writeln!(out, "gfx000")?;
    }
    if !kind.eq_ignore_ascii_case("CPU") {
        for device in runtime()?.devices() {
            let name = if has_features { device.target_id() } else { device.architecture().name.into() };
            writeln!(out, "{name}")?;
        }
    }
    Ok(())
}

pub fn rocminfo() -> Result<()> {
    Rocminfo::parse();
    let mut out = io::stdout();
    writeln!(out, "==========\nHSA Agents\n==========")?;
    for (index, device) in runtime()?.devices().enumerate() {
        let (architecture, properties) = (device.architecture(), device.properties());
        writeln!(out, "*******\nAgent {}\n*******", index + 1)?;
        for (label, value) in [
            ("Name:", architecture.name.into()),
            ("Uuid:", properties.uuid_text()),
            ("Marketing Name:", properties.name.clone()),
            ("Feature:", "KERNEL_DISPATCH".into()),
            ("Node:", index.to_string()),
            ("Device Type:", "GPU".into()),
            ("Max Clock Freq. (MHz):", (properties.clock_khz / 1000).to_string()),
            ("Compute Unit:", properties.multiprocessors.to_string()),
            ("Wavefront Size:", architecture.wave_size.to_string()),
        ] {
            writeln!(out, "  {label:25}{value}")?;
        }
        writeln!(out, "  ISA Info:\n    ISA 1\n      {:25}amdgcn-amd-amdhsa--{}", "Name:", device.target_id())?;
    }
    Ok(writeln!(out, "*** Done ***")?)
}

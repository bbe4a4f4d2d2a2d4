//! The CPU back end.

use anyhow::{Result, bail};
use rosehip_abi::compile::{CpuKernel, Variant};

use crate::Source;

pub fn compile(_source: &Source, kernel: &str, _variant: &Variant) -> Result<CpuKernel> {
    bail!("this compiler makes no CPU code for {kernel}")
}

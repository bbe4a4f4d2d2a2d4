//! The NVIDIA back end.

use anyhow::{Result, bail};
use rosehip_abi::image::Ptx;

use crate::Source;

pub fn compile(_source: &Source, capability: u32) -> Result<Ptx> {
    bail!("this compiler makes no code for sm_{capability}")
}

//! The files that the commands make.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::interrupt;

/// Ctrl-C does not leave it behind.
pub fn scratch_directory() -> Result<TempDir> {
    interrupt::outlive();
    tempfile::Builder::new().prefix("hipcc-").tempdir().context("cannot make a temporary directory")
}

pub fn create(path: &Path) -> Result<BufWriter<File>> {
    File::create(path).map(BufWriter::new).with_context(|| format!("cannot write {path:?}"))
}

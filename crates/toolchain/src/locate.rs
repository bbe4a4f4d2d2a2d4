//! Finding the installed files and clang.

use std::env;
use std::path::{Path, PathBuf};

use rosehip_abi::compile::COMPILER_PATH;

/// The root of an installation, which is laid out like ROCm's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prefix(PathBuf);

impl Prefix {
    pub fn new(root: impl Into<PathBuf>) -> Self {
        Self(root.into())
    }

    /// The prefix in whose `bin` or `lib` this file lies, once links are followed.
    pub fn around(file: &Path) -> Option<Self> {
        let prefix = Self::new(file.canonicalize().ok()?.parent()?.parent()?);
        prefix.0.join("libexec/rosehip").is_dir().then_some(prefix)
    }

    pub fn root(&self) -> &Path {
        &self.0
    }

    pub fn bin(&self) -> PathBuf {
        self.0.join("bin")
    }

    pub fn include(&self) -> PathBuf {
        self.0.join("include")
    }

    pub fn lib(&self) -> PathBuf {
        self.0.join("lib")
    }

    pub fn compiler(&self) -> PathBuf {
        self.0.join(COMPILER_PATH)
    }
}

#[derive(Clone, Debug)]
pub struct Toolchain {
    pub prefix: Prefix,
    pub clang: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum ClangMissing {
    #[error(
        "clang 22 is not installed. On Debian or Ubuntu, run `sudo apt install clang-22` (where apt lacks it, add the \
         repository at https://apt.llvm.org first), or set ROSEHIP_CLANG to its path"
    )]
    NotInstalled,
    #[error("ROSEHIP_CLANG is {0:?}, which is not a file; it should be the path of clang 22 (package clang-22)")]
    BadSetting(PathBuf),
}

/// Only clang 22 will do: the kernel compiler cannot read a later one's bitcode.
pub fn find_clang() -> Result<PathBuf, ClangMissing> {
    if let Some(chosen) = env::var_os("ROSEHIP_CLANG").filter(|value| !value.is_empty()).map(PathBuf::from) {
        return if chosen.is_file() { Ok(chosen) } else { Err(ClangMissing::BadSetting(chosen)) };
    }
    let search_path = env::var_os("PATH").unwrap_or_default();
    [PathBuf::from("/usr/lib/llvm-22/bin/clang")]
        .into_iter()
        .chain(env::split_paths(&search_path).map(|directory| directory.join("clang-22")))
        .find(|candidate| candidate.is_file())
        .ok_or(ClangMissing::NotInstalled)
}

impl Toolchain {
    pub fn find(prefix: Prefix) -> Result<Self, ClangMissing> {
        Ok(Self { clang: find_clang()?, prefix })
    }
}

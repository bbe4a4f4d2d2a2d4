//! How HIP source becomes an image: where the tools are, and the command lines that they take.
//!
//! `hipcc` and hiprtc share this, so both compile device code alike. Nothing here starts a process.

mod advice;
pub mod flags;
mod locate;
mod step;
mod targets;

pub use advice::advice_on;
pub use locate::{ClangMissing, Prefix, Toolchain, find_clang};
pub use step::Step;
pub use targets::{BadTarget, DEFAULT_ARCHITECTURE, Targets};

/// The release of HIP whose interface rosehip offers: major, minor and patch.
pub const HIP_VERSION: [u32; 3] = [7, 2, 53211];

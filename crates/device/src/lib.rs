//! What a back end implements, and what all back ends share: the kernel compiler, its cache, and threads for callbacks.
//!
//! A back end trusts its input and knows none of HIP's rules: the runtime checks every argument, turns the null stream
//! and blocking streams into explicit waits, and chooses error codes. A back end reports only what its caller could not
//! foresee.
//!
//! Nothing here is global, so a forked child leaves its parent's objects alone and makes its own.

mod backend;
mod cache;
mod compiler;
mod hidden_process;
mod processor;
mod threads;

pub use backend::*;
pub use cache::{Cache, CacheUsage};
pub use compiler::{CompiledKernel, Compiler};
pub use hidden_process::{Ending, Output, memory_file, run as run_hidden};
pub use threads::{HostThreads, Unpoisoned, spawn_thread};

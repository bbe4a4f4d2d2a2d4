//! What a back end implements, and what all back ends share: the kernel compiler, its cache, and threads for callbacks.
//!
//! A back end trusts its input and knows none of HIP's rules: the runtime checks every argument, turns the null stream
//! and blocking streams into explicit waits, and chooses error codes. A back end reports only what its caller could not
//! foresee.
//!
//! A forked child leaves its parent's objects alone and makes its own: see [`process`].

mod address_space;
mod backend;
mod cache;
mod compiler;
mod file_size;
mod hidden_process;
mod host_pages;
mod memory_file;
mod names;
mod own_file;
mod parallel;
pub mod process;
mod processor;
mod properties;
mod shared_mapping;
mod signal;
mod task;
mod threads;

pub use address_space::{Access, AddressSpace, Pages, Ticket};
pub use backend::*;
pub use cache::{Cache, CacheUsage};
pub use compiler::{CompiledKernel, Compiler, Wanted, unchanged_kernel};
pub use file_size::check_file_size;
pub use hidden_process::{Ending, Environment, Output, Recipe, await_input, run as run_hidden};
pub use host_pages::{is_mapped, page_bytes};
pub use memory_file::{FileRange, cannot_share, is_memory_file, memory_file, memory_file_with, sized_memory_file};
pub use names::{readable_name, short_name};
pub use own_file::{library_file, own_file};
pub use parallel::try_each_on_all_cores;
pub use processor::{PORTABLE_PROCESSORS, portable_names, seen_processor};
pub use properties::{Abilities, Properties};
pub use shared_mapping::SharedMapping;
pub use signal::pass_signal_on;
pub use task::{ForeignLoad, LentBody, LentTask, Observer, Task, TaskBody};
pub use threads::{HostThreads, Unpoisoned, spawn_thread, wait_for_loader};

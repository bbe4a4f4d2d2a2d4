//! The commands in a prefix, used from a shell. Each test starts with a copy of `support`, and `$PREFIX` set.

mod amd_refusals;
mod compatibility;
mod compiling;
mod debugger;
mod environment;
mod exports;
mod header_libraries;
mod headers;
mod hipcc;
mod installation;
mod kernel_language;
mod linking;
mod lost_launches;
mod nvidia_driver;
mod observing;
mod small_floats;
mod surroundings;
mod tools;

use rosehip_tests::Sandbox;

fn sandbox() -> Sandbox {
    Sandbox::copy_of("tests/commands/support")
}

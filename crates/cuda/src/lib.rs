//! NVIDIA GPUs of sm_75 or later, through the driver that is found at run time.
//!
//! Nothing is opened until [`gpus`] is called, and a GPU gets a context only when it is first used. That is its primary
//! context, so other CUDA code in the process shares its memory. The GPU never waits for the host: what follows a
//! callback stays on the host until the callback returns. In the child of a `fork`, every call gives an error.

mod address_space;
mod backlogs;
mod batch;
mod context;
mod driver;
mod foreign_code;
mod forgiving;
mod gpu;
mod image;
mod kernel;
mod loading;
mod marker;
mod memory;
mod module;
mod outline;
mod part;
mod properties;
mod queue;
mod status;
#[cfg_attr(test, path = "tests/system.rs")]
mod system;
#[cfg(test)]
mod tests;
mod transfer;

pub use gpu::{Gpu, gpus};

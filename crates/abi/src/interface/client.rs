//! The part of the interface on which the Rust API stands.
//!
//! A device is its index, and a stream its `hipStream_t`. Events, modules and kernels have handles that last until they
//! are given to `release`. Nothing is written to standard error: a failure carries its explanation.

use super::{Code, List, Shape, Slice, Str, Text};

#[repr(C)]
pub struct Client {
    /// Starts the runtime.
    pub devices: extern "C" fn() -> Outcome<List<DeviceDescription>>,
    pub synchronize_device: extern "C" fn(device: usize) -> Outcome<()>,
    pub release: extern "C" fn(handle: usize),

    /// No bytes give the address zero.
    pub allocate: extern "C" fn(device: usize, bytes: usize) -> Outcome<usize>,
    /// Waits for the device first.
    pub free: unsafe extern "C" fn(address: usize) -> Outcome<()>,
    pub zero: unsafe extern "C" fn(stream: usize, address: usize, bytes: usize) -> Outcome<()>,
    /// It is done with the host's ordinary memory when it returns, even if it does not wait.
    pub copy: unsafe extern "C" fn(stream: usize, to: usize, from: usize, bytes: usize, waits: bool) -> Outcome<()>,

    /// The stream is not ordered with the null stream.
    pub create_stream: extern "C" fn(device: usize) -> Outcome<usize>,
    pub destroy_stream: extern "C" fn(stream: usize) -> Outcome<()>,
    pub synchronize_stream: extern "C" fn(stream: usize) -> Outcome<()>,

    /// Makes an event. It follows all work that its stream was given before any event with a smaller handle was made.
    pub record: extern "C" fn(stream: usize, is_timed: bool) -> Outcome<usize>,
    pub wait: extern "C" fn(stream: usize, event: usize) -> Outcome<()>,
    pub is_reached: extern "C" fn(event: usize) -> Outcome<bool>,
    pub synchronize_event: extern "C" fn(event: usize) -> Outcome<()>,
    pub milliseconds_between: extern "C" fn(start: usize, end: usize) -> Outcome<f32>,

    pub load: extern "C" fn(image: Slice<u8>) -> Outcome<usize>,
    /// Those of the module's kernels.
    pub symbols: extern "C" fn(module: usize) -> Outcome<List<Text>>,
    pub wait_until_unused: extern "C" fn(module: usize) -> Outcome<()>,
    pub find_kernel: extern "C" fn(module: usize, symbol: Str) -> Outcome<KernelDescription>,
    pub launch:
        unsafe extern "C" fn(stream: usize, kernel: usize, shape: &Shape, arguments: Slice<Slice<u8>>) -> Outcome<()>,
}

#[repr(C, u8)]
#[must_use]
pub enum Outcome<T> {
    Done(T),
    Failed { code: Code, text: Text },
}

#[repr(C)]
pub struct DeviceDescription {
    pub index: usize,
    pub name: Text,
    pub architecture: Text,
    /// What to compile for. It differs if the process's own code is for a generic target.
    pub code_architecture: Text,
    pub multiprocessors: u32,
    pub max_grid: [u32; 3],
    pub memory_bytes: usize,
    pub shared_bytes_per_block: usize,
}

#[repr(C)]
pub struct KernelDescription {
    pub handle: usize,
    pub parameter_bytes: List<u64>,
    pub max_block_threads: u32,
    pub static_shared_bytes: usize,
}

//! The private interface by which rosehip's other libraries, and its Rust API, reach the one runtime in the process.
//!
//! Each shared library is a static link of its own, with its own copy of every Rust static. So whatever there must be
//! only one of lives in `libamdhip64`, which exports `rosehipGetInterface(version)`. That returns an [`Interface`], or
//! null if the version is not its own. A stream is a `hipStream_t`, and a [`Code`] a `hipError_t`.

pub mod client;
pub mod exchange;
mod values;

use std::ffi::c_void;

pub use self::values::{List, Owned, Shared, Slice, Str, Text};
use crate::task::Operand;

/// It changes with anything in this module or in [`crate::task`].
pub const VERSION: u32 = 3;
/// Under the prefix. Kernels lie in `LIBRARY/MODULE.co`.
pub const KERNELS_PATH: &str = "lib/rosehip";

pub type Code = u32;

#[repr(C)]
pub struct Interface {
    /// Runs a library's function, so that the log, the trace and the checker know it by name. The body returns its status.
    pub within_call: unsafe extern "C" fn(
        name: Str<'static>,
        body: unsafe extern "C" fn(*mut c_void) -> u32,
        data: *mut c_void,
    ) -> u32,
    /// Tells the user, once, what a status cannot.
    pub explain: extern "C" fn(message: Str),

    /// Returns the handle of an object. Two libraries that are linked from one crate share their handles this way.
    pub add_handle: unsafe extern "C" fn(kind: Str<'static>, object: Shared) -> usize,
    /// Returns null unless the handle is live and of that kind. Otherwise the caller owns one more reference.
    pub find_handle: extern "C" fn(kind: Str, handle: usize) -> *const c_void,
    pub remove_handle: extern "C" fn(kind: Str, handle: usize) -> bool,

    pub describe_stream: extern "C" fn(stream: usize, description: &mut StreamDescription) -> Code,
    /// Launches `LIBRARY/MODULE/KERNEL`. The module is loaded at its first use, so it has no say in the choice of the
    /// process's devices or architecture.
    pub launch: unsafe extern "C" fn(stream: usize, kernel: Str, shape: &Shape, arguments: Slice<Slice<u8>>) -> Code,
    pub submit: unsafe extern "C" fn(stream: usize, task: &Task) -> Code,
    /// Where a task on the host finds the byte that the program knows by this address.
    pub reach: extern "C" fn(address: usize) -> usize,
    /// Device memory for the stream's next operations. In a capture, the graph keeps it.
    pub take_scratch: extern "C" fn(stream: usize, bytes: usize, address: &mut usize) -> Code,
    pub return_scratch: extern "C" fn(stream: usize, address: usize) -> Code,

    /// The `gcnArchName` that the devices have, or would have. Asking does not start them.
    pub architecture: extern "C" fn() -> Text,
    pub client: &'static client::Client,

    /// Takes over the exchange's reference to its state, whether or not it succeeds.
    pub submit_exchange: unsafe extern "C" fn(stream: usize, exchange: &exchange::Exchange) -> Code,
    /// Names the library's present call, for [`Operand::caller`].
    pub note_caller: extern "C" fn() -> u32,
    /// Calls `load` at a moment when NVIDIA's libraries can load code on the stream's device, or returns false if a
    /// running kernel prevents that. In a rehearsal it is given a `CUstream` that runs nothing, and otherwise zero.
    pub load_foreign_code: unsafe extern "C" fn(
        stream: usize,
        rehearses: bool,
        load: unsafe extern "C" fn(state: *mut c_void, stream: usize),
        state: *mut c_void,
    ) -> bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct StreamDescription {
    pub device: u32,
    pub multiprocessors: u32,
    /// The threads that run a CPU device's work. A GPU has none.
    pub workers: u32,
    /// The user has asked for the libraries' own kernels, in place of native code.
    pub is_portable: bool,
    pub captures: bool,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub dynamic_shared_bytes: u32,
}

/// Native code that takes its turn in a stream. A graph may run it many times.
#[repr(C)]
pub struct Task<'a> {
    pub name: Str<'static>,
    pub operands: Slice<'a, Operand>,
    /// It is only lent, so that a task which can run at once needs no allocation.
    pub state: *mut c_void,
    /// Moves the state to the heap, for a task that must outlive the call. It is called at most once.
    pub keep: unsafe extern "C" fn(state: *mut c_void) -> Shared,
    pub body: Body,
}

/// Each function is given the task's state, and returns false if it fails.
#[repr(C, u8)]
#[derive(Clone, Copy)]
pub enum Body {
    /// At least one unit, which any threads may run in any order.
    Host { units: u64, run: unsafe extern "C" fn(state: *const c_void, first: u64, end: u64) -> bool },
    /// Gives work to a `CUstream`, whose context is current.
    Cuda { issue: unsafe extern "C" fn(state: *const c_void, stream: usize) -> bool },
}

//! The contract between generated code and the runtime.

use std::ffi::{c_char, c_void};

/// Runs `block_count` blocks, one after another, from `first_block` (counted x first) on the calling thread.
///
/// `shared` has the kernel's static shared bytes and then the launch's dynamic ones; `frames` has
/// [`crate::compile::CpuKernel::frame_bytes`]. Both are aligned to [`SCRATCH_ALIGNMENT`], need no initial contents and
/// belong to this call until it returns.
pub type Entry =
    unsafe extern "C" fn(launch: *const Launch, shared: *mut u8, frames: *mut u8, first_block: u64, block_count: u32);

pub const SCRATCH_ALIGNMENT: usize = 4096;

/// Stays unchanged while any block of the launch runs.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Launch {
    /// Laid out as [`crate::image::Kernel::parameters`] says. Needs no alignment.
    pub arguments: *const u8,
    /// This device's copy of the [`crate::image::DataSegment`].
    pub data: *mut u8,
    pub services: *const Services,
    /// Null unless the launch is cooperative.
    pub grid_state: *mut GridState,
    /// Null unless the code is checked. It belongs to this call of the entry.
    pub exchange: *mut crate::check::Exchange,
    /// Code that may pause keeps here how many blocks of this call have not started. While it pauses, the runtime may
    /// take those away by writing zero.
    pub unstarted_blocks: *mut u32,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub dynamic_shared_bytes: u32,
    /// How many the device says that it has.
    pub multiprocessors: u32,
    /// A launch that walks more memory than this may write its results past the caches.
    pub cache_bytes: u64,
}

/// What a CPU kernel asks of the runtime. It is called on the block's stack, once for each active thread.
#[repr(C)]
pub struct Services {
    /// Every wave of this block is waiting, and some are polling: let other blocks and streams run.
    pub pause: unsafe extern "C" fn(),
    /// Monotonic nanoseconds.
    pub clock: unsafe extern "C" fn() -> u64,
    /// Ends the launch with an error.
    pub trap: unsafe extern "C" fn() -> !,
    /// Prints the message, which the device library has formatted, then ends the launch with an assertion error.
    pub assert_fail: unsafe extern "C" fn(format: *const c_char, values: *const u8, value_bytes: u32) -> !,
    /// `values` holds the promoted arguments, each at its natural alignment. Returns what C's `printf` would.
    pub printf: unsafe extern "C" fn(format: *const c_char, values: *const u8, value_bytes: u32) -> i32,
    /// As `printf`, to standard error.
    pub print_error: unsafe extern "C" fn(format: *const c_char, values: *const u8, value_bytes: u32) -> i32,
    pub malloc: unsafe extern "C" fn(bytes: u64) -> *mut c_void,
    pub free: unsafe extern "C" fn(memory: *mut c_void),
    /// Runs `wave(block, index)` for each index on a stack of its own, until all have returned. It is for kernels that
    /// wait inside a function that cannot be inlined. A wave that has returned counts as arrived at every barrier.
    pub run_waves: unsafe extern "C" fn(wave: unsafe extern "C" fn(*mut c_void, u32), block: *mut c_void, count: u32),
    /// Called once by a wave under `run_waves`.
    pub suspend_wave: unsafe extern "C" fn(reason: Suspension),
}

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suspension {
    /// Go on when every wave of the block is at a barrier.
    Barrier = 0,
    /// Go on when others have had a turn.
    Poll = 1,
}

/// The memory of one cooperative launch on one device, of either kind. The device library builds grid-wide barriers on
/// it, from atomics and polling.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct GridState {
    pub barrier: Barrier,
    /// The address of a [`Barrier`] that every grid of a multi-device launch can reach, else zero.
    pub multi_grid_barrier: u64,
    pub grid_rank: u32,
    pub grid_count: u32,
    /// The threads in grids of lower rank.
    pub threads_before: u64,
    /// The threads in all grids.
    pub thread_count: u64,
}

/// `arrived` is zero before a launch, and again after it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Barrier {
    pub arrived: u32,
    pub generation: u32,
}

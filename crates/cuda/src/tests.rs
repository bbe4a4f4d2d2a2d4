//! Our side of the driver's calls, over a stand-in that does each fill at once, under many thread interleavings. A lost
//! wake-up shows as a deadlock. Real GPUs run the HIP test programs.

mod memory;
mod queues;

use std::cell::Cell;
use std::ffi::{c_int, c_uint};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

use rosehip_device::{Address, Command, Queue};

use crate::context::Context;
use crate::driver::{Driver, Handle};
use crate::queue::GpuQueue;
use crate::status::Status;

const FREE_BYTES: usize = 800;
const TOTAL_BYTES: usize = 1000;
/// The only page that the stand-in's host cannot write.
const READ_ONLY_PAGE: Address = 0x1000;

// All of a model's threads run on one real thread.
std::thread_local!(static IS_CAPTURING: Cell<bool> = const { Cell::new(false) });

/// `ROSEHIP_TEST_SCHEDULES` asks for more interleavings.
fn check(scenario: fn(&Arc<Context>)) {
    let schedules = std::env::var("ROSEHIP_TEST_SCHEDULES").map_or(300, |text| text.parse().unwrap());
    let driver: &Driver = Box::leak(Box::new(driver()));
    shuttle::check_random(move || scenario(&Context::new(driver, 0).unwrap()), schedules);
}

fn queue(context: &Arc<Context>) -> GpuQueue {
    GpuQueue::new(context, 0).unwrap()
}

fn submit(queue: &GpuQueue, command: Command<'_>) {
    // SAFETY: the tests leak the memory that they name.
    unsafe { queue.submit(command) }.unwrap();
}

fn driver() -> Driver {
    macro_rules! succeed {
        ($($parameter:ty),*) => {{
            extern "C" fn succeed($(_: $parameter),*) -> Status { Status::SUCCESS }
            succeed
        }};
    }
    Driver {
        retain_context: succeed!(*mut Handle, c_int),
        current_context,
        priority_range: succeed!(*mut c_int, *mut c_int),
        create_stream: succeed!(*mut Handle, c_uint, c_int),
        query_stream: succeed!(Handle),
        synchronize_stream: succeed!(Handle),
        wait_for_event: succeed!(Handle, Handle, c_uint),
        create_event: succeed!(*mut Handle, c_uint),
        record_event: succeed!(Handle, Handle),
        query_event: succeed!(Handle),
        synchronize_event: succeed!(Handle),
        allocate_managed: succeed!(*mut Address, usize, c_uint),
        mapped_address: succeed!(*mut Address, Address, c_uint),
        set_capture_dependencies: succeed!(Handle, *const Handle, usize, c_uint),
        instantiate_graph: succeed!(*mut Handle, Handle, u64),
        fill_8,
        fill_2d_8,
        memory_info,
        register,
        begin_capture,
        end_capture,
        synchronize_context,
        ..Driver::failing()
    }
}

/// It comes before every other call, so another thread may run there.
extern "C" fn current_context(_: *mut Handle) -> Status {
    if !std::thread::panicking() {
        shuttle::thread::yield_now();
    }
    Status::SUCCESS
}

unsafe extern "C" fn fill_2d_8(to: Address, pitch: usize, byte: u8, width: usize, rows: usize, _: Handle) -> Status {
    for offset in (0..rows).flat_map(|row| row * pitch..row * pitch + width) {
        // SAFETY: the tests fill only their own atomics.
        unsafe { AtomicU8::from_ptr((to + offset) as *mut u8) }.store(byte, SeqCst);
    }
    Status::SUCCESS
}

unsafe extern "C" fn fill_8(to: Address, byte: u8, count: usize, stream: Handle) -> Status {
    // SAFETY: as above.
    unsafe { fill_2d_8(to, count, byte, count, 1, stream) }
}

unsafe extern "C" fn memory_info(free: *mut usize, total: *mut usize) -> Status {
    // SAFETY: the caller passes valid pointers.
    unsafe { (*free, *total) = (FREE_BYTES, TOTAL_BYTES) };
    Status::SUCCESS
}

extern "C" fn register(host: Address, _bytes: usize, flags: c_uint) -> Status {
    const READ_ONLY: c_uint = 8;
    if (host == READ_ONLY_PAGE) == (flags & READ_ONLY != 0) { Status::SUCCESS } else { Status::INVALID_VALUE }
}

extern "C" fn begin_capture(_: Handle, _mode: c_uint) -> Status {
    IS_CAPTURING.set(true);
    Status::SUCCESS
}

extern "C" fn end_capture(_: Handle, _graph: *mut Handle) -> Status {
    IS_CAPTURING.set(false);
    Status::SUCCESS
}

extern "C" fn synchronize_context() -> Status {
    const CAPTURE_UNSUPPORTED: Status = Status(900);
    if IS_CAPTURING.get() { CAPTURE_UNSUPPORTED } else { Status::SUCCESS }
}

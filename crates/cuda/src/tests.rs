//! Our side of the queues, over a stand-in driver that does each fill at once. Real GPUs run the HIP test programs.

use std::ffi::{c_int, c_uint};
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use rosehip_device::{Address, Command, Error, Marker, MemoryKind, Pattern, Queue, Result, Rows};

use crate::context::Context;
use crate::driver::{Driver, Handle};
use crate::memory::Allocation;
use crate::queue::GpuQueue;
use crate::status::Status;

const FREE_BYTES: usize = 800;
const TOTAL_BYTES: usize = 1000;

fn context() -> Arc<Context> {
    macro_rules! succeed {
        ($($parameter:ty),*) => {{
            extern "C" fn succeed($(_: $parameter),*) -> Status { Status::SUCCESS }
            succeed
        }};
    }
    unsafe extern "C" fn fill_2d_8(
        to: Address,
        pitch: usize,
        byte: u8,
        width: usize,
        rows: usize,
        _: Handle,
    ) -> Status {
        for offset in (0..rows).flat_map(|row| row * pitch..row * pitch + width) {
            // SAFETY: the tests fill only their own atomics.
            unsafe { AtomicU8::from_ptr((to + offset) as *mut u8) }.store(byte, Ordering::SeqCst);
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

    let driver = Driver {
        retain_context: succeed!(*mut Handle, c_int),
        current_context: succeed!(*mut Handle),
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
        fill_8,
        fill_2d_8,
        memory_info,
        ..Driver::failing()
    };
    Context::start(Box::leak(Box::new(driver)), 0).unwrap()
}

fn queue(context: &Arc<Context>) -> GpuQueue {
    GpuQueue::new(context, 0).unwrap()
}

fn submit(queue: &GpuQueue, command: Command<'_>) {
    // SAFETY: every test's memory is static.
    unsafe { queue.submit(command) }.unwrap();
}

fn store(cell: &'static AtomicU8, value: u8) -> Command<'static> {
    let to = Rows { address: cell.as_ptr() as Address, pitch: 1 };
    Command::Fill { to, pattern: Pattern::U8(value), row_bytes: 1, rows: 1 }
}

/// Holds the queue in a callback until the result is dropped.
fn block(queue: &GpuQueue) -> mpsc::Sender<()> {
    let (release, released) = mpsc::channel();
    submit(queue, Command::Call(Box::new(move || assert!(released.recv().is_err()))));
    release
}

#[test]
fn a_callback_holds_back_its_own_queue_and_those_that_wait_for_it() {
    static CELLS: [AtomicU8; 3] = [const { AtomicU8::new(0) }; 3];
    let values = || CELLS.each_ref().map(|cell| cell.load(Ordering::SeqCst));
    let context = context();
    let queues = [(); 3].map(|()| queue(&context));
    let release = block(&queues[0]);
    let marker = queues[0].mark(false).unwrap();
    submit(&queues[1], Command::Wait(marker.clone()));
    queues.iter().zip(&CELLS).for_each(|(queue, cell)| submit(queue, store(cell, 1)));

    queues[2].synchronize().unwrap();
    assert_eq!((values(), marker.is_reached(), queues[1].is_idle()), ([0, 0, 1], Ok(false), Ok(false)));
    drop(release);
    queues.iter().for_each(|queue| queue.synchronize().unwrap());
    assert_eq!((values(), marker.is_reached()), ([1, 1, 1], Ok(true)));
}

#[test]
fn callbacks_and_commands_keep_their_order_and_leave_the_queue_idle() {
    static CELL: AtomicU8 = AtomicU8::new(0);
    let queue = queue(&context());
    let (saw, seen) = mpsc::channel();
    for value in 0..=255 {
        let saw = saw.clone();
        submit(&queue, store(&CELL, value));
        submit(&queue, Command::Call(Box::new(move || saw.send(CELL.load(Ordering::SeqCst)).unwrap())));
        if value % 5 == 0 {
            queue.synchronize().unwrap();
            assert_eq!(queue.is_idle(), Ok(true));
        }
    }
    assert!(seen.try_iter().eq(0..=255));
}

#[test]
fn another_back_end_s_marker_holds_work_back() {
    struct Foreign(OnceLock<()>);
    impl Marker for Foreign {
        fn is_reached(&self) -> Result<bool> {
            Ok(self.0.get().is_some())
        }
        fn wait(&self) -> Result<()> {
            self.0.wait();
            Ok(())
        }
        fn time(&self) -> Result<Duration> {
            Ok(Duration::ZERO)
        }
    }

    static CELL: AtomicU8 = AtomicU8::new(0);
    let (queue, marker) = (queue(&context()), Arc::new(Foreign(OnceLock::new())));
    submit(&queue, Command::Wait(marker.clone()));
    submit(&queue, store(&CELL, 1));
    assert_eq!((queue.is_idle(), CELL.load(Ordering::SeqCst)), (Ok(false), 0));
    marker.0.set(()).unwrap();
    queue.synchronize().unwrap();
    assert_eq!(CELL.load(Ordering::SeqCst), 1);
}

#[test]
fn a_command_that_fails_in_the_backlog_is_reported() {
    let queue = queue(&context());
    let release = block(&queue);
    let rows = Rows { address: 0, pitch: 1 };
    submit(&queue, Command::Copy { to: rows, from: rows, row_bytes: 1, rows: 1 });
    let marker = queue.mark(false).unwrap();
    drop(release);
    assert!(marker.wait().is_err() && queue.synchronize().is_err());
    assert_eq!(queue.synchronize(), Ok(()));
}

#[test]
fn an_unaligned_pattern_is_filled_by_columns() {
    #[repr(align(4))]
    struct Aligned([AtomicU8; 10]);
    static BYTES: Aligned = Aligned([const { AtomicU8::new(0) }; 10]);
    let to = Rows { address: BYTES.0.as_ptr() as Address + 1, pitch: 8 };
    submit(&queue(&context()), Command::Fill { to, pattern: Pattern::U32(0x0403_0201), row_bytes: 8, rows: 1 });
    assert_eq!(BYTES.0.each_ref().map(|byte| byte.load(Ordering::SeqCst)), [0, 1, 2, 3, 4, 1, 2, 3, 4, 0]);
}

#[test]
fn managed_memory_never_outgrows_the_card() {
    let context = context();
    let allocate = |bytes| Allocation::new(&context, MemoryKind::Managed, bytes);
    assert_eq!(allocate(FREE_BYTES + 1).err(), Some(Error::OutOfMemory));
    let untouched = allocate(FREE_BYTES).unwrap();
    assert_eq!(allocate(TOTAL_BYTES - FREE_BYTES + 1).err(), Some(Error::OutOfMemory));
    drop(untouched);
    assert!(allocate(FREE_BYTES).is_ok());
}

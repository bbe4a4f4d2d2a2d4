//! The devices as the runtime uses them, with Rust closures as kernels.

mod faults;
mod order;
mod waiting;

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, mpsc};

use rosehip_abi::architecture::Architecture;
use rosehip_abi::compile::Pauses;
use rosehip_abi::kernel::{Launch, Services};
use rosehip_device::{Command, Compiler, Device, LaunchShape, Queue};

use crate::block::{CpuCode, catch_faults};

const WORKER_COUNTS: [usize; 4] = [1, 2, 8, 16];

fn devices(count: usize, threads: usize) -> Vec<Arc<dyn Device>> {
    let config = crate::Config { count, threads: NonZeroUsize::new(threads), ..crate::Config::default() };
    crate::devices(config, Arc::new(Compiler::new("absent".into(), None))).unwrap()
}

fn queues<const N: usize>(threads: usize, priorities: [i32; N]) -> [Arc<dyn Queue>; N] {
    let device = devices(1, threads).remove(0);
    priorities.map(|priority| device.create_queue(priority).unwrap())
}

/// Leaked, so that closures can copy it.
fn counter() -> &'static AtomicU64 {
    Box::leak(Box::default())
}

struct Block<'a> {
    index: u64,
    shared: *mut u8,
    services: &'a Services,
}

impl Block<'_> {
    fn wait_until(&self, counter: &AtomicU64, value: u64) {
        while counter.load(SeqCst) < value {
            // SAFETY: this runs as a kernel.
            unsafe { (self.services.pause)() };
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Pausing,
    RarelyPausing,
    Cooperative,
}

fn launch<F: Fn(Block) + Send + Sync + 'static>(queue: &Arc<dyn Queue>, kind: Kind, blocks: u32, body: F) {
    unsafe extern "C" fn entry<F: Fn(Block)>(
        launch: *const Launch,
        shared: *mut u8,
        _: *mut u8,
        first: u64,
        count: u32,
    ) {
        // SAFETY: the code's data is the closure.
        let (body, services) = unsafe { (&*(*launch).data.cast::<F>(), &*(*launch).services) };
        // SAFETY: the count belongs to this call, and the runtime writes it only while a block pauses.
        let unstarted = unsafe { &*(*launch).unstarted_blocks.cast::<Cell<u32>>() };
        unstarted.set(count);
        for index in (first..).take_while(|_| unstarted.get() > 0) {
            unstarted.set(unstarted.get() - 1);
            body(Block { index, shared, services });
        }
    }
    catch_faults();
    let body = Box::new(body);
    let code = Arc::new(CpuCode {
        name: "sample".into(),
        entry: entry::<F>,
        data: &raw const *body as usize,
        architecture: Architecture::DEFAULT,
        multiprocessors: 1,
        wave_size: 32,
        static_shared_bytes: 8,
        frame_bytes: 0,
        stack_bytes: 0,
        pauses: match kind {
            Kind::Plain => Pauses::Never,
            Kind::RarelyPausing => Pauses::Rarely,
            Kind::Pausing | Kind::Cooperative => Pauses::Often,
        },
        team_blocks: 3,
        flushes_denormals: false,
        checked: None,
        promotion: None,
        _owners: body,
    });
    let shape = LaunchShape { grid: [blocks, 1, 1], block: [256, 1, 1], dynamic_shared_bytes: 0 };
    submit(
        queue,
        Command::Launch { code, shape, arguments: &[], grid_state: (kind == Kind::Cooperative).then_some(8) },
    );
}

fn submit(queue: &Arc<dyn Queue>, command: Command) {
    // SAFETY: the tests keep their memory until they have waited.
    unsafe { queue.submit(command) }.unwrap();
}

fn call(queue: &Arc<dyn Queue>, body: impl FnOnce() + Send + 'static) {
    submit(queue, Command::Call(Box::new(body)));
}

/// Stalls the queue until the result is dropped.
fn hold(queue: &Arc<dyn Queue>) -> mpsc::Sender<()> {
    let (release, released) = mpsc::channel();
    call(queue, move || _ = released.recv());
    release
}

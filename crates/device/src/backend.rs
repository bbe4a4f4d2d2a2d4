//! The traits, and the values that cross them.

use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use rosehip_abi::image::Program;

use crate::{ForeignLoad, LentTask, Properties, Task};

/// An address in the one address space that the host and all devices share.
pub type Address = usize;
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The text is for the user, and names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("out of memory")]
    OutOfMemory,
    /// The machine has no such device.
    #[error("{0}")]
    Absent(String),
    /// This device cannot run this program or kernel.
    #[error("{0}")]
    NoCode(String),
    /// The kernel needs more registers, stack or shared memory than this launch can have.
    #[error("{0}")]
    OutOfResources(String),
    #[error("{0}")]
    Unsupported(String),
    /// A kernel touched a bad address or overflowed its stack.
    #[error("{0}")]
    IllegalAddress(String),
    #[error("{0}")]
    Trap(String),
    #[error("{0}")]
    Assertion(String),
    /// A display's watchdog ended a kernel.
    #[error("{0}")]
    TimedOut(String),
    /// The device's memory has an error that it cannot correct.
    #[error("{0}")]
    DamagedMemory(String),
    /// The driver or the operating system failed.
    #[error("{0}")]
    System(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryKind {
    Device,
    /// Host memory that devices reach at the same address.
    Pinned,
    Managed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// For each GPU thread.
    StackBytes,
    HeapBytes,
    PrintfBytes,
}

/// `false` takes the advice back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    ReadMostly(bool),
    PreferredBy(User, bool),
    AccessedBy(User, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum User {
    Host,
    ThisDevice,
}

/// From -1, the most urgent, to 2. All four levels are really ranked.
pub type Priority = i32;

pub trait Device: Any + Send + Sync {
    fn properties(&self) -> &Properties;
    fn free_memory_bytes(&self) -> Result<usize>;
    fn set_limit(&self, limit: Limit, bytes: usize) -> Result<()>;
    /// At least one byte, aligned to 256.
    fn allocate(&self, kind: MemoryKind, bytes: usize) -> Result<Box<dyn Memory>>;
    /// Makes the host's memory reachable by kernels until the result is dropped.
    ///
    /// # Safety
    /// The range stays mapped until then.
    unsafe fn register(&self, host: Address, bytes: usize) -> Result<Box<dyn Memory>>;
    /// Gives the program its own variables on this device, with their initial values.
    fn load(&self, program: &Arc<Program>, loading: Loading) -> Result<Arc<dyn Module>>;
    /// Lets one of NVIDIA's libraries load code. Returns false, and calls nothing, if a running kernel would make it hang.
    fn load_foreign_code(&self, _load: ForeignLoad<'_>) -> Result<bool> {
        Ok(false)
    }
    fn create_queue(&self, priority: Priority) -> Result<Arc<dyn Queue>>;
    /// Whether this device's kernels can use the memory of another.
    fn can_access(&self, peer: &dyn Device) -> bool {
        self.properties().shares_host_memory && peer.properties().shares_host_memory
    }
    /// Turns a chain of steps that will be run many times into one command, if that is faster than submitting each.
    fn batch(&self, _steps: &[Step<'_>]) -> Result<Option<Arc<dyn Batch>>> {
        Ok(None)
    }
    /// Says how a range of managed memory will be used. It matters only where pages move.
    fn advise(&self, _address: Address, _bytes: usize, _advice: Advice) -> Result<()> {
        Ok(())
    }
    fn address_space(&self) -> Option<&dyn crate::AddressSpace> {
        None
    }
    /// Forgets a kernel's fault, where the device can. Every queue is idle.
    fn reset(&self) -> Result<()>;
}

/// Released when dropped; the runtime first waits for the work that may use it.
pub trait Memory: Send + Sync {
    /// Where kernels find it.
    fn address(&self) -> Address;
}

/// When a GPU should load a program's kernels. The CPU compiles each as it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loading {
    Whole,
    AsNeeded,
}

pub trait Module: Send + Sync {
    /// By its index in [`Program::kernels`]. The kernel keeps the module alive.
    fn kernel(self: Arc<Self>, index: usize) -> Result<Arc<dyn Kernel>>;
    /// By its index in [`Program::variables`].
    fn variable(&self, index: usize) -> Result<Address>;
}

pub trait Kernel: Any + Send + Sync {
    /// Makes code ready for a launch of this shape. It may run the compiler, so no lock is held around it.
    fn prepare(self: Arc<Self>, shape: &LaunchShape) -> Result<Arc<dyn Code>>;
    /// As [`Kernel::prepare`], but it may return once it knows that the kernel can run, while the compiler goes on. Such
    /// code serves only [`Queue::submit`], and the queue waits for it.
    fn prepare_soon(self: Arc<Self>, shape: &LaunchShape) -> Result<Arc<dyn Code>> {
        self.prepare(shape)
    }
    /// Starts what [`Kernel::prepare`] will need, so that several kernels can compile at the same time.
    fn anticipate(self: Arc<Self>, _shape: &LaunchShape) {}
    /// How many blocks can run together on one multiprocessor.
    fn occupancy(&self, block_threads: u32, dynamic_shared_bytes: usize) -> Result<u32>;
    fn resources(&self) -> Result<Resources>;
}

/// A kernel that is ready to launch. Only its own back end looks inside.
pub trait Code: Any + Send + Sync {
    /// The kernel's symbol.
    fn name(&self) -> &str;
}

#[derive(Clone, Copy, Debug)]
pub struct Resources {
    pub registers: u32,
    pub private_bytes: usize,
    pub max_block_threads: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaunchShape {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub dynamic_shared_bytes: u32,
}

/// Runs commands in order, concurrently with other queues. Dropping it does not wait, and its work still finishes.
///
/// After a kernel faults, the device's later kernels are skipped and waiting on it reports the fault.
pub trait Queue: Any + Send + Sync {
    /// Never waits for earlier work, unless the queue is full.
    ///
    /// # Safety
    /// The memory that the command names stays valid until the command has finished.
    unsafe fn submit(&self, command: Command<'_>) -> Result<()>;
    /// Does what [`Command::Task`] would, if that needs nothing of the task after this call. Says whether it did.
    ///
    /// # Safety
    /// As for [`Queue::submit`].
    unsafe fn run_at_once(&self, _task: LentTask<'_>) -> Result<bool> {
        Ok(false)
    }
    /// The point after everything submitted so far. On an idle queue it is reached at once.
    fn mark(&self, timed: bool) -> Result<Arc<dyn Marker>>;
    fn is_idle(&self) -> Result<bool>;
    /// Waits for everything submitted so far.
    fn synchronize(&self) -> Result<()>;
}

pub enum Command<'a> {
    Launch {
        code: Arc<dyn Code>,
        shape: LaunchShape,
        /// Copied before `submit` returns.
        arguments: &'a [u8],
        /// Set for a cooperative launch, whose blocks must all run together: a [`rosehip_abi::kernel::GridState`].
        grid_state: Option<Address>,
    },
    /// Between any two kinds of memory. With the host's ordinary memory on one side, or any of its memory on both, it may
    /// wait for earlier work.
    Copy {
        to: Rows,
        from: Rows,
        row_bytes: usize,
        rows: usize,
    },
    Fill {
        to: Rows,
        pattern: Pattern,
        row_bytes: usize,
        rows: usize,
    },
    /// A library's native code. Unless it is an exchange, it is skipped after a fault, as a kernel is.
    Task(Arc<Task>),
    /// Moves managed memory to this device or to the host.
    Prefetch {
        address: Address,
        bytes: usize,
        to_host: bool,
    },
    /// Holds later commands back until the marker, of any queue on any device, is reached.
    Wait(Arc<dyn Marker>),
    /// Runs on a thread of the runtime, never within `submit`. It may block without holding up other queues.
    Call(Box<dyn FnOnce() + Send>),
}

/// A launch that is not cooperative, a fill, or a copy that involves no ordinary host memory.
pub struct Step<'a> {
    pub command: Command<'a>,
    /// The indices of the earlier steps that it must follow. Running the steps in order is always right.
    pub after: &'a [usize],
}

/// It may be dropped while it runs.
pub trait Batch: Send + Sync {
    /// Queues all the steps as one command, on a queue of the device that made the batch.
    ///
    /// # Safety
    /// As for [`Queue::submit`].
    unsafe fn submit(&self, queue: &dyn Queue) -> Result<()>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows {
    pub address: Address,
    /// The bytes from the start of one row to the next.
    pub pitch: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    U8(u8),
    U16(u16),
    U32(u32),
}

impl Pattern {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8(_) => 1,
            Self::U16(_) => 2,
            Self::U32(_) => 4,
        }
    }

    /// Repeated to four bytes.
    pub fn word(self) -> u32 {
        match self {
            Self::U8(value) => u32::from(value) * 0x0101_0101,
            Self::U16(value) => u32::from(value) * 0x0001_0001,
            Self::U32(value) => value,
        }
    }
}

/// A point in a queue. It outlives the queue.
pub trait Marker: Any + Send + Sync {
    fn is_reached(&self) -> Result<bool>;
    fn wait(&self) -> Result<()>;
    /// When it was reached, on a clock of its device. It is timed, and has been reached.
    fn time(&self) -> Result<Duration>;
}

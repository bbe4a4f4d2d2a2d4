//! The device and its queues, as the runtime sees them.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rosehip_abi::architecture::Architecture;
use rosehip_abi::compile::Tier;
use rosehip_abi::image::Program;
use rosehip_check::kernel as checker;
use rosehip_device::{
    Abilities, Address, AddressSpace, Batch, Code, Command, Compiler, Device, Error, LaunchShape, LentTask, Limit,
    Loading, Marker, Memory, MemoryKind, Module, Priority, Properties, Queue, Result, Step, Task,
};

use crate::batch::CpuBatch;
use crate::block::{Arguments, CpuCode, Launch, Runner, is_brief};
use crate::kernel::{Compilation, Compilations, Promoter};
use crate::library::Loader;
use crate::machine::Machine;
use crate::memory::{Budget, CpuAddressSpace, Heap, Registered, page_bytes};
use crate::module::CpuModule;
use crate::recent::Recent;
use crate::schedule::{self, Health, Scheduler};
use crate::transfer::Source;
use crate::work::Work;
use crate::{Config, checked, forks};

const DEFAULT_STACK_BYTES: usize = 1024;
const MAX_STACK_BYTES: usize = 1 << 20;

const DEVICE_ALIGNMENT: usize = 256;
const MAX_SPARE_BYTES: usize = 1 << 30;
/// Generous guesses at the caches. What the system reports is the whole host's, even in a small virtual machine.
const LEAST_CACHE_BYTES: u64 = 32 << 20;
const CACHE_BYTES_PER_THREAD: u64 = 4 << 20;
/// The clocks count nanoseconds.
const CLOCK_KHZ: u32 = 1_000_000;
/// Nothing tells an unprivileged process these. They describe two channels of DDR4-3200.
const MEMORY_CLOCK_KHZ: u32 = 1_600_000;
const MEMORY_BUS_BITS: u32 = 128;
/// As AMD's GPUs state it.
const REGISTERS: u32 = 65536;

const ABILITIES: Abilities = Abilities {
    has_managed_memory: true,
    has_concurrent_managed_access: true,
    can_map_host_memory: true,
    can_register_host_memory: true,
    can_register_read_only: true,
    can_use_host_pointer_when_registered: true,
    has_virtual_memory: true,
    has_cooperative_launch: true,
    has_concurrent_kernels: true,
    has_preemption: true,
    has_error_correction: false,
    is_integrated: false,
    has_kernel_timeout: false,
    compute_mode: 0,
    copy_engines: 2,
    double_slowdown: 2,
};

/// What all CPU devices share.
pub struct Common {
    pub compiler: Arc<Compiler>,
    pub also_compile_for: Vec<String>,
    pub instruction_set: Option<&'static str>,
    pub tier: Tier,
    /// Whose limits the devices have.
    pub architecture: &'static Architecture,
    pub multiprocessors: u32,
    pub loader: Arc<Loader>,
    pub compilations: Compilations,
    pub promoter: Arc<Promoter>,
    scheduler: Arc<Scheduler>,
    pub device_heap: Arc<Heap>,
    /// Programs count on the host's allocations starting on a page.
    host_heap: Arc<Heap>,
    host_budget: Arc<Budget>,
    cache_bytes: u64,
}

/// What a device shares with its modules and queues.
pub struct Context {
    pub common: Arc<Common>,
    health: Arc<Health>,
    thread_stack_bytes: AtomicUsize,
}

impl Context {
    pub fn thread_stack_bytes(&self) -> u32 {
        self.thread_stack_bytes.load(Relaxed) as u32
    }

    #[inline]
    pub fn launch(
        &self,
        code: Arc<dyn Code>,
        shape: LaunchShape,
        arguments: &[u8],
        grid_state: Option<Address>,
    ) -> Result<Launch> {
        let code: Arc<dyn Any + Send + Sync> = code;
        let code: Arc<CpuCode> = code.downcast().map_err(|_| foreign_kernel())?;
        let code = code.optimised().cloned().unwrap_or(code);
        Ok(Launch {
            checked: code.checked.clone().map(|kernel| Box::new(checker::Launch::new(kernel, shape, arguments))),
            code,
            shape,
            arguments: arguments.into(),
            grid_state,
            thread_stack_bytes: self.thread_stack_bytes(),
            cache_bytes: self.common.cache_bytes,
        })
    }
}

struct CpuDevice {
    context: Arc<Context>,
    properties: Properties,
    memory: CpuAddressSpace,
}

pub fn create(config: Config, compiler: Arc<Compiler>) -> Vec<Arc<dyn Device>> {
    forks::watch();
    let machine = Machine::detect();
    let threads = config.threads.map_or(machine.cores, usize::from);
    let spare_bytes = MAX_SPARE_BYTES.min(machine.memory_bytes / 16);
    let common = Arc::new(Common {
        compiler,
        also_compile_for: config.also_compile_for,
        // A cap above what the processor has caps nothing.
        instruction_set: config.instruction_set.filter(|cap| rosehip_device::portable_names().contains(cap)),
        tier: config.tier,
        architecture: config.architecture,
        multiprocessors: multiprocessors(config.architecture, threads),
        loader: Arc::default(),
        compilations: Compilations::new(machine.cores),
        promoter: Promoter::new(machine.cores),
        cache_bytes: LEAST_CACHE_BYTES.max(CACHE_BYTES_PER_THREAD * threads as u64),
        scheduler: Scheduler::new(threads, machine.cores),
        device_heap: Heap::new(DEVICE_ALIGNMENT, spare_bytes),
        host_heap: Heap::new(page_bytes(), spare_bytes),
        host_budget: Budget::new(machine.memory_bytes),
    });
    let device = |index| -> Arc<dyn Device> {
        let properties = properties(&machine, config.architecture, threads, index, config.count);
        let context =
            Context { common: common.clone(), health: Arc::default(), thread_stack_bytes: DEFAULT_STACK_BYTES.into() };
        let memory = CpuAddressSpace { common: common.clone(), budget: Budget::new(properties.memory_bytes) };
        Arc::new(CpuDevice { context: Arc::new(context), memory, properties })
    };
    (0..config.count).map(device).collect()
}

/// Programs size their grids by this, and count on a number such as a GPU has. It is a multiple of the workers, so that
/// a grid of one block for each keeps them all equally busy.
fn multiprocessors(architecture: &Architecture, threads: usize) -> u32 {
    architecture.multiprocessors.next_multiple_of(threads as u32)
}

fn properties(
    machine: &Machine,
    architecture: &Architecture,
    threads: usize,
    index: usize,
    count: usize,
) -> Properties {
    let mut uuid = [0; 16];
    // AMD's identifiers are sixteen hexadecimal digits, and programs print them as text.
    uuid.copy_from_slice(format!("c0de{:012x}", index as u32).as_bytes());
    Properties {
        name: format!("rosehip CPU ({})", machine.name),
        uuid,
        pci: [0, index as u32 + 1, 0],
        shares_host_memory: true,
        memory_bytes: (machine.memory_bytes / count) >> 20 << 20,
        cache_bytes: machine.cache_bytes,
        multiprocessors: multiprocessors(architecture, threads),
        workers: Some(threads),
        threads_per_multiprocessor: architecture.resident_threads,
        // AMD's runtime states this for the largest blocks.
        blocks_per_multiprocessor: architecture.occupancy(architecture.wave_size, 1024, 0),
        registers_per_block: REGISTERS,
        registers_per_multiprocessor: REGISTERS,
        shared_bytes_per_block: architecture.shared_bytes,
        shared_bytes_per_multiprocessor: architecture.shared_bytes,
        max_grid: [u32::MAX; 3],
        max_block_z: None,
        clock_khz: CLOCK_KHZ,
        wall_clock_khz: CLOCK_KHZ,
        memory_clock_khz: MEMORY_CLOCK_KHZ,
        memory_bus_bits: MEMORY_BUS_BITS,
        abilities: ABILITIES,
    }
}

impl Device for CpuDevice {
    fn properties(&self) -> &Properties {
        &self.properties
    }

    fn free_memory_bytes(&self) -> Result<usize> {
        Ok(self.memory.budget.free_bytes())
    }

    fn set_limit(&self, limit: Limit, bytes: usize) -> Result<()> {
        match limit {
            Limit::StackBytes if bytes > MAX_STACK_BYTES => return Err(Error::OutOfMemory),
            Limit::StackBytes => self.context.thread_stack_bytes.store(bytes, Relaxed),
            // The heap grows as needed, and printing has no buffer.
            Limit::HeapBytes | Limit::PrintfBytes => {}
        }
        Ok(())
    }

    fn allocate(&self, kind: MemoryKind, bytes: usize) -> Result<Box<dyn Memory>> {
        let common = &self.context.common;
        match kind {
            MemoryKind::Device => self.memory.budget.allocate(&common.device_heap, kind, bytes),
            MemoryKind::Pinned | MemoryKind::Managed => common.host_budget.allocate(&common.host_heap, kind, bytes),
        }
    }

    unsafe fn register(&self, host: Address, _bytes: usize) -> Result<Box<dyn Memory>> {
        Ok(Box::new(Registered(host)))
    }

    fn load(&self, program: &Arc<Program>, _: Loading) -> Result<Arc<dyn Module>> {
        Ok(Arc::new(CpuModule::new(self.context.clone(), program.clone())?))
    }

    fn create_queue(&self, priority: Priority) -> Result<Arc<dyn Queue>> {
        let context = self.context.clone();
        let queue = schedule::Queue::new(context.common.scheduler.clone(), context.health.clone(), priority);
        Ok(Arc::new(CpuQueue { context, queue, recent_tasks: Recent::new(), recent_arguments: Recent::new() }))
    }

    fn batch(&self, steps: &[Step<'_>]) -> Result<Option<Arc<dyn Batch>>> {
        Ok(CpuBatch::new(&self.context, steps).map(|batch| Arc::new(batch) as _))
    }

    fn address_space(&self) -> Option<&dyn AddressSpace> {
        Some(&self.memory)
    }

    fn reset(&self) -> Result<()> {
        self.context.health.reset();
        Ok(())
    }
}

pub struct CpuQueue {
    pub context: Arc<Context>,
    pub queue: Arc<schedule::Queue>,
    recent_tasks: Recent<Task>,
    recent_arguments: Recent<[u8]>,
}

impl CpuQueue {
    /// A brief task is over sooner than a worker could take it. Says whether it has run.
    fn run_if_brief(&self, task: LentTask) -> bool {
        crate::block::catch_faults();
        let mut has_run = false;
        if is_brief(task) {
            Runner::on_borrowed_thread(|runner| has_run = self.queue.run_if_drained(|| runner.run_task(task, 0..1)));
        }
        has_run
    }

    /// # Safety
    /// As for [`Queue::submit`].
    #[cold]
    unsafe fn launch_once_compiled(
        &self,
        code: Arc<dyn Code>,
        shape: LaunchShape,
        arguments: Vec<u8>,
        grid_state: Option<Address>,
    ) -> Result<()> {
        let code: Arc<dyn Any + Send + Sync> = code;
        let compilation: Arc<Compilation> = code.downcast().map_err(|_| foreign_kernel())?;
        let preparation = compilation.clone();
        let context = self.context.clone();
        let thread_stack_bytes = context.thread_stack_bytes();
        let launch = move || {
            let launch = context.launch(compilation.code()?, shape, &arguments, grid_state)?;
            Ok(Work::Launch(Launch { thread_stack_bytes, ..launch }))
        };
        // SAFETY: as the caller promises.
        unsafe { self.queue.submit_prepared(preparation, Box::new(launch)) }
    }
}

fn foreign_kernel() -> Error {
    Error::NoCode("the kernel is another device's".into())
}

impl Queue for CpuQueue {
    unsafe fn submit(&self, command: Command<'_>) -> Result<()> {
        let work = match command {
            Command::Wait(marker) => return self.queue.submit_wait(marker),
            Command::Call(call) => return self.queue.submit_call(call),
            Command::Task(task) if task.is_exchange() => {
                return self.queue.submit_call(Box::new(move || task.run_exchange()));
            }
            Command::Task(task) => {
                if self.run_if_brief(task.lend()) {
                    return Ok(());
                }
                // A graph keeps its own tasks, and one of many units may hold large tables.
                if task.units() == 1 && Arc::strong_count(&task) == 1 {
                    self.recent_tasks.add(&task);
                }
                Work::Task(task)
            }
            // There is only one memory.
            Command::Prefetch { .. } => return Ok(()),
            Command::Copy { to, from, row_bytes, rows } => checked::transfer(to, Source::Rows(from), row_bytes, rows),
            Command::Fill { to, pattern, row_bytes, rows } => {
                checked::transfer(to, Source::Pattern(pattern), row_bytes, rows)
            }
            Command::Launch { code, shape, arguments, grid_state } if !(&*code as &dyn Any).is::<CpuCode>() => {
                // SAFETY: as the caller promises.
                return unsafe { self.launch_once_compiled(code, shape, arguments.into(), grid_state) };
            }
            Command::Launch { code, shape, arguments, grid_state } => {
                let launch = self.context.launch(code, shape, arguments, grid_state)?;
                if let Arguments::Shared(bytes) = &launch.arguments {
                    self.recent_arguments.add(bytes);
                }
                Work::Launch(launch)
            }
        };
        // SAFETY: as the caller promises.
        unsafe { self.queue.submit_work(work) }
    }

    unsafe fn run_at_once(&self, task: LentTask<'_>) -> Result<bool> {
        Ok(self.run_if_brief(task))
    }

    fn mark(&self, timed: bool) -> Result<Arc<dyn Marker>> {
        Ok(self.queue.mark(timed))
    }

    fn is_idle(&self) -> Result<bool> {
        self.queue.is_idle()
    }

    fn synchronize(&self) -> Result<()> {
        let outcome = self.queue.synchronize();
        self.recent_tasks.clear();
        self.recent_arguments.clear();
        outcome
    }
}

//! What the runtime does for the math libraries: their tasks, their kernels and their scratch memory.

use std::sync::Arc;

use rosehip_abi::interface::KERNELS_PATH;
use rosehip_device::Command;
pub use rosehip_device::{Task, TaskBody};
use rustc_hash::FxHashMap;

use crate::graph::{Graph, Operation, UserObject};
use crate::memory::{self, Pool};
use crate::process::PerProcess;
use crate::sync::RwLock;
use crate::{
    Address, Error, Function, HostFunction, MemoryKind, Module, Origin, Result, Runtime, Stream, log, platform,
};

/// Whatever is loaded stays so.
type Loaded<T> = PerProcess<RwLock<FxHashMap<Box<str>, Arc<T>>>>;

fn find_or_load<T: Send + Sync>(
    loaded: &'static Loaded<T>,
    name: &str,
    load: impl FnOnce() -> Result<Arc<T>>,
) -> Result<Arc<T>> {
    if let Some(found) = loaded.get().read().get(name) {
        return Ok(found.clone());
    }
    let fresh = load()?;
    Ok(loaded.get().write().entry(name.into()).or_insert(fresh).clone())
}

/// By its name, as `LIBRARY/MODULE/KERNEL`.
pub fn kernel(name: &str) -> Result<Arc<Function>> {
    static KERNELS: Loaded<Function> = PerProcess::new(RwLock::default);
    find_or_load(&KERNELS, name, || {
        let (module_name, symbol) = name.rsplit_once('/').ok_or(Error::InvalidValue)?;
        let found = module(module_name)?.function(symbol);
        found.map_err(|error| log::explain(error, format_args!("this installation has no kernel {name}")))
    })
}

fn module(name: &str) -> Result<Arc<Module>> {
    static MODULES: Loaded<Module> = PerProcess::new(RwLock::default);
    find_or_load(&MODULES, name, || {
        let path = platform::installation().join(KERNELS_PATH).join(format!("{name}.co"));
        let image = std::fs::read(&path).map_err(|error| {
            log::explain(Error::FileNotFound, format_args!("cannot read the kernels in {}: {error}", path.display()))
        })?;
        Module::new(&image, Origin::File(path))
    })
}

impl Stream {
    /// # Safety
    /// The task's operands stay valid for as long as it may run.
    pub unsafe fn submit_task(&self, task: Arc<Task>) -> Result<()> {
        if self.captures()? {
            return self.capture(Operation::Task(task));
        }
        self.serialize(Runtime::get()?.settings().kernels, || self.run_task(task))
    }

    pub(crate) fn run_task(&self, task: Arc<Task>) -> Result<()> {
        // SAFETY: whoever submitted or captured it vouched for its operands.
        self.enqueue(|queue| unsafe { queue.submit(Command::Task(task)) })
    }

    /// Device memory for this stream's operations, up to [`Stream::return_scratch`].
    pub fn take_scratch(&self, bytes: usize) -> Result<Address> {
        let Some(capture) = self.capture_info()? else {
            return Pool::scratch_of(self.device()).allocate(bytes.max(1), self);
        };
        // A graph with allocation nodes could not be cloned, nested or instantiated twice, as one with AMD's libraries can.
        let graph = Graph::find(capture.graph)?;
        let address = memory::allocate_even_in_capture(self.device(), MemoryKind::Device, bytes.max(1), 0)?;
        let destructor = HostFunction { run: Arc::new(move || drop(memory::untrack(address))), origin: [0; 2] };
        graph.retain(&UserObject::new(destructor, 1)?, 1, true)?;
        Ok(address)
    }

    pub fn return_scratch(&self, address: Address) -> Result<()> {
        let is_pooled = memory::find(address).is_some_and(|allocation| allocation.pool().is_some());
        if is_pooled { self.free(address) } else { Ok(()) }
    }
}

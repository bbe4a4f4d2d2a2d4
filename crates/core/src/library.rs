//! What the runtime does for the math libraries: their tasks and their kernels.

use std::sync::Arc;

use rosehip_abi::interface::KERNELS_PATH;
use rosehip_device::{Command, Queue};
pub use rosehip_device::{ForeignLoad, LentBody, LentTask, Task, TaskBody};
use rustc_hash::FxHashMap;

use crate::graph::Operation;
use crate::process::PerProcess;
use crate::sync::RwLock;
use crate::{Device, Error, Function, Module, Origin, Result, Runtime, Stream, log, platform};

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

impl Device {
    pub fn load_foreign_code(&self, load: ForeignLoad) -> Result<bool> {
        Ok(self.backend().load_foreign_code(load)?)
    }
}

impl Stream {
    /// `keep` gives the same task for good. It is not called if the task can run at once.
    ///
    /// # Safety
    /// The task's operands stay valid for as long as it may run.
    pub unsafe fn submit_task(&self, task: LentTask, keep: impl FnOnce() -> Arc<Task>) -> Result<()> {
        if self.captures()? {
            return self.capture(Operation::Task(keep()));
        }
        // SAFETY: as the caller promises.
        let submit = |queue: &dyn Queue| unsafe {
            if queue.run_at_once(task)? { Ok(()) } else { queue.submit(Command::Task(keep())) }
        };
        self.serialize(Runtime::get()?.settings().kernels, || self.enqueue(submit))
    }

    pub(crate) fn run_task(&self, task: Arc<Task>) -> Result<()> {
        // SAFETY: whoever submitted or captured it vouched for its operands.
        self.enqueue(|queue| unsafe { queue.submit(Command::Task(task)) })
    }
}

//! Steps that are replayed many times, as one of the driver's graphs.

use std::any::Any;
use std::ffi::c_uint;
use std::ptr::{null, null_mut};
use std::sync::{Arc, Mutex};

use rosehip_device::{Batch, Code, Command, Error, Queue, Result, Step, Unpoisoned};

use crate::context::Context;
use crate::driver::Handle;
use crate::kernel::Function;
use crate::queue::{GpuQueue, issue};

/// Other threads may allocate, free and load code meanwhile.
const RELAXED_CAPTURE: c_uint = 2;
const REPLACE_DEPENDENCIES: c_uint = 1;
const CAPTURE_IS_ACTIVE: c_uint = 1;

pub struct GpuBatch(Arc<Graph>);

pub struct Graph {
    context: Arc<Context>,
    handle: Handle,
    /// Keeps the kernels' modules loaded.
    _code: Vec<Arc<dyn Code>>,
    may_wait: bool,
    /// The driver does not let two threads use one graph at once.
    launching: Mutex<()>,
}

impl GpuBatch {
    pub fn new(context: &Arc<Context>, steps: &[Step<'_>]) -> Result<Self> {
        let mut may_wait = false;
        for step in steps {
            if let Command::Launch { code, arguments, .. } = &step.command {
                let function = Function::of(&**code)?;
                // Finding out whether the context is held waits for it, which a capture does not allow.
                function.handle_in(context, arguments)?.ok_or_else(held)?;
                may_wait |= function.may_wait();
            }
        }
        if context.is_draining() {
            return Err(held());
        }
        let queue = GpuQueue::new(context, 0)?;
        let stream = queue.handle();
        let capturing = context.capturing.lock().unpoisoned();
        let instantiate = |captured: Result<()>, graph| {
            drop(capturing);
            captured?;
            // SAFETY: the pointer is to a local, and the graph is alive. Its instance does not refer to it.
            context.fetch(|driver, handle| unsafe { (driver.instantiate_graph)(handle, graph, 0) })
        };
        // SAFETY: the stream is alive, and ours alone.
        let handle = unsafe { capture_graph(context, stream, || capture(context, stream, steps), instantiate) }?;

        let code =
            |step: &Step<'_>| if let Command::Launch { code, .. } = &step.command { Some(code.clone()) } else { None };
        let _code = steps.iter().filter_map(code).collect();
        Ok(Self(Arc::new(Graph { context: context.clone(), handle, _code, may_wait, launching: Mutex::default() })))
    }
}

/// Calls `issue` while the stream captures. `finish` is given its result, and the graph, which is then destroyed.
///
/// # Safety
/// The stream is alive, and nothing else uses it.
pub unsafe fn capture_graph<T, R>(
    context: &Context,
    stream: Handle,
    issue: impl FnOnce() -> T,
    finish: impl FnOnce(T, Handle) -> Result<R>,
) -> Result<R> {
    // SAFETY: as the caller promises.
    context.call(|driver| unsafe { (driver.begin_capture)(stream, RELAXED_CAPTURE) })?;
    let issued = issue();
    // SAFETY: as above, and the pointer is to a local.
    let graph = context.fetch(|driver, graph| unsafe { (driver.end_capture)(stream, graph) })?;
    let finished = finish(issued, graph);
    // SAFETY: we own the graph.
    let _ = context.call(|driver| unsafe { (driver.destroy_graph)(graph) });
    finished
}

fn held() -> Error {
    Error::System("a running kernel keeps a graph from being made".into())
}

fn capture(context: &Arc<Context>, stream: Handle, steps: &[Step<'_>]) -> Result<()> {
    // For each step, the nodes that it ends with.
    let mut ends: Vec<Vec<Handle>> = Vec::with_capacity(steps.len());
    for step in steps {
        let mut after: Vec<Handle> = step.after.iter().flat_map(|&earlier| &ends[earlier]).copied().collect();
        after.sort_unstable_by_key(|node| node.0);
        after.dedup();
        let (mut state, mut nodes, mut count) = (0, null(), 0);
        // SAFETY: a capturing stream runs nothing. While it captures, the driver's list is valid until the next call.
        unsafe {
            context
                .call(|d| (d.set_capture_dependencies)(stream, after.as_ptr(), after.len(), REPLACE_DEPENDENCIES))?;
            issue(context, stream, &step.command)?.then_some(()).ok_or_else(held)?;
            context.call(|d| (d.capture_state)(stream, &mut state, null_mut(), null_mut(), &mut nodes, &mut count))?;
            if state != CAPTURE_IS_ACTIVE {
                return Err(Error::System("the driver gave up capturing a graph".into()));
            }
            ends.push((0..count).map(|index| *nodes.add(index)).collect());
        }
    }
    // A capture may end only where all of its work has been joined.
    let mut is_last = vec![true; steps.len()];
    steps.iter().flat_map(|step| step.after).for_each(|&earlier| is_last[earlier] = false);
    let last: Vec<Handle> = ends.into_iter().zip(is_last).filter(|(_, is)| *is).flat_map(|(nodes, _)| nodes).collect();
    // SAFETY: the nodes are of this capture.
    context.call(|d| unsafe { (d.set_capture_dependencies)(stream, last.as_ptr(), last.len(), REPLACE_DEPENDENCIES) })
}

impl Batch for GpuBatch {
    unsafe fn submit(&self, queue: &dyn Queue) -> Result<()> {
        let queue = (queue as &dyn Any).downcast_ref::<GpuQueue>();
        // SAFETY: the caller vouches for the memory.
        unsafe { queue.ok_or_else(|| Error::NoCode("the graph is for another device".into()))?.submit_graph(&self.0) }
    }
}

impl Graph {
    /// # Safety
    /// The stream is alive, and the memory that the steps name stays valid until they have finished.
    pub unsafe fn launch(&self, stream: Handle) -> Result<()> {
        let _launching = self.launching.lock().unpoisoned();
        // SAFETY: we own the graph, and the caller vouches for the rest.
        let launch = || self.context.call(|driver| unsafe { (driver.launch_graph)(self.handle, stream) });
        self.context.launching(self.may_wait, launch)
    }
}

impl Drop for Graph {
    fn drop(&mut self) {
        // SAFETY: we own it. The driver lets a launch finish.
        let _ = self.context.call(|driver| unsafe { (driver.destroy_graph_instance)(self.handle) });
    }
}

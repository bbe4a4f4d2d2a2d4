//! The runtime's end of [`rosehip_abi::interface`].

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rosehip_abi::interface::{self, Body, Code, Interface, Shape, Shared, Slice, Str, StreamDescription};
use rosehip_core::library::{self, Task, TaskBody};
use rosehip_core::{Launch, Level, log, observe};

use crate::prelude::*;

static INTERFACE: Interface = Interface {
    within_call,
    explain,
    add_handle,
    find_handle,
    remove_handle,
    describe_stream,
    launch,
    submit,
    reach,
    take_scratch,
    return_scratch,
};

/// With the kind of each.
static HANDLES: Table<(&'static str, Arc<Owned>)> = Table::empty();

#[hip("private")]
fn rosehipGetInterface(version: u32) -> ConstPtr {
    if version != interface::VERSION {
        log::explain(Error::NotSupported, "one of rosehip's libraries is from another version than its libamdhip64");
        return Ptr(0);
    }
    Ptr(&raw const INTERFACE as usize)
}

/// A library's reference, which is given up when this is dropped.
struct Owned(Shared);

// SAFETY: any thread may use a shared object.
unsafe impl Send for Owned {}
// SAFETY: as above.
unsafe impl Sync for Owned {}

impl Owned {
    fn object(&self) -> *const c_void {
        self.0.object
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the reference is ours, and no library is ever unloaded.
        unsafe { (self.0.release)(self.0.object) };
    }
}

/// The program's last error is left alone, since it made no call of HIP's.
fn code(function: impl FnOnce() -> Status) -> Code {
    catch_unwind(AssertUnwindSafe(function)).unwrap_or(Err(Error::Unknown)).map_or_else(|error| error as Code, |()| 0)
}

unsafe extern "C" fn within_call(
    name: Str<'static>,
    body: unsafe extern "C" fn(*mut c_void) -> u32,
    data: *mut c_void,
) -> u32 {
    let name = name.get();
    let _call = observe::call(name);
    // SAFETY: the library gave these to be called together.
    let status = unsafe { body(data) };
    if status == 0 {
        log::trace_call(name, "success");
    } else {
        log::write(Level::Debug, format_args!("{name} returned status {status}"));
    }
    status
}

extern "C" fn explain(message: Str) {
    log::explain(Error::Unknown, message.get());
}

unsafe extern "C" fn add_handle(kind: Str<'static>, object: Shared) -> usize {
    HANDLES.add((kind.get(), Arc::new(Owned(object))))
}

fn handle_of_kind(kind: &Str, handle: usize) -> Option<Arc<Owned>> {
    HANDLES.get(handle).filter(|(own, _)| *own == kind.get()).map(|(_, object)| object)
}

extern "C" fn find_handle(kind: Str, handle: usize) -> *const c_void {
    let Some(owned) = handle_of_kind(&kind, handle) else { return std::ptr::null() };
    // SAFETY: our own reference keeps the object alive.
    unsafe { (owned.0.retain)(owned.object()) };
    owned.object()
}

extern "C" fn remove_handle(kind: Str, handle: usize) -> bool {
    handle_of_kind(&kind, handle).is_some() && HANDLES.remove(handle).is_some()
}

extern "C" fn describe_stream(stream: usize, description: &mut StreamDescription) -> Code {
    code(|| {
        let stream = hipStream_t(stream).get()?;
        let properties = stream.device().properties();
        *description = StreamDescription {
            device: stream.device().ordinal() as u32,
            multiprocessors: properties.multiprocessors,
            workers: properties.workers.unwrap_or(0) as u32,
            is_portable: Runtime::get()?.settings().portable_libraries,
            captures: stream.is_capturing(),
        };
        Ok(())
    })
}

unsafe extern "C" fn launch(stream: usize, kernel: Str, shape: &Shape, arguments: Slice<Slice<u8>>) -> Code {
    code(|| {
        let stream = hipStream_t(stream).get()?;
        let function = library::kernel(kernel.get())?;
        let wanted = function.manifest().parameters.iter().map(|parameter| parameter.bytes as usize);
        if !wanted.eq(arguments.get().iter().map(|argument| argument.get().len())) {
            let message = format_args!("the kernel {} does not take the arguments of its library", kernel.get());
            return Err(log::explain(Error::InvalidValue, message));
        }
        let mut launch = Launch::new(function, shape.grid, shape.block, shape.dynamic_shared_bytes as usize);
        launch.gather_arguments(|index, place| {
            place.copy_from_slice(arguments.get()[index].get());
            Ok(())
        })?;
        stream.launch(&launch)
    })
}

unsafe extern "C" fn submit(stream: usize, task: &interface::Task) -> Code {
    let state = Owned(task.state);
    // SAFETY: the library gave each function to be called with this state, and vouches for the operands.
    code(|| unsafe {
        let body = match task.body {
            Body::Host { units, run } => {
                TaskBody::Host { units, run: Box::new(move |units| run(state.object(), units.start, units.end)) }
            }
            Body::Cuda { issue } => TaskBody::Cuda(Box::new(move |stream| issue(state.object(), stream))),
        };
        let task = Task { name: task.name.get(), operands: task.operands.get().to_vec(), body };
        hipStream_t(stream).get()?.submit_task(Arc::new(task))
    })
}

extern "C" fn reach(address: usize) -> usize {
    observe::reach(address, 0)
}

extern "C" fn take_scratch(stream: usize, bytes: usize, address: &mut usize) -> Code {
    code(|| hipStream_t(stream).get()?.take_scratch(bytes).map(|taken| *address = taken))
}

extern "C" fn return_scratch(stream: usize, address: usize) -> Code {
    code(|| hipStream_t(stream).get()?.return_scratch(address))
}

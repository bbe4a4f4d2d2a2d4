//! The runtime's end of [`rosehip_abi::interface`].

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rosehip_abi::interface::{self, Body, Code, Interface, Owned, Shape, Shared, Slice, Str, StreamDescription, Text};
use rosehip_core::library::{self, ForeignLoad, LentBody, LentTask, Task, TaskBody};
use rosehip_core::{Exchange, Launch, Level, log, observe};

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
    architecture,
    client: &rosehip_core::client::CLIENT,
    submit_exchange,
    note_caller,
    load_foreign_code,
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
    let _call = observe::library_call(name);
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
    // SAFETY: the library gives us its reference.
    HANDLES.add((kind.get(), Arc::new(unsafe { Owned::new(object) })))
}

extern "C" fn find_handle(kind: Str, handle: usize) -> *const c_void {
    let retained = HANDLES.read(handle, |(own, object)| (*own == kind.get()).then(|| object.retain()));
    retained.flatten().unwrap_or(std::ptr::null())
}

extern "C" fn remove_handle(kind: Str, handle: usize) -> bool {
    HANDLES.read(handle, |(own, _)| *own == kind.get()) == Some(true) && HANDLES.remove(handle).is_some()
}

extern "C" fn describe_stream(stream: usize, description: &mut StreamDescription) -> Code {
    code(|| {
        let stream = hipStream_t(stream).borrow()?;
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
        let stream = hipStream_t(stream).borrow()?;
        let function = library::kernel(kernel.get())?;
        if stream.is_capturing() {
            // The program may read the node's parameters, and hand them back.
            hipFunction_t::of(function.clone());
        }
        let mut launch = Launch::new(function, shape.grid, shape.block, shape.dynamic_shared_bytes as usize);
        launch.set_arguments(arguments.get()).map_err(|error| {
            log::explain(error, format_args!("the kernel {} does not take the arguments of its library", kernel.get()))
        })?;
        stream.launch(&launch)
    })
}

unsafe extern "C" fn submit(stream: usize, task: &interface::Task) -> Code {
    let (name, operands) = (task.name.get(), task.operands.get());
    // SAFETY: the library gave each function to be called with this state, and vouches for the operands.
    code(|| unsafe {
        let body = match task.body {
            Body::Host { units, run } => {
                LentBody::Host { units, run: &move |units| run(task.state, units.start, units.end) }
            }
            Body::Cuda { issue } => LentBody::Cuda(&move |stream| issue(task.state, stream)),
        };
        let keep = || {
            let state = Owned::new((task.keep)(task.state));
            let body = match task.body {
                Body::Host { units, run } => {
                    TaskBody::Host { units, run: Box::new(move |units| run(state.object(), units.start, units.end)) }
                }
                Body::Cuda { issue } => TaskBody::Cuda(Box::new(move |stream| issue(state.object(), stream))),
            };
            Arc::new(Task { name, operands: operands.into(), body })
        };
        hipStream_t(stream).borrow()?.submit_task(LentTask { name, operands, body }, keep)
    })
}

unsafe extern "C" fn submit_exchange(stream: usize, given: &interface::exchange::Exchange) -> Code {
    // SAFETY: the library gives us its reference.
    let state = unsafe { Owned::new(given.state) };
    code(|| {
        // SAFETY: the library vouches for the operands.
        let exchange = unsafe { Exchange::new(given, state, hipEvent_t(given.turns).get()?) };
        hipStream_t(stream).borrow()?.submit_exchange(exchange)
    })
}

extern "C" fn note_caller() -> u32 {
    observe::note_caller()
}

unsafe extern "C" fn load_foreign_code(
    stream: usize,
    rehearses: bool,
    load: unsafe extern "C" fn(*mut c_void, usize),
    state: *mut c_void,
) -> bool {
    // SAFETY: the library gave the function to be called with this state.
    let rehearse = |stream| unsafe { load(state, stream) };
    let call = || rehearse(0);
    let load = if rehearses { ForeignLoad::Rehearse(&rehearse) } else { ForeignLoad::Call(&call) };
    code(|| hipStream_t(stream).borrow()?.device().load_foreign_code(load)?.then_some(()).ok_or(Error::NotReady)) == 0
}

extern "C" fn reach(address: usize) -> usize {
    observe::reach(address, 0)
}

extern "C" fn take_scratch(stream: usize, bytes: usize, address: &mut usize) -> Code {
    code(|| hipStream_t(stream).borrow()?.take_scratch(bytes).map(|taken| *address = taken))
}

extern "C" fn return_scratch(stream: usize, address: usize) -> Code {
    code(|| hipStream_t(stream).borrow()?.return_scratch(address))
}

extern "C" fn architecture() -> Text {
    Runtime::target_id().as_str().into()
}

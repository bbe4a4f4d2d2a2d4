//! The runtime's end of [`rosehip_abi::interface::client`].

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use rosehip_abi::interface::client::{Client, DeviceDescription, KernelDescription, Outcome};
use rosehip_abi::interface::{List, Shape, Slice, Str, Text};

use crate::memory::{self, Completion, Fill, Place, Transfer};
use crate::table::{Id, Table};
use crate::{
    Address, Device, Error, Event, Function, Launch, MAX_BLOCK_THREADS, MemoryKind, Module, Origin, Pattern, Result,
    Runtime, Stream, StreamOptions, log,
};

/// `hipMemcpyDefault`.
const DIRECTION_FROM_ADDRESSES: u32 = 4;

pub static CLIENT: Client = Client {
    devices,
    synchronize_device,
    release,
    allocate,
    free,
    zero,
    copy,
    create_stream,
    destroy_stream,
    synchronize_stream,
    record,
    wait,
    is_reached,
    synchronize_event,
    milliseconds_between,
    load,
    symbols,
    wait_until_unused,
    find_kernel,
    launch,
};

/// The events, modules and kernels.
static HELD: Table<Arc<dyn Any + Send + Sync>> = Table::empty();

fn held<T: Any + Send + Sync>(handle: Id) -> Result<Arc<T>> {
    HELD.get(handle).and_then(|object| object.downcast().ok()).ok_or(Error::InvalidHandle)
}

fn answer<T>(call: impl FnOnce() -> Result<T>) -> Outcome<T> {
    let guarded = || catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(Error::Unknown));
    match log::with_explanation(guarded) {
        (Ok(value), _) => Outcome::Done(value),
        (Err(error), explanation) => {
            let text = if explanation.is_empty() { error.to_string() } else { explanation };
            Outcome::Failed { code: error as u32, text: text.as_str().into() }
        }
    }
}

fn device(index: usize) -> Result<&'static Device> {
    Runtime::get()?.device(index)
}

extern "C" fn devices() -> Outcome<List<DeviceDescription>> {
    answer(|| {
        let runtime = Runtime::get()?;
        let describe = |device: &'static Device| {
            let properties = device.properties();
            DeviceDescription {
                index: device.ordinal(),
                name: properties.name.as_str().into(),
                architecture: device.architecture().name.into(),
                code_architecture: runtime.target().architecture.name.into(),
                multiprocessors: properties.multiprocessors,
                max_grid: properties.max_grid,
                memory_bytes: properties.memory_bytes,
                shared_bytes_per_block: properties.shared_bytes_per_block,
            }
        };
        Ok(runtime.devices().map(describe).collect())
    })
}

extern "C" fn synchronize_device(index: usize) -> Outcome<()> {
    answer(|| device(index)?.synchronize())
}

extern "C" fn release(handle: Id) {
    _ = answer(|| HELD.remove(handle).map(drop).ok_or(Error::InvalidHandle));
}

extern "C" fn allocate(index: usize, bytes: usize) -> Outcome<Address> {
    answer(|| memory::allocate(device(index)?, MemoryKind::Device, bytes, 0))
}

extern "C" fn free(address: Address) -> Outcome<()> {
    answer(|| memory::free(address, |_| true))
}

extern "C" fn zero(stream: Id, address: Address, bytes: usize) -> Outcome<()> {
    answer(|| {
        let fill = Fill::new(Place::pitched(address, bytes), Pattern::U8(0), [bytes, 1, 1])?;
        Stream::find(stream)?.fill(&fill, Completion::Queued)
    })
}

unsafe extern "C" fn copy(stream: Id, to: Address, from: Address, bytes: usize, waits: bool) -> Outcome<()> {
    answer(|| {
        let [to, from] = [to, from].map(|address| Place::pitched(address, bytes));
        // SAFETY: the caller vouches for the host's memory.
        let transfer = unsafe { Transfer::new(to, from, [bytes, 1, 1], DIRECTION_FROM_ADDRESSES) }?;
        Stream::find(stream)?.copy(&transfer, if waits { Completion::Blocking } else { Completion::Queued })
    })
}

extern "C" fn create_stream(index: usize) -> Outcome<Id> {
    let options = StreamOptions { non_blocking: true, ..StreamOptions::default() };
    answer(|| Ok(Stream::new(device(index)?, options)?.id()))
}

extern "C" fn destroy_stream(stream: Id) -> Outcome<()> {
    answer(|| Stream::find(stream)?.destroy())
}

extern "C" fn synchronize_stream(stream: Id) -> Outcome<()> {
    answer(|| Stream::find(stream)?.synchronize())
}

extern "C" fn record(stream: Id, is_timed: bool) -> Outcome<Id> {
    answer(|| {
        let stream = Stream::find(stream)?;
        let event = Event::new(stream.device(), is_timed);
        event.record(&stream)?;
        Ok(HELD.insert(event.id(), event))
    })
}

extern "C" fn wait(stream: Id, event: Id) -> Outcome<()> {
    answer(|| held::<Event>(event)?.hold_back(&*Stream::find(stream)?))
}

extern "C" fn is_reached(event: Id) -> Outcome<bool> {
    answer(|| held::<Event>(event)?.is_reached())
}

extern "C" fn synchronize_event(event: Id) -> Outcome<()> {
    answer(|| held::<Event>(event)?.synchronize())
}

extern "C" fn milliseconds_between(start: Id, end: Id) -> Outcome<f32> {
    answer(|| held::<Event>(start)?.milliseconds_until(&*held(end)?))
}

extern "C" fn load(image: Slice<u8>) -> Outcome<Id> {
    answer(|| Ok(HELD.add(Module::new(image.get(), Origin::Memory)?)))
}

extern "C" fn symbols(module: Id) -> Outcome<List<Text>> {
    answer(|| Ok(held::<Module>(module)?.kernel_names().map(Text::from).collect()))
}

extern "C" fn wait_until_unused(module: Id) -> Outcome<()> {
    answer(|| held::<Module>(module)?.wait_until_unused())
}

extern "C" fn find_kernel(module: Id, symbol: Str) -> Outcome<KernelDescription> {
    answer(|| {
        let function = held::<Module>(module)?.function(symbol.get())?;
        let manifest = function.manifest();
        Ok(KernelDescription {
            handle: HELD.add(function.clone()),
            parameter_bytes: manifest.parameters.iter().map(|parameter| parameter.bytes).collect(),
            max_block_threads: manifest.max_block_threads.min(MAX_BLOCK_THREADS),
            static_shared_bytes: manifest.static_shared_bytes as usize,
        })
    })
}

extern "C" fn launch(stream: Id, kernel: Id, shape: &Shape, arguments: Slice<Slice<u8>>) -> Outcome<()> {
    answer(|| {
        let function = held::<Function>(kernel)?;
        let mut launch = Launch::new(function, shape.grid, shape.block, shape.dynamic_shared_bytes as usize);
        launch.set_arguments(arguments.get())?;
        Stream::find(stream)?.launch(&launch)
    })
}

//! Where `rosehip check`, `rosehip trace` and `rosehip run --shake` meet the runtime. Each hook costs one test when off.

use std::any::Any;
use std::sync::{Arc, LazyLock};

use rosehip_check::host::{self, CheckedQueue, Memory};
pub use rosehip_check::session::is_on as is_checking;
use rosehip_check::session::{self, Message};
use rosehip_device::Queue;
pub(crate) use rosehip_observe::Role;
use rosehip_observe::call::Call;
use rosehip_observe::{StreamLabel, shake, trace};

use crate::memory::{self, Allocation, Kind};
use crate::{Address, Device, DeviceRequest, Result, Runtime, Stream, graph};

/// While it is, all work must pass through a stream's queue, one command at a time.
#[inline]
pub fn is_on() -> bool {
    static IS_ON: LazyLock<bool> = LazyLock::new(|| is_checking() || trace::is_on() || shake::is_on());
    *IS_ON
}

/// To be kept for the length of a call from the program.
#[inline]
pub fn call(name: &'static str) -> Option<Call> {
    #[cold]
    fn enter(name: &'static str) -> Call {
        if is_checking() {
            host::call_begins(name);
        }
        Call::enter(name)
    }
    is_on().then(|| enter(name))
}

#[inline]
pub fn library_call(name: &'static str) -> Option<Call> {
    call(name).map(Call::of_library)
}

/// Names the library's present call, for the checker to point at later.
pub fn note_caller() -> u32 {
    if is_checking() { rosehip_check::CallSite::here().number() } else { 0 }
}

pub fn call_failed() {
    if is_checking() {
        host::call_failed();
    }
}

/// Whether what HIP leaves unordered has to be so in the queues too.
pub(crate) fn minds_order() -> bool {
    is_checking() || shake::is_on()
}

/// The checker has only the CPU, with as many devices as were asked of it.
pub(crate) fn devices(requests: &[DeviceRequest]) -> Vec<DeviceRequest> {
    if !is_checking() {
        return requests.to_vec();
    }
    session::send(&Message::Started);
    vec![requests.iter().copied().find(|&it| it != DeviceRequest::Cuda).unwrap_or(DeviceRequest::Cpu { count: 1 })]
}

pub(crate) fn wrap(mut queue: Arc<dyn Queue>, device: &Device, role: Role) -> Result<Arc<dyn Queue>> {
    if !is_on() {
        return Ok(queue);
    }
    let label = StreamLabel::new(role, device.ordinal());
    if trace::is_on() {
        queue = trace::wrap(queue, label)?;
    }
    Ok(match () {
        () if is_checking() => Arc::new(CheckedQueue::new(queue, label)),
        () if shake::is_on() => shake::wrap(queue, label),
        () => queue,
    })
}

pub(crate) fn allocated(allocation: &Allocation) {
    let what = match allocation.kind {
        _ if !is_checking() => return,
        // The device puts a module's variables on record.
        Kind::Variable => return,
        Kind::Device | Kind::Pooled | Kind::Graph => Memory::Device,
        Kind::Borrowed => Memory::Array,
        Kind::Pinned => Memory::Pinned,
        Kind::Registered => Memory::Registered,
        Kind::Managed => Memory::Managed,
        Kind::ManagedVariable => Memory::ManagedVariable,
    };
    host::allocated(allocation.address, allocation.bytes, what);
}

pub(crate) fn freed(allocation: &Allocation) {
    if is_checking() && allocation.kind != Kind::Variable {
        host::freed(allocation.address);
    }
}

pub(crate) fn refused_free(address: Address) {
    if is_checking() {
        host::refused_free(address);
    }
}

#[inline]
pub(crate) fn transferring(start: Address, bytes: usize, writes: bool) {
    if is_checking() {
        host::check_range(start..start.saturating_add(bytes), writes);
    }
}

/// Where the runtime itself reaches memory that may be closed to the program.
pub fn reach(address: Address, bytes_written: usize) -> Address {
    if !is_checking() {
        return address;
    }
    rosehip_check::memory::written(address, bytes_written);
    rosehip_check::memory::open_view(address)
}

pub(crate) use host::on_word;

impl Stream {
    pub(crate) fn note_pool_use(&self, address: Address, is_free: bool) -> Result<()> {
        if !is_checking() {
            return Ok(());
        }
        self.enqueue(|queue| {
            let checked = (queue as &dyn Any).downcast_ref::<CheckedQueue>();
            checked.map_or(Ok(()), |queue| queue.note_pool_use(address, is_free))
        })
    }
}

/// It runs after the program's own destructors and exit handlers, which may still free memory.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = {
    extern "C" fn finish() {
        if is_on() && Runtime::get_if_started().is_some() {
            trace::flush();
            if is_checking() {
                host::finish(|address| !graph::is_dormant(address) && !memory::is_graph_scratch(address));
            }
        }
    }
    finish
};

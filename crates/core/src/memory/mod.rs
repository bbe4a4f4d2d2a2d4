//! Allocations, and the map that says what any address belongs to.

mod advice;
mod array;
mod copy;
pub mod exported;
mod fill;
mod managed_variable;
pub mod mapped;
mod pool;
mod scratch;
mod staging;
mod value;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rosehip_device::{Memory, MemoryKind};

pub use rosehip_device::is_mapped;

pub use self::advice::{Advice, Change, Location, advice_of, advise};
pub use self::array::{Array, ArrayShape, ChannelKind, Format, Mipmap};
pub use self::copy::{Completion, Place, Transfer};
pub use self::fill::Fill;
pub(crate) use self::managed_variable::ManagedVariable;
pub(crate) use self::pool::{Block, DevicePools, FreePoint, KnownFrees};
pub use self::pool::{Pool, PoolOptions, Usage};
pub(crate) use self::scratch::KeptScratch;
pub use self::staging::write_now;
pub(crate) use self::staging::{Staging, copy_aside};
pub use self::value::{Comparison, ValueOperation, ValueRule};
use crate::graph::{self, capture};
use crate::process::PerProcess;
use crate::sync::{Mutex, RwLock};
use crate::table::{Id, fresh_id};
use crate::{
    Address, Device, Error, Result, Runtime, forbid_device_wait_in_callback, observe, registry, require, valid,
};

pub const PAGE_BYTES: usize = 4096;
/// Rows of pitched allocations and of arrays are padded to this.
pub const PITCH_ALIGNMENT: usize = 256;

static ALLOCATIONS: PerProcess<RwLock<BTreeMap<Address, Arc<Allocation>>>> = PerProcess::new(|| {
    let (map, variables) = (RwLock::<BTreeMap<_, _>>::default(), registry::managed_variables());
    map.write().extend(variables.iter().map(|v| (v.address, Arc::new(v.allocation()))));
    map
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Device,
    Pinned,
    /// The program's own memory, lent to the devices.
    Registered,
    Managed,
    /// A `__device__` or `__constant__` variable.
    Variable,
    ManagedVariable,
    Pooled,
    /// Made by a graph's allocation node.
    Graph,
    /// Device memory that something else owns, such as an array or a mapping.
    Borrowed,
}

impl Kind {
    /// Whether the host may not touch it.
    pub fn is_on_device(self) -> bool {
        !(self.is_pinned() || self.is_managed())
    }

    pub fn is_pinned(self) -> bool {
        matches!(self, Self::Pinned | Self::Registered)
    }

    pub fn is_managed(self) -> bool {
        matches!(self, Self::Managed | Self::ManagedVariable)
    }
}

pub struct Allocation {
    pub id: Id,
    pub address: Address,
    pub bytes: usize,
    pub kind: Kind,
    /// The ordinal of its device.
    pub device: usize,
    /// As the program gave them.
    pub flags: u32,
    /// Blocking copies and fills of it never return early.
    pub is_synchronous: AtomicBool,
    is_used_by_other_devices: AtomicBool,
    advice: Mutex<advice::Ranges>,
    owner: Owner,
}

enum Owner {
    Nobody,
    Itself(Box<dyn Memory>),
    Pool(Arc<Pool>),
}

impl Allocation {
    /// Describes memory that something else keeps alive.
    pub fn new(address: Address, bytes: usize, kind: Kind, device: usize) -> Self {
        Self {
            id: fresh_id(),
            address,
            bytes,
            kind,
            device,
            flags: 0,
            is_synchronous: AtomicBool::new(false),
            is_used_by_other_devices: AtomicBool::new(false),
            advice: Mutex::default(),
            owner: Owner::Nobody,
        }
    }

    /// Where kernels find the byte that the host knows by this address.
    pub fn device_address(&self, address: Address) -> Address {
        match &self.owner {
            Owner::Itself(memory) => memory.address() + (address - self.address),
            _ => address,
        }
    }

    pub fn pool(&self) -> Option<&Arc<Pool>> {
        if let Owner::Pool(pool) = &self.owner { Some(pool) } else { None }
    }

    pub fn owner_device(&self) -> Result<&'static Device> {
        Runtime::get()?.device(self.device)
    }

    pub fn contains(&self, address: Address, bytes: usize) -> bool {
        address
            .checked_sub(self.address)
            .and_then(|offset| offset.checked_add(bytes))
            .is_some_and(|end| end <= self.bytes)
    }

    fn end(&self) -> Address {
        self.address + self.bytes
    }

    pub(crate) fn note_use_by(&self, device: &Device) {
        if device.ordinal() != self.device {
            self.is_used_by_other_devices.store(true, Ordering::Release);
        }
    }

    /// Waits for the work that may use it. A kernel's fault does not keep memory from being freed.
    pub(crate) fn wait_until_unused(&self) -> Result<()> {
        let is_shared = self.is_used_by_other_devices.load(Ordering::Acquire);
        let users = Runtime::get()?.devices().filter(|device| is_shared || device.ordinal() == self.device);
        users.map(Device::drain).fold(Ok(()), Result::and)
    }
}

/// Makes the memory known to copies, fills and queries.
pub fn track(allocation: Allocation) -> Address {
    let address = allocation.address;
    observe::allocated(&allocation);
    let _replaced = ALLOCATIONS.get().write().insert(address, Arc::new(allocation));
    address
}

pub fn untrack(address: Address) -> Option<Arc<Allocation>> {
    let allocation = ALLOCATIONS.get().write().remove(&address);
    allocation.inspect(|allocation| observe::freed(allocation))
}

/// The allocation that holds this address.
#[inline]
pub fn find(address: Address) -> Option<Arc<Allocation>> {
    let allocations = ALLOCATIONS.get().read();
    let (_, allocation) = allocations.range(..=address).next_back()?;
    allocation.contains(address, 1).then(|| allocation.clone())
}

/// It is the only plain device memory that does not own itself, so the program cannot free it and a reset leaves it.
pub(crate) fn is_graph_scratch(address: Address) -> bool {
    find(address).is_some_and(|found| found.kind == Kind::Device && matches!(found.owner, Owner::Nobody))
}

/// The allocation that holds the start of the range, which must then hold all of it. Nothing means ordinary memory.
pub fn find_range(address: Address, bytes: usize) -> Result<Option<Arc<Allocation>>> {
    valid(address != 0 && address.checked_add(bytes).is_some())?;
    let found = find(address);
    let mut last = found.clone();
    // Neighbouring mappings of reserved addresses form one range.
    while let Some(allocation) = last.take().filter(|allocation| allocation.end() < address + bytes) {
        last = find(allocation.end());
        valid(allocation.kind == Kind::Borrowed && last.as_ref().is_some_and(|next| next.kind == Kind::Borrowed))?;
    }
    Ok(found)
}

pub(crate) fn backend_memory(device: &Device, kind: MemoryKind, bytes: usize) -> Result<Box<dyn Memory>> {
    require(bytes <= isize::MAX as usize / 2, Error::OutOfMemory)?;
    match device.backend().allocate(kind, bytes) {
        Err(rosehip_device::Error::OutOfMemory) if device.pools.release_spare_memory() => {
            Ok(device.backend().allocate(kind, bytes)?)
        }
        outcome => Ok(outcome?),
    }
}

/// No bytes give the address zero.
pub fn allocate(device: &'static Device, kind: MemoryKind, bytes: usize, flags: u32) -> Result<Address> {
    capture::forbid_unsafe_call()?;
    if bytes == 0 {
        return Ok(0);
    }
    let memory = backend_memory(device, kind, bytes)?;
    let kind = match kind {
        MemoryKind::Device => Kind::Device,
        MemoryKind::Pinned => Kind::Pinned,
        MemoryKind::Managed => Kind::Managed,
    };
    let allocation = Allocation::new(memory.address(), bytes, kind, device.ordinal());
    Ok(track(Allocation { flags, owner: Owner::Itself(memory), ..allocation }))
}

/// Frees the allocation that starts here, if it is of an accepted kind, once its device is idle.
pub fn free(address: Address, accepts: impl Fn(Kind) -> bool) -> Result<()> {
    capture::forbid_unsafe_call()?;
    if address == 0 {
        return Ok(());
    }
    let allocation = find(address).filter(|found| found.address == address && accepts(found.kind));
    let allocation = allocation.ok_or(Error::InvalidValue).inspect_err(|_| observe::refused_free(address))?;
    match (&allocation.owner, allocation.kind) {
        (_, Kind::Borrowed) => Err(Error::InvalidValue),
        (Owner::Itself(_), _) => {
            forbid_device_wait_in_callback()?;
            let waited = allocation.wait_until_unused();
            claim(&allocation)?;
            waited
        }
        (Owner::Pool(pool), _) => {
            pool.device().start()?.note_pool_use(address, true)?;
            claim(&allocation)?;
            pool.take_back_from_host(address)
        }
        (Owner::Nobody, Kind::Graph) => {
            forbid_device_wait_in_callback()?;
            graph::free_allocation(address, || allocation.wait_until_unused())
        }
        (Owner::Nobody, _) => Err(Error::InvalidValue),
    }
}

/// Takes it off the map, unless another thread has freed it meanwhile.
fn claim(allocation: &Arc<Allocation>) -> Result<()> {
    let mut allocations = ALLOCATIONS.get().write();
    valid(allocations.get(&allocation.address).is_some_and(|present| Arc::ptr_eq(present, allocation)))?;
    allocations.remove(&allocation.address);
    drop(allocations);
    observe::freed(allocation);
    Ok(())
}

/// The device is idle.
pub(crate) fn free_all(device: &'static Device) {
    let mut freed = Vec::new();
    ALLOCATIONS.get().write().retain(|_, allocation| {
        let is_freed = allocation.device == device.ordinal() && !matches!(allocation.owner, Owner::Nobody);
        freed.extend(is_freed.then(|| allocation.clone()));
        !is_freed
    });
    for allocation in freed.iter().filter(|allocation| allocation.is_used_by_other_devices.load(Ordering::Acquire)) {
        // Another device's fault is not this one's concern.
        let _ = allocation.wait_until_unused();
    }
    freed.iter().for_each(|allocation| observe::freed(allocation));
    array::destroy_all(device);
    graph::free_allocations(device);
    exported::forget_closed();
    device.pools.reset(device);
}

/// Lends the program's own memory to the devices.
///
/// # Safety
/// If the range is mapped, it stays so until [`unregister`].
pub unsafe fn register(device: &'static Device, address: Address, bytes: usize, flags: u32) -> Result<()> {
    capture::forbid_unsafe_call()?;
    let end = address.checked_add(bytes).ok_or(Error::InvalidValue)?;
    valid(address != 0 && bytes != 0 && is_mapped(address, bytes))?;
    let last = ALLOCATIONS.get().read().range(..end).next_back().map(|(_, allocation)| allocation.clone());
    match last.filter(|allocation| allocation.end() > address) {
        // Programs free registered memory without saying so, and later get the same address again.
        Some(stale) if stale.kind == Kind::Registered && stale.address == address => {
            drop(stale);
            unregister(address)?
        }
        Some(overlap) if overlap.kind == Kind::Registered => return Err(Error::HostMemoryAlreadyRegistered),
        Some(_) => return Err(Error::InvalidValue),
        None => {}
    }
    // SAFETY: the range is mapped, and the caller keeps it so.
    let memory = unsafe { device.backend().register(address, bytes) }?;
    let allocation = Allocation::new(address, bytes, Kind::Registered, device.ordinal());
    track(Allocation { flags, owner: Owner::Itself(memory), ..allocation });
    Ok(())
}

pub fn unregister(address: Address) -> Result<()> {
    valid(address != 0)?;
    free(address, |kind| kind == Kind::Registered)
        .map_err(|error| if error == Error::InvalidValue { Error::HostMemoryNotRegistered } else { error })
}

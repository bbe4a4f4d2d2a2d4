//! Allocating, registering and freeing memory.

use rosehip_core::MemoryKind;
use rosehip_core::memory::{self, Kind, PITCH_ALIGNMENT};

use crate::prelude::*;

/// The result is null after a failure.
fn allocate(result: Out<Ptr>, kind: MemoryKind, bytes: usize, flags: u32) -> Status {
    result.set(Ptr(0))?;
    result.set(Ptr(memory::allocate(Device::current()?, kind, bytes, flags)?))
}

#[hip("4.2")]
fn hipMalloc(result: Out<Ptr>, bytes: usize) -> Status {
    allocate(result, MemoryKind::Device, bytes, 0)
}

#[hip("4.2")]
fn hipExtMallocWithFlags(result: Out<Ptr>, bytes: usize, flags: u32) -> Status {
    valid(flags <= hipDeviceMallocContiguous)?;
    if flags == hipMallocSignalMemory {
        // The host reads and writes a signal directly.
        valid(bytes == size_of::<u64>())?;
        return allocate(result, MemoryKind::Pinned, bytes, 0);
    }
    allocate(result, MemoryKind::Device, bytes, flags)
}

#[hip("4.2")]
fn hipMallocManaged(result: Out<Ptr>, bytes: usize, #[default(hipMemAttachGlobal)] flags: u32) -> Status {
    valid(bytes != 0 && (flags == hipMemAttachGlobal || flags == hipMemAttachHost))?;
    allocate(result, MemoryKind::Managed, bytes, flags)
}

const HOST_ALLOC_FLAGS: u32 =
    hipHostAllocPortable | hipHostAllocMapped | hipHostAllocWriteCombined | hipHostAllocUncached;

#[hip("4.2")]
fn hipHostMalloc(result: Out<Ptr>, bytes: usize, flags: u32) -> Status {
    const COHERENCE: u32 = hipHostMallocCoherent | hipHostMallocNonCoherent;
    valid(flags & !(HOST_ALLOC_FLAGS | hipHostMallocNumaUser | COHERENCE) == 0 && flags & COHERENCE != COHERENCE)?;
    allocate(result, MemoryKind::Pinned, bytes, flags)
}

#[hip("4.2")]
fn hipHostAlloc(result: Out<Ptr>, bytes: usize, flags: u32) -> Status {
    valid(flags & !HOST_ALLOC_FLAGS == 0)?;
    hipHostMalloc(result, bytes, flags)
}

#[hip("4.2", deprecated)]
fn hipMallocHost(result: Out<Ptr>, bytes: usize) -> Status {
    hipHostMalloc(result, bytes, 0)
}

#[hip("4.2", deprecated)]
fn hipMemAllocHost(result: Out<Ptr>, bytes: usize) -> Status {
    hipHostMalloc(result, bytes, 0)
}

#[hip("4.2")]
fn hipMallocPitch(result: Out<Ptr>, pitch: Out<usize>, width: usize, height: usize) -> Status {
    valid(!result.is_null() && !pitch.is_null())?;
    let padded = width.checked_next_multiple_of(PITCH_ALIGNMENT).ok_or(Error::InvalidValue)?;
    hipMalloc(result, padded.checked_mul(height).ok_or(Error::OutOfMemory)?)?;
    pitch.set(if height == 0 { 0 } else { padded })
}

#[hip("4.2")]
fn hipMemAllocPitch(
    result: Out<hipDeviceptr_t>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
    element_bytes: u32,
) -> Status {
    valid(width != 0 && height != 0 && matches!(element_bytes, 4 | 8 | 16))?;
    hipMallocPitch(result, pitch, width, height)
}

#[hip("4.2")]
fn hipMalloc3D(result: Out<hipPitchedPtr>, extent: hipExtent) -> Status {
    result.set_with(|| {
        let pitch = extent.width.checked_next_multiple_of(PITCH_ALIGNMENT).ok_or(Error::InvalidValue)?;
        let bytes = pitch.checked_mul(extent.height).and_then(|slice| slice.checked_mul(extent.depth));
        let address = memory::allocate(Device::current()?, MemoryKind::Device, bytes.ok_or(Error::OutOfMemory)?, 0)?;
        let pitch = if address == 0 { 0 } else { pitch };
        Ok(hipPitchedPtr { ptr: Ptr(address), pitch, xsize: extent.width, ysize: extent.height })
    })
}

#[hip("4.2")]
fn hipFree(memory: Ptr) -> Status {
    Runtime::get()?;
    memory::free(memory.0, |kind| kind != Kind::Registered)
}

#[hip("4.2")]
fn hipHostFree(memory: Ptr) -> Status {
    hipFree(memory)
}

#[hip("4.2")]
fn hipFreeHost(memory: Ptr) -> Status {
    hipFree(memory)
}

#[hip("4.2")]
fn hipHostRegister(memory: Ptr, bytes: usize, flags: u32) -> Status {
    const KNOWN: u32 =
        hipHostRegisterPortable | hipHostRegisterMapped | hipHostRegisterIoMemory | hipHostRegisterReadOnly;
    valid(flags & !(KNOWN | hipExtHostRegisterUncached) == 0)?;
    // SAFETY: the program must keep the memory until it unregisters it.
    unsafe { memory::register(Device::current()?, memory.0, bytes, flags) }
}

#[hip("4.2")]
fn hipHostUnregister(memory: Ptr) -> Status {
    memory::unregister(memory.0)
}

#[hip("4.2")]
fn hipHostGetDevicePointer(result: Out<Ptr>, memory: Ptr, flags: u32) -> Status {
    let allocation = memory::find(memory.0).filter(|found| flags == 0 && !found.kind.is_on_device());
    result.set(Ptr(allocation.ok_or(Error::InvalidValue)?.device_address(memory.0)))
}

#[hip("4.2")]
fn hipHostGetFlags(flags: Out<u32>, memory: Ptr) -> Status {
    flags.set(memory::find(memory.0).filter(|found| found.kind.is_pinned()).ok_or(Error::InvalidValue)?.flags)
}

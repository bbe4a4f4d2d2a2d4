//! What an address belongs to.

use std::sync::atomic::Ordering;

use rosehip_core::memory::{self, Allocation, Array};

use crate::prelude::*;

const NO_DEVICE: i32 = -2;

fn allocation_at(pointer: ConstPtr) -> Result<Arc<Allocation>> {
    memory::find(pointer.0).ok_or(Error::InvalidValue)
}

#[hip("4.2")]
fn hipPointerGetAttributes(attributes: Out<hipPointerAttribute_t>, pointer: ConstPtr) -> Status {
    Runtime::get()?;
    let Some(allocation) = memory::find(pointer.0) else {
        return attributes.set(hipPointerAttribute_t { device: NO_DEVICE, ..zeroed() });
    };
    let kind = allocation.kind;
    attributes.set(hipPointerAttribute_t {
        r#type: if kind.is_managed() {
            hipMemoryTypeManaged
        } else if kind.is_pinned() {
            hipMemoryTypeHost
        } else {
            hipMemoryTypeDevice
        },
        device: allocation.device as i32,
        devicePointer: Ptr(allocation.device_address(pointer.0)),
        hostPointer: if kind.is_on_device() { Ptr(0) } else { pointer },
        isManaged: kind.is_managed().into(),
        allocationFlags: allocation.flags,
    })
}

/// The value has the width that AMD's library writes, since programs size their variables by that.
fn attribute_bytes(attribute: hipPointer_attribute, pointer: Ptr) -> (Vec<u8>, Status) {
    let found = allocation_at(pointer);
    let encode = |bytes: usize, absent: u64, read: &dyn Fn(&Allocation) -> Option<usize>| {
        let value = found.as_deref().ok().and_then(read);
        (value.map_or(absent, |value| value as u64).to_le_bytes()[..bytes].to_vec(), valid(value.is_some()))
    };
    match attribute {
        HIP_POINTER_ATTRIBUTE_MEMORY_TYPE if Array::find(pointer.0).is_some() => {
            (hipMemoryTypeArray.0.to_le_bytes().into(), Ok(()))
        }
        HIP_POINTER_ATTRIBUTE_MEMORY_TYPE => encode(4, 0, &|found| {
            Some(if found.kind.is_on_device() { hipMemoryTypeDevice } else { hipMemoryTypeHost }.0 as usize)
        }),
        HIP_POINTER_ATTRIBUTE_DEVICE_POINTER => encode(8, 0, &|found| Some(found.device_address(pointer.0))),
        HIP_POINTER_ATTRIBUTE_HOST_POINTER => encode(8, 0, &|found| (!found.kind.is_on_device()).then_some(pointer.0)),
        HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS => {
            encode(1, 0, &|found| Some(found.is_synchronous.load(Ordering::Acquire).into()))
        }
        HIP_POINTER_ATTRIBUTE_BUFFER_ID => encode(4, 0, &|found| Some(found.id / 8)),
        HIP_POINTER_ATTRIBUTE_IS_MANAGED => encode(1, 0, &|found| Some(found.kind.is_managed().into())),
        HIP_POINTER_ATTRIBUTE_DEVICE_ORDINAL => encode(4, NO_DEVICE as u64, &|found| Some(found.device)),
        HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR => encode(8, 0, &|found| Some(found.address)),
        HIP_POINTER_ATTRIBUTE_RANGE_SIZE => {
            let is_huge = found.as_ref().is_ok_and(|found| found.bytes > u32::MAX as usize);
            encode(if is_huge { 8 } else { 4 }, 0, &|found| Some(found.bytes))
        }
        HIP_POINTER_ATTRIBUTE_MAPPED => encode(1, 0, &|_| Some(1)),
        HIP_POINTER_ATTRIBUTE_ACCESS_FLAGS => (encode(4, 0, &|found| Some(found.flags as usize)).0, Ok(())),
        HIP_POINTER_ATTRIBUTE_CONTEXT => encode(8, 0, &|found| Some(hipCtx_t::of(found.owner_device().ok()?).0)),
        HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE => {
            encode(4, 0, &|found| Some((found.kind == memory::Kind::Device).into()))
        }
        // HIP 7.2 declares these, and refuses them.
        HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE
        | HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES
        | HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE
        | HIP_POINTER_ATTRIBUTE_P2P_TOKENS => (Vec::new(), Err(Error::NotSupported)),
        _ => (Vec::new(), Err(Error::InvalidValue)),
    }
}

/// Writes a default even where it fails.
fn write_attribute(result: Ptr, attribute: hipPointer_attribute, pointer: Ptr) -> Result<Status> {
    valid(!pointer.is_null())?;
    let (bytes, status) = attribute_bytes(attribute, pointer);
    // SAFETY: the result has the attribute's size.
    unsafe { result.typed::<u8>() }.set_all(&bytes).map(|()| status)
}

#[hip("5.0")]
fn hipPointerGetAttribute(result: Ptr, attribute: hipPointer_attribute, pointer: hipDeviceptr_t) -> Status {
    write_attribute(result, attribute, pointer)?
}

/// An attribute that the memory lacks gets its default, and is no error.
#[hip("5.0")]
fn hipDrvPointerGetAttributes(
    count: u32,
    attributes: Out<hipPointer_attribute>,
    results: Out<Ptr>,
    pointer: hipDeviceptr_t,
) -> Status {
    valid(count != 0)?;
    (0..count as usize).try_for_each(|index| {
        write_attribute(results.input().at(index)?, attributes.input().at(index)?, pointer).map(drop)
    })
}

#[hip("4.2")]
fn hipPointerSetAttribute(value: ConstPtr, attribute: hipPointer_attribute, pointer: hipDeviceptr_t) -> Status {
    valid(attribute == HIP_POINTER_ATTRIBUTE_SYNC_MEMOPS && !pointer.is_null())?;
    // SAFETY: the value is a boolean, whose first byte says all.
    let is_synchronous = unsafe { value.typed::<u8>() }.get()? != 0;
    allocation_at(pointer)
        .map_err(|_| Error::InvalidDevicePointer)?
        .is_synchronous
        .store(is_synchronous, Ordering::Release);
    Ok(())
}

#[hip("4.2")]
fn hipMemPtrGetInfo(pointer: Ptr, bytes: Out<usize>) -> Status {
    bytes.set(if pointer.is_null() { 0 } else { allocation_at(pointer)?.bytes })
}

#[hip("4.2")]
fn hipMemGetAddressRange(start: Out<hipDeviceptr_t>, bytes: Out<usize>, pointer: hipDeviceptr_t) -> Status {
    let allocation = allocation_at(pointer).map_err(|_| Error::NotFound)?;
    start.offer(Ptr(allocation.address));
    bytes.offer(allocation.bytes);
    Ok(())
}

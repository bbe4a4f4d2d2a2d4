//! Memory that the program maps itself.

use rosehip_core::Access;
use rosehip_core::memory::mapped::{self, Physical};

use crate::interprocess::{export_file, with_imported_file};
use crate::prelude::*;

const ACCESS_FLAGS: [(hipMemAccessFlags, Access); 3] = [
    (hipMemAccessFlagsProtNone, Access::None),
    (hipMemAccessFlagsProtRead, Access::Read),
    (hipMemAccessFlagsProtReadWrite, Access::ReadWrite),
];

/// A CPU device's memory is the host's, so it stands for the host.
fn device_at(location: hipMemLocation) -> Result<&'static Device> {
    if location.r#type == hipMemLocationTypeHost {
        let device = Device::current()?;
        return require(device.properties().shares_host_memory, Error::NotSupported).map(|()| device);
    }
    location.device().recode(Error::InvalidDevice, Error::InvalidValue)
}

fn device_for(prop: hipMemAllocationProp) -> Result<&'static Device> {
    valid([hipMemAllocationTypePinned, hipMemAllocationTypeUncached].contains(&prop.r#type))?;
    device_at(prop.location)
}

#[hip("5.1")]
fn hipMemGetAllocationGranularity(
    granularity: Out<usize>,
    prop: In<hipMemAllocationProp>,
    option: hipMemAllocationGranularity_flags,
) -> Status {
    valid([hipMemAllocationGranularityMinimum, hipMemAllocationGranularityRecommended].contains(&option))?;
    granularity.set_with(|| mapped::granularity(device_for(prop.get()?)?))
}

#[hip("5.1")]
fn hipMemAddressReserve(ptr: Out<Ptr>, size: usize, alignment: usize, addr: Ptr, flags: c_ulonglong) -> Status {
    valid(flags == 0)?;
    ptr.set_with(|| mapped::reserve(Device::current()?, size, alignment, addr.0).map(Ptr))
}

#[hip("5.1")]
fn hipMemAddressFree(dev_ptr: Ptr, size: usize) -> Status {
    mapped::unreserve(dev_ptr.0, size)
}

#[hip("5.1", partly = "only a CPU device can make pages on the host")]
fn hipMemCreate(
    handle: Out<hipMemGenericAllocationHandle_t>,
    size: usize,
    prop: In<hipMemAllocationProp>,
    flags: c_ulonglong,
) -> Status {
    let prop = prop.get()?;
    // SAFETY: both members are the same number.
    let handle_type = unsafe { prop.anonymous.requestedHandleType };
    valid(flags == 0)?;
    // Programs leave the type unset, so only exporting refuses a bad one.
    let is_exportable = handle_type == hipMemHandleTypePosixFileDescriptor;
    let create =
        || Physical::create(device_for(prop)?, size, is_exportable, prop.location.r#type == hipMemLocationTypeHost);
    handle.set_with(|| create().map(hipMemGenericAllocationHandle_t))
}

#[hip("5.1")]
fn hipMemRelease(handle: hipMemGenericAllocationHandle_t) -> Status {
    Physical::find(handle.0)?.release()
}

#[hip("5.1")]
fn hipMemRetainAllocationHandle(handle: Out<hipMemGenericAllocationHandle_t>, addr: Ptr) -> Status {
    handle.set_with(|| Ok(hipMemGenericAllocationHandle_t(Physical::mapped_at(addr.0)?.retain())))
}

#[hip("5.1")]
fn hipMemGetAllocationPropertiesFromHandle(
    prop: Out<hipMemAllocationProp>,
    handle: hipMemGenericAllocationHandle_t,
) -> Status {
    let physical = Physical::find(handle.0)?;
    let handle_type = if physical.is_exportable { hipMemHandleTypePosixFileDescriptor } else { hipMemHandleTypeNone };
    prop.set(hipMemAllocationProp {
        r#type: hipMemAllocationTypePinned,
        anonymous: MemAllocationPropChoice { requestedHandleType: handle_type },
        location: match physical.is_on_host {
            true => hipMemLocation { r#type: hipMemLocationTypeHost, id: 0 },
            false => hipMemLocation { r#type: hipMemLocationTypeDevice, id: physical.device.ordinal() as i32 },
        },
        win32HandleMetaData: Ptr(0),
        allocFlags: MemAllocationPropAllocFlags { compressionType: 0, gpuDirectRDMACapable: 0, usage: 0 },
    })
}

#[hip("5.1")]
fn hipMemMap(
    ptr: Ptr,
    size: usize,
    offset: usize,
    handle: hipMemGenericAllocationHandle_t,
    flags: c_ulonglong,
) -> Status {
    valid(flags == 0)?;
    Physical::find(handle.0)?.map(ptr.0, size, offset)
}

#[hip("5.1")]
fn hipMemUnmap(ptr: Ptr, size: usize) -> Status {
    mapped::unmap(ptr.0, size)
}

#[hip("5.1")]
fn hipMemSetAccess(ptr: Ptr, size: usize, desc: In<hipMemAccessDesc>, count: usize) -> Status {
    let change = |desc: hipMemAccessDesc| {
        let (_, access) =
            ACCESS_FLAGS.into_iter().find(|&(flags, _)| flags == desc.flags).ok_or(Error::InvalidValue)?;
        Ok((device_at(desc.location)?, access))
    };
    mapped::set_access(ptr.0, size, &desc.list(count)?.into_iter().map(change).collect::<Result<Vec<_>>>()?)
}

#[hip("5.1")]
fn hipMemGetAccess(flags: Out<c_ulonglong>, location: In<hipMemLocation>, ptr: Ptr) -> Status {
    let access = mapped::access(ptr.0, device_at(location.get()?)?)?;
    flags.set(ACCESS_FLAGS[access as usize].0.0.into())
}

#[hip("5.1")]
fn hipMemExportToShareableHandle(
    shareable_handle: Ptr,
    handle: hipMemGenericAllocationHandle_t,
    handle_type: hipMemAllocationHandleType,
    flags: c_ulonglong,
) -> Status {
    valid(flags == 0)?;
    export_file(shareable_handle, handle_type, || Physical::find(handle.0)?.export())
}

#[hip("5.1")]
fn hipMemImportFromShareableHandle(
    handle: Out<hipMemGenericAllocationHandle_t>,
    os_handle: Ptr,
    sh_handle_type: hipMemAllocationHandleType,
) -> Status {
    let import = || with_imported_file(os_handle, sh_handle_type, |file| Physical::import(Device::current()?, file));
    handle.set_with(|| import().map(hipMemGenericAllocationHandle_t))
}

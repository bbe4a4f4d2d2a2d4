//! Stream-ordered allocation, and its pools.

use rosehip_core::graph::forbid_unsafe_call;
use rosehip_core::memory::{Pool, PoolOptions, Usage};

use crate::prelude::*;

impl hipMemPool_t {
    pub fn get(self) -> Result<Arc<Pool>> {
        Pool::find(self.0)
    }
}

impl hipMemLocation {
    pub fn device(self) -> Result<&'static Device> {
        valid(self.r#type == hipMemLocationTypeDevice)?;
        Device::get(self.id)
    }
}

impl hipMemPoolProps {
    pub fn device(&self) -> Result<&'static Device> {
        valid(self.allocType == hipMemAllocationTypePinned)?;
        self.location.device().recode(Error::InvalidDevice, Error::InvalidValue)
    }
}

#[hip("5.1")]
fn hipMallocAsync(result: Out<Ptr>, bytes: usize, stream: hipStream_t) -> Status {
    result.set_with(|| {
        let stream = stream.get_resource()?;
        Pool::current_of(stream.device()).allocate(bytes, &stream).map(Ptr)
    })
}

#[hip("5.1")]
fn hipMallocFromPoolAsync(result: Out<Ptr>, bytes: usize, pool: hipMemPool_t, stream: hipStream_t) -> Status {
    result.set_with(|| pool.get()?.allocate(bytes, &*stream.get_resource()?).map(Ptr))
}

#[hip("5.1")]
fn hipFreeAsync(memory: Ptr, stream: hipStream_t) -> Status {
    let stream = stream.get_resource()?;
    if memory.is_null() { Ok(()) } else { stream.free(memory.0) }
}

#[hip("5.1")]
fn hipMemPoolCreate(pool: Out<hipMemPool_t>, properties: In<hipMemPoolProps>) -> Status {
    let properties = properties.get()?;
    forbid_unsafe_call()?;
    let options =
        PoolOptions { max_bytes: properties.maxSize, handle_types: properties.handleTypes.0, ..PoolOptions::default() };
    pool.set_with(|| Ok(hipMemPool_t(Pool::new(properties.device()?, options).id())))
}

#[hip("5.1")]
fn hipMemPoolDestroy(pool: hipMemPool_t) -> Status {
    forbid_unsafe_call()?;
    pool.get()?.destroy()
}

#[hip("5.1")]
fn hipDeviceGetDefaultMemPool(pool: Out<hipMemPool_t>, device: i32) -> Status {
    pool.set_with(|| Ok(hipMemPool_t(Pool::default_of(Device::get(device)?).id())))
}

#[hip("5.1")]
fn hipDeviceGetMemPool(pool: Out<hipMemPool_t>, device: i32) -> Status {
    let device = Device::get(device).recode(Error::InvalidDevice, Error::InvalidValue)?;
    pool.set(hipMemPool_t(Pool::current_of(device).id()))
}

#[hip("5.1")]
fn hipDeviceSetMemPool(device: i32, pool: hipMemPool_t) -> Status {
    let (device, pool) = (Device::get(device).recode(Error::InvalidDevice, Error::InvalidValue)?, pool.get()?);
    forbid_unsafe_call()?;
    require(pool.device() == device, Error::InvalidDevice).map(|()| pool.make_current())
}

#[hip("5.1")]
fn hipMemPoolTrimTo(pool: hipMemPool_t, bytes_to_keep: usize) -> Status {
    pool.get()?.trim_to(bytes_to_keep as u64);
    Ok(())
}

/// Where an attribute is kept, and what may be written there.
pub enum Attribute<'a> {
    Switch(&'a mut bool),
    Bytes(&'a mut u64),
    Current(&'a mut Usage),
    /// Writing zero starts it afresh. As on AMD, it then reads zero until the next allocation.
    Peak(&'a mut Usage),
}

impl Attribute<'_> {
    pub fn read_into(self, value: Ptr) -> Status {
        // SAFETY: a switch is an `int` in C, and the others have 64 bits.
        let (switch, bytes) = unsafe { (value.typed::<i32>(), value.typed::<u64>()) };
        match self {
            Self::Switch(is_on) => switch.set((*is_on).into()),
            Self::Bytes(count) => bytes.set(*count),
            Self::Current(usage) => bytes.set(usage.now),
            Self::Peak(usage) => bytes.set(usage.peak),
        }
    }

    pub fn write_from(self, value: Ptr) -> Status {
        // SAFETY: a switch is an `int` in C, and the others have 64 bits.
        let (switch, bytes) = unsafe { (value.typed::<i32>(), value.typed::<u64>()) };
        match self {
            Self::Switch(is_on) => *is_on = switch.get()? != 0,
            Self::Bytes(count) => *count = bytes.get()?,
            Self::Peak(usage) if bytes.get()? == 0 => usage.peak = 0,
            Self::Current(_) | Self::Peak(_) => return Err(Error::InvalidValue),
        }
        Ok(())
    }
}

fn attribute(options: &mut PoolOptions, name: hipMemPoolAttr) -> Result<Attribute<'_>> {
    Ok(match name {
        hipMemPoolReuseFollowEventDependencies => Attribute::Switch(&mut options.follows_event_dependencies),
        hipMemPoolReuseAllowOpportunistic => Attribute::Switch(&mut options.is_opportunistic),
        hipMemPoolReuseAllowInternalDependencies => Attribute::Switch(&mut options.adds_dependencies),
        hipMemPoolAttrReleaseThreshold => Attribute::Bytes(&mut options.release_threshold),
        hipMemPoolAttrReservedMemCurrent => Attribute::Current(&mut options.reserved),
        hipMemPoolAttrReservedMemHigh => Attribute::Peak(&mut options.reserved),
        hipMemPoolAttrUsedMemCurrent => Attribute::Current(&mut options.used),
        hipMemPoolAttrUsedMemHigh => Attribute::Peak(&mut options.used),
        _ => return Err(Error::InvalidValue),
    })
}

#[hip("5.1")]
fn hipMemPoolGetAttribute(pool: hipMemPool_t, name: hipMemPoolAttr, value: Ptr) -> Status {
    pool.get()?.with_options(|options| attribute(options, name)?.read_into(value))
}

#[hip("5.1")]
fn hipMemPoolSetAttribute(pool: hipMemPool_t, name: hipMemPoolAttr, value: Ptr) -> Status {
    pool.get()?.with_options(|options| attribute(options, name)?.write_from(value))
}

#[hip("5.1", partly = "the flags read back; a peer that can reach the memory is never denied it")]
fn hipMemPoolSetAccess(pool: hipMemPool_t, grants: In<hipMemAccessDesc>, count: usize) -> Status {
    let pool = pool.get()?;
    require(count <= Runtime::get()?.devices().len(), Error::InvalidDevice)?;
    let check = |grant: &hipMemAccessDesc| {
        let device = grant.location.device()?;
        valid(
            [hipMemAccessFlagsProtNone, hipMemAccessFlagsProtRead, hipMemAccessFlagsProtReadWrite]
                .contains(&grant.flags),
        )?;
        let is_possible = match device == pool.device() {
            true => grant.flags == hipMemAccessFlagsProtReadWrite,
            false => grant.flags == hipMemAccessFlagsProtNone || device.can_access(pool.device()),
        };
        require(is_possible, Error::InvalidDevice).map(|()| (device.ordinal(), grant.flags.0))
    };
    let grants = grants.list(count)?.iter().map(check).collect::<Result<Vec<_>>>()?;
    pool.with_options(|options| options.access.extend(grants));
    Ok(())
}

#[hip("5.1")]
fn hipMemPoolGetAccess(flags: Out<hipMemAccessFlags>, pool: hipMemPool_t, location: Out<hipMemLocation>) -> Status {
    let (pool, device) = (pool.get()?, location.get()?.device().recode(Error::InvalidDevice, Error::InvalidValue)?);
    let granted = pool.with_options(|options| options.access.get(&device.ordinal()).copied().unwrap_or(0));
    flags.set(if device == pool.device() { hipMemAccessFlagsProtReadWrite } else { hipMemAccessFlags(granted) })
}

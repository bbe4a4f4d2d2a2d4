//! Advice about managed memory, and prefetches of it.

use rosehip_core::memory::{self, Change, Location};

use crate::prelude::*;

const HOST: i32 = -1;
const NOWHERE: i32 = -2;

fn location(device: i32) -> Result<Location> {
    if device == HOST { Ok(Location::Host) } else { Ok(Location::Device(Device::get(device)?.ordinal())) }
}

fn number(location: Option<Location>) -> i32 {
    match location {
        Some(Location::Device(ordinal)) => ordinal as i32,
        Some(Location::Host) => HOST,
        None => NOWHERE,
    }
}

fn number_of(location: hipMemLocation) -> Result<i32> {
    match location.r#type {
        hipMemLocationTypeDevice => Device::get(location.id).map(|_| location.id),
        hipMemLocationTypeHost | hipMemLocationTypeHostNuma | hipMemLocationTypeHostNumaCurrent => Ok(HOST),
        _ => Err(Error::InvalidValue),
    }
}

#[hip("4.2")]
fn hipMemPrefetchAsync(memory: ConstPtr, bytes: usize, device: i32, #[default(0)] stream: hipStream_t) -> Status {
    valid(!memory.is_null() && bytes != 0)?;
    stream.get()?.prefetch(memory.0, bytes, location(device)?)
}

#[hip("7.1")]
fn hipMemPrefetchAsync_v2(
    memory: ConstPtr,
    bytes: usize,
    to: hipMemLocation,
    flags: u32,
    #[default(0)] stream: hipStream_t,
) -> Status {
    valid(flags == 0)?;
    hipMemPrefetchAsync(memory, bytes, number_of(to)?, stream)
}

#[hip("4.2")]
fn hipMemAdvise(memory: ConstPtr, bytes: usize, advice: hipMemoryAdvise, device: i32) -> Status {
    let change = match advice {
        hipMemAdviseSetReadMostly => Change::ReadMostly(true),
        hipMemAdviseUnsetReadMostly => Change::ReadMostly(false),
        hipMemAdviseSetCoarseGrain => Change::CoarseGrained(true),
        hipMemAdviseUnsetCoarseGrain => Change::CoarseGrained(false),
        hipMemAdviseSetPreferredLocation => Change::Preferred(Some(location(device)?)),
        hipMemAdviseUnsetPreferredLocation => Change::Preferred(None),
        hipMemAdviseSetAccessedBy => Change::AccessedBy(location(device)?, true),
        hipMemAdviseUnsetAccessedBy => Change::AccessedBy(location(device)?, false),
        _ => return Err(Error::InvalidValue),
    };
    memory::advise(memory.0, bytes, change)
}

#[hip("7.1")]
fn hipMemAdvise_v2(memory: ConstPtr, bytes: usize, advice: hipMemoryAdvise, location: hipMemLocation) -> Status {
    let needs_location = [hipMemAdviseSetPreferredLocation, hipMemAdviseSetAccessedBy, hipMemAdviseUnsetAccessedBy];
    hipMemAdvise(memory, bytes, advice, if needs_location.contains(&advice) { number_of(location)? } else { HOST })
}

#[hip("4.2")]
fn hipMemRangeGetAttribute(
    result: Ptr,
    result_bytes: usize,
    attribute: hipMemRangeAttribute,
    memory: ConstPtr,
    bytes: usize,
) -> Status {
    let advice = memory::advice_of(memory.0, bytes)?;
    let allocation = memory::find(memory.0);
    let is_advisable =
        allocation.as_ref().is_none_or(|found| found.kind.is_managed() || found.kind == memory::Kind::Registered);
    valid(is_advisable || attribute == hipMemRangeAttributeCoherencyMode)?;
    let count = result_bytes / size_of::<i32>();
    valid(count > 0 && result_bytes.is_multiple_of(size_of::<i32>()))?;
    let values = match attribute {
        hipMemRangeAttributeReadMostly => vec![advice.is_read_mostly.into()],
        hipMemRangeAttributePreferredLocation => vec![number(advice.preferred)],
        hipMemRangeAttributeLastPrefetchLocation => vec![number(advice.last_prefetch)],
        hipMemRangeAttributeAccessedBy => {
            advice.accessed_by.into_iter().map(Some).chain(std::iter::repeat(None)).map(number).take(count).collect()
        }
        hipMemRangeAttributeCoherencyMode => {
            let by_default = allocation.is_some_and(|found| match found.kind.is_on_device() {
                true => ![hipDeviceMallocFinegrained, hipDeviceMallocUncached].contains(&found.flags),
                false => found.flags & hipHostMallocNonCoherent != 0,
            });
            vec![advice.is_coarse_grained.unwrap_or(by_default).into()]
        }
        _ => return Err(Error::InvalidValue),
    };
    valid(values.len() == count)?;
    // SAFETY: the result has room for that many numbers.
    unsafe { result.typed::<i32>() }.set_all(&values)
}

#[hip("4.2")]
fn hipMemRangeGetAttributes(
    results: Out<Ptr>,
    result_bytes: Out<usize>,
    attributes: Out<hipMemRangeAttribute>,
    count: usize,
    memory: ConstPtr,
    bytes: usize,
) -> Status {
    valid(count != 0)?;
    (0..count).try_for_each(|index| {
        let (result, size) = (results.input().at(index)?, result_bytes.input().at(index)?);
        hipMemRangeGetAttribute(result, size, attributes.input().at(index)?, memory, bytes)
    })
}

/// Every stream and the host can always use managed memory together, so there is nothing to restrict.
#[hip("4.2")]
fn hipStreamAttachMemAsync(
    stream: hipStream_t,
    memory: Ptr,
    #[default(0)] bytes: usize,
    #[default(hipMemAttachSingle)] flags: u32,
) -> Status {
    let stream = stream.get()?;
    valid(
        matches!(flags, hipMemAttachGlobal | hipMemAttachHost) || (flags == hipMemAttachSingle && !stream.is_null()),
    )?;
    valid(match memory::find(memory.0) {
        Some(allocation) => allocation.kind.is_managed() && (bytes == 0 || bytes == allocation.bytes),
        None => !memory.is_null() && bytes != 0 && stream.device().properties().shares_host_memory,
    })
}

//! Batches of copies.

use rosehip_core::log::explain;
use rosehip_core::memory::Completion::Queued;
use rosehip_core::memory::{Place, Transfer};

use crate::copy::{linear, scaled, transfer};
use crate::pitched_copy::rows;
use crate::prelude::*;
use crate::volume_copy::{common_unit, texel_place};

/// What releases of HIP after 7.2 take to mean a swap, or an address that is read from memory. Other flags are hints.
const OPERATION_FLAGS: u32 = 0x200 | 0x400 | 0x800;

/// Checks every entry before any is submitted, and names the one at fault.
fn submit_batch(
    entries: impl Iterator<Item = Result<(Transfer, hipMemcpySrcAccessOrder)>>,
    failed: Out<usize>,
    stream: hipStream_t,
) -> Status {
    failed.offer(usize::MAX);
    let stream = stream.get()?;
    let blame = |(index, entry): (usize, Result<_>)| entry.inspect_err(|_| failed.offer(index));
    let entries = entries.enumerate().map(blame).collect::<Result<Vec<_>>>()?;
    valid(!entries.is_empty())?;
    entries.iter().try_for_each(|(transfer, _)| stream.copy(transfer, Queued))?;
    let must_wait = entries
        .iter()
        .any(|(transfer, order)| *order == hipMemcpySrcAccessOrderDuringApiCall && reads_host_memory_later(transfer));
    if must_wait && stream.capture_info()?.is_none() { stream.synchronize() } else { Ok(()) }
}

/// A queued copy has read ordinary memory by the time it returns, but not pinned or managed memory.
fn reads_host_memory_later(transfer: &Transfer) -> bool {
    let ([_, device], [_, pageable]) = (transfer.devices(), transfer.pageable_ranges());
    !transfer.is_empty() && device.is_none() && pageable.is_none()
}

/// Each set of attributes holds from the copy that its start names up to that of the next.
#[hip("7.1")]
fn hipMemcpyBatchAsync(
    to: Out<Ptr>,
    from: Out<Ptr>,
    sizes: Out<usize>,
    count: usize,
    attributes: Out<hipMemcpyAttributes>,
    attribute_starts: Out<usize>,
    attribute_count: usize,
    failed: Out<usize>,
    #[default(0)] stream: hipStream_t,
) -> Status {
    let starts = attribute_starts.input().list(attribute_count.min(count)).unwrap_or_default();
    let attributes_of = |index| {
        let set = starts.partition_point(|&start| start <= index).checked_sub(1)?;
        attributes.input().at(set).ok()
    };
    let entry = |index| {
        let (to, from, bytes) = (to.input().at(index)?, from.input().at(index)?, sizes.input().at(index)?);
        let (order, flags) =
            attributes_of(index).map_or((hipMemcpySrcAccessOrderStream, 0), |set| (set.srcAccessOrder, set.flags));
        if flags & OPERATION_FLAGS != 0 {
            return Err(explain(Error::NotSupported, "a batch can copy, but not swap or follow pointers"));
        }
        Ok((linear(to, from, bytes, hipMemcpyDefault)?, order))
    };
    submit_batch((0..count).map(entry), failed, stream)
}

impl hipMemcpy3DBatchOp {
    fn transfer(self) -> Result<Transfer> {
        let array_place = |operand: hipMemcpy3DOperand| match operand.r#type {
            hipMemcpyOperandTypeArray => {
                // SAFETY: the type says which member is set.
                let given = unsafe { operand.op.array };
                texel_place(given.array, [given.offset.x, given.offset.y, given.offset.z])
            }
            other => valid(other == hipMemcpyOperandTypePointer).map(|()| Place::default()),
        };
        let (to, from) = (array_place(self.dst)?, array_place(self.src)?);
        let (unit, hipExtent { width, height, depth }) = (common_unit(&to, &from)?, self.extent);
        let complete = |place: Place, operand: hipMemcpy3DOperand| {
            if place.array.is_some() {
                return Ok(place);
            }
            // SAFETY: it is not an array, so this member is set.
            let given = unsafe { operand.op.ptr };
            let pitch = scaled(if given.rowLength == 0 { width } else { given.rowLength }, unit)?;
            Ok::<_, Error>(Place { slice_rows: given.layerHeight, ..rows(given.ptr, pitch)? })
        };
        transfer(
            complete(to, self.dst)?,
            complete(from, self.src)?,
            [scaled(width, unit)?, height, depth],
            hipMemcpyDefault,
        )
    }
}

#[hip("7.1")]
fn hipMemcpy3DBatchAsync(
    count: usize,
    copies: Out<hipMemcpy3DBatchOp>,
    failed: Out<usize>,
    flags: c_ulonglong,
    #[default(0)] stream: hipStream_t,
) -> Status {
    valid(flags == 0)?;
    let entry = |index| {
        let copy = copies.input().at(index)?;
        Ok((copy.transfer()?, copy.srcAccessOrder))
    };
    submit_batch((0..count).map(entry), failed, stream)
}

//! Copies, fills, prefetches and advice. Each `unsafe` function also asks for a stream that is alive.

use std::ffi::{c_int, c_uint};

use rosehip_device::{Address, Advice, Pattern, Result, Rows, User};

use crate::context::Context;
use crate::driver::{Copy2d, Handle, Plane};
use crate::properties::{Attribute, attribute};

/// The driver works out the kind of memory from the address.
const UNIFIED_MEMORY: c_uint = 4;
const HOST_DEVICE: c_int = -1;
const MAX_PITCH: usize = i32::MAX as usize;

/// Whether one two-dimensional call can take rows with this pitch.
fn is_plain(rows: Rows, row_bytes: usize) -> bool {
    (row_bytes..=MAX_PITCH).contains(&rows.pitch)
}

fn row(rows: Rows, index: usize) -> Rows {
    Rows { address: rows.address + index * rows.pitch, ..rows }
}

/// # Safety
/// Both ranges stay valid until the copy has finished.
pub unsafe fn copy(context: &Context, stream: Handle, to: Rows, from: Rows, bytes: usize, rows: usize) -> Result<()> {
    if rows == 1 || (to.pitch == bytes && from.pitch == bytes) {
        // SAFETY: the caller vouches for the memory.
        return context.call(|driver| unsafe { (driver.copy)(to.address, from.address, bytes * rows, stream) });
    }
    if is_plain(to, bytes) && is_plain(from, bytes) {
        let plane = |side: Rows| Plane {
            memory_type: UNIFIED_MEMORY,
            device: side.address,
            pitch: side.pitch,
            ..Plane::default()
        };
        let copy = Copy2d { from: plane(from), to: plane(to), row_bytes: bytes, rows };
        // Within one GPU, the driver promises only the pitches that it chose itself.
        // SAFETY: as above, and the description is read before the call returns.
        if context.attempt(|driver| unsafe { (driver.copy_2d)(&raw const copy, stream) })? {
            return Ok(());
        }
    }
    // SAFETY: each row is part of the caller's ranges.
    (0..rows).try_for_each(|index| unsafe { copy(context, stream, row(to, index), row(from, index), bytes, 1) })
}

/// # Safety
/// The range stays valid until the fill has finished.
pub unsafe fn fill(
    context: &Context,
    stream: Handle,
    to: Rows,
    pattern: Pattern,
    bytes: usize,
    rows: usize,
) -> Result<()> {
    let size = pattern.bytes();
    let (address, count) = (to.address, bytes / size);
    let is_contiguous = rows == 1 || to.pitch == bytes;
    if is_contiguous && address.is_multiple_of(size) {
        // SAFETY: the caller vouches for the memory.
        context.call(|driver| unsafe {
            match pattern {
                Pattern::U8(value) => (driver.fill_8)(address, value, count * rows, stream),
                Pattern::U16(value) => (driver.fill_16)(address, value, count * rows, stream),
                Pattern::U32(value) => (driver.fill_32)(address, value, count * rows, stream),
            }
        })
    } else if is_contiguous {
        // The driver stores only aligned words, so each byte of the pattern is filled as a column.
        pattern.word().to_le_bytes().into_iter().take(size).enumerate().try_for_each(|(offset, byte)| {
            // SAFETY: the column is part of the caller's range.
            context.call(|driver| unsafe { (driver.fill_2d_8)(address + offset, size, byte, 1, count * rows, stream) })
        })
    } else if is_plain(to, bytes) && (address | to.pitch).is_multiple_of(size) {
        // SAFETY: the caller vouches for the memory.
        context.call(|driver| unsafe {
            match pattern {
                Pattern::U8(value) => (driver.fill_2d_8)(address, to.pitch, value, count, rows, stream),
                Pattern::U16(value) => (driver.fill_2d_16)(address, to.pitch, value, count, rows, stream),
                Pattern::U32(value) => (driver.fill_2d_32)(address, to.pitch, value, count, rows, stream),
            }
        })
    } else {
        // SAFETY: each row is part of the caller's range.
        (0..rows).try_for_each(|index| unsafe { fill(context, stream, row(to, index), pattern, bytes, 1) })
    }
}

/// # Safety
/// The range is managed memory that stays valid until it has been moved.
pub unsafe fn prefetch(context: &Context, stream: Handle, address: Address, bytes: usize, to_host: bool) -> Result<()> {
    if !pages_on_demand(context)? {
        return Ok(());
    }
    let destination = if to_host { HOST_DEVICE } else { context.device };
    // SAFETY: the caller vouches for the memory.
    context.call(|driver| unsafe { (driver.prefetch)(address, bytes, destination, stream) })
}

pub fn advise(context: &Context, address: Address, bytes: usize, advice: Advice) -> Result<()> {
    if !pages_on_demand(context)? {
        return Ok(());
    }
    // In `CUmem_advise`, the number after each takes it back.
    let (number, user, holds) = match advice {
        Advice::ReadMostly(holds) => (1, User::ThisDevice, holds),
        Advice::PreferredBy(user, holds) => (3, user, holds),
        Advice::AccessedBy(user, holds) => (5, user, holds),
    };
    let user = if user == User::Host { HOST_DEVICE } else { context.device };
    // SAFETY: the driver checks the range, and changes none of its bytes.
    context.call(|driver| unsafe { (driver.advise)(address, bytes, number + c_uint::from(!holds), user) })
}

/// Without that, the driver moves all managed memory itself at each launch.
fn pages_on_demand(context: &Context) -> Result<bool> {
    Ok(attribute(context.driver, context.device, Attribute::ConcurrentManagedAccess)? != 0)
}

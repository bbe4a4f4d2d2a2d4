//! Copies of rows, and copies to and from arrays, which the arguments describe.

use rosehip_core::memory::Completion::{Blocking, Queued};
use rosehip_core::memory::{Place, Transfer};

use crate::copy::{submit, transfer};
use crate::prelude::*;
use crate::properties::MAX_PITCH;

pub fn rows(start: Ptr, pitch: usize) -> Result<Place> {
    valid(pitch < MAX_PITCH).map(|()| Place::pitched(start.0, pitch))
}

/// `x` counts bytes.
fn in_array(array: hipArray_t, x: usize, y: usize) -> Result<Place> {
    Ok(array.get()?.place([x, y, 0]))
}

fn planar(
    to: Result<Place>,
    from: Result<Place>,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
) -> Result<Transfer> {
    transfer(to?, from?, [width, height, 1], kind)
}

#[hip("4.2", per_thread)]
fn hipMemcpy2D(
    to: Ptr,
    to_pitch: usize,
    from: ConstPtr,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    stream: DefaultStream,
) -> Status {
    submit(planar(rows(to, to_pitch), rows(from, from_pitch), width, height, kind), stream.0, Blocking)
}

#[hip("4.2", per_thread)]
fn hipMemcpy2DAsync(
    to: Ptr,
    to_pitch: usize,
    from: ConstPtr,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    #[default(0)] stream: hipStream_t,
) -> Status {
    submit(planar(rows(to, to_pitch), rows(from, from_pitch), width, height, kind), stream, Queued)
}

#[hip("4.2", per_thread)]
fn hipMemcpy2DToArray(
    to: hipArray_t,
    x: usize,
    y: usize,
    from: ConstPtr,
    pitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    stream: DefaultStream,
) -> Status {
    submit(planar(in_array(to, x, y), rows(from, pitch), width, height, kind), stream.0, Blocking)
}

#[hip("4.3", per_thread)]
fn hipMemcpy2DToArrayAsync(
    to: hipArray_t,
    x: usize,
    y: usize,
    from: ConstPtr,
    pitch: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    #[default(0)] stream: hipStream_t,
) -> Status {
    submit(planar(in_array(to, x, y), rows(from, pitch), width, height, kind), stream, Queued)
}

#[hip("4.2", per_thread)]
fn hipMemcpy2DFromArray(
    to: Ptr,
    pitch: usize,
    from: hipArray_const_t,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    stream: DefaultStream,
) -> Status {
    submit(planar(rows(to, pitch), in_array(from, x, y), width, height, kind), stream.0, Blocking)
}

#[hip("4.2", per_thread)]
fn hipMemcpy2DFromArrayAsync(
    to: Ptr,
    pitch: usize,
    from: hipArray_const_t,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
    #[default(0)] stream: hipStream_t,
) -> Status {
    submit(planar(rows(to, pitch), in_array(from, x, y), width, height, kind), stream, Queued)
}

#[hip("6.2")]
fn hipMemcpy2DArrayToArray(
    to: hipArray_t,
    to_x: usize,
    to_y: usize,
    from: hipArray_const_t,
    from_x: usize,
    from_y: usize,
    width: usize,
    height: usize,
    kind: hipMemcpyKind,
) -> Status {
    submit(planar(in_array(to, to_x, to_y), in_array(from, from_x, from_y), width, height, kind), NULL_STREAM, Blocking)
}

/// Copies a run of bytes that wraps from row to row of an array: the rest of one row, whole rows, and part of another.
fn wrapping(
    array: hipArray_t,
    [mut x, mut y]: [usize; 2],
    linear: Ptr,
    bytes: usize,
    stream: hipStream_t,
    orient: impl Fn(Place, Place, [usize; 3]) -> Result<Transfer>,
) -> Status {
    let array = array.get().recode(Error::InvalidHandle, Error::InvalidValue)?;
    let row_bytes = array.shape().byte_extent()[0];
    valid(x < row_bytes && !linear.is_null())?;
    let (mut pieces, mut done) = (Vec::new(), 0);
    while done < bytes {
        let width = (row_bytes - x).min(bytes - done);
        let height = if width == row_bytes { (bytes - done) / row_bytes } else { 1 };
        pieces.push(orient(
            array.clone().place([x, y, 0]),
            Place::pitched(linear.0 + done, width),
            [width, height, 1],
        )?);
        (x, y, done) = (0, y + height, done + width * height);
    }
    pieces.into_iter().try_for_each(|piece| submit(Ok(piece), stream, Blocking))
}

#[hip("4.2", deprecated)]
fn hipMemcpyToArray(to: hipArray_t, x: usize, y: usize, from: ConstPtr, bytes: usize, kind: hipMemcpyKind) -> Status {
    wrapping(to, [x, y], from, bytes, NULL_STREAM, |array, linear, extent| transfer(array, linear, extent, kind))
}

#[hip("4.2", per_thread, deprecated)]
fn hipMemcpyFromArray(
    to: Ptr,
    from: hipArray_const_t,
    x: usize,
    y: usize,
    bytes: usize,
    kind: hipMemcpyKind,
    stream: DefaultStream,
) -> Status {
    wrapping(from, [x, y], to, bytes, stream.0, |array, linear, extent| transfer(linear, array, extent, kind))
}

/// Within the first row of an array.
fn linear(to: Result<Place>, from: Result<Place>, bytes: usize, kind: hipMemcpyKind) -> Result<Transfer> {
    planar(to, from, bytes, 1, kind).recode(Error::InvalidHandle, Error::InvalidValue)
}

#[hip("4.2")]
fn hipMemcpyHtoA(to: hipArray_t, offset: usize, from: ConstPtr, bytes: usize) -> Status {
    submit(linear(in_array(to, offset, 0), rows(from, bytes), bytes, hipMemcpyHostToDevice), NULL_STREAM, Blocking)
}

#[hip("6.2")]
fn hipMemcpyHtoAAsync(to: hipArray_t, offset: usize, from: ConstPtr, bytes: usize, stream: hipStream_t) -> Status {
    submit(linear(in_array(to, offset, 0), rows(from, bytes), bytes, hipMemcpyHostToDevice), stream, Queued)
}

#[hip("4.2")]
fn hipMemcpyAtoH(to: Ptr, from: hipArray_t, offset: usize, bytes: usize) -> Status {
    submit(linear(rows(to, bytes), in_array(from, offset, 0), bytes, hipMemcpyDeviceToHost), NULL_STREAM, Blocking)
}

#[hip("6.2")]
fn hipMemcpyAtoHAsync(to: Ptr, from: hipArray_t, offset: usize, bytes: usize, stream: hipStream_t) -> Status {
    submit(linear(rows(to, bytes), in_array(from, offset, 0), bytes, hipMemcpyDeviceToHost), stream, Queued)
}

#[hip("6.2")]
fn hipMemcpyDtoA(to: hipArray_t, offset: usize, from: hipDeviceptr_t, bytes: usize) -> Status {
    submit(linear(in_array(to, offset, 0), rows(from, bytes), bytes, hipMemcpyDeviceToDevice), NULL_STREAM, Blocking)
}

#[hip("6.2")]
fn hipMemcpyAtoD(to: hipDeviceptr_t, from: hipArray_t, offset: usize, bytes: usize) -> Status {
    submit(linear(rows(to, bytes), in_array(from, offset, 0), bytes, hipMemcpyDeviceToDevice), NULL_STREAM, Blocking)
}

#[hip("6.2")]
fn hipMemcpyAtoA(to: hipArray_t, to_offset: usize, from: hipArray_t, from_offset: usize, bytes: usize) -> Status {
    let (to, from) = (in_array(to, to_offset, 0), in_array(from, from_offset, 0));
    submit(linear(to, from, bytes, hipMemcpyDeviceToDevice), NULL_STREAM, Blocking)
}

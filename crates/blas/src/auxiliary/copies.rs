//! Copies of vectors and matrices between the host and the device. They take no handle.

use crate::prelude::*;

#[repr(u32)]
#[derive(Clone, Copy)]
enum Direction {
    ToDevice = 1,
    ToHost = 2,
}

/// HIP's `hipPointerAttribute_t`.
#[repr(C)]
#[derive(Default)]
struct PointerAttributes {
    kind: u32,
    device: i32,
    on_device: Ptr,
    on_host: Ptr,
    is_managed: i32,
    flags: u32,
}

unsafe extern "C" {
    fn hipMemcpy(to: Ptr, from: Ptr, bytes: usize, direction: Direction) -> u32;
    fn hipMemcpyAsync(to: Ptr, from: Ptr, bytes: usize, direction: Direction, stream: hipStream_t) -> u32;
    fn hipMemcpy2D(
        to: Ptr,
        to_pitch: usize,
        from: Ptr,
        from_pitch: usize,
        width: usize,
        height: usize,
        direction: Direction,
    ) -> u32;
    fn hipMemcpy2DAsync(
        to: Ptr,
        to_pitch: usize,
        from: Ptr,
        from_pitch: usize,
        width: usize,
        height: usize,
        direction: Direction,
        stream: hipStream_t,
    ) -> u32;
    safe fn hipPointerGetAttributes(attributes: &mut PointerAttributes, pointer: Ptr) -> u32;
}

/// A matrix to copy. A vector is a matrix with one row, whose increment is its leading dimension.
struct Transfer {
    rows: Int,
    columns: Int,
    element_bytes: Int,
    /// Each end has its leading dimension.
    from: (Ptr, Int),
    to: (Ptr, Int),
}

impl Transfer {
    /// Without a stream, it waits.
    fn run(self, direction: Direction, stream: Option<hipStream_t>) -> Outcome {
        let Self { rows, columns, element_bytes, from: (from, from_spacing), to: (to, to_spacing) } = self;
        if rows == 0 || columns == 0 {
            return Ok(());
        }
        let fits = rows <= from_spacing && rows <= to_spacing;
        require(rows > 0 && columns > 0 && element_bytes > 0 && fits, Failure::InvalidSize)?;
        require(!from.is_null() && !to.is_null(), Failure::InvalidPointer)?;
        let bytes = |elements: Int| elements.checked_mul(element_bytes).map(|n| n as usize).ok_or(Failure::InvalidSize);
        let width = bytes(rows)?;
        let height = columns as usize;
        let whole = width.checked_mul(height).ok_or(Failure::InvalidSize)?;
        let from_pitch = bytes(from_spacing)?;
        let to_pitch = bytes(to_spacing)?;
        let is_contiguous = from_pitch == width && to_pitch == width;
        // SAFETY: the program vouches for both ends.
        let code = unsafe {
            match stream {
                None if is_contiguous => hipMemcpy(to, from, whole, direction),
                None => hipMemcpy2D(to, to_pitch, from, from_pitch, width, height, direction),
                Some(stream) if is_contiguous => hipMemcpyAsync(to, from, whole, direction, stream),
                Some(stream) => hipMemcpy2DAsync(to, to_pitch, from, from_pitch, width, height, direction, stream),
            }
        };
        require(code == 0, Failure::Internal)
    }
}

/// Tells the `set` functions from the `get` ones.
trait Way {
    const DIRECTION: Direction;
}

enum Set {}
enum Get {}

impl Way for Set {
    const DIRECTION: Direction = Direction::ToDevice;
}

impl Way for Get {
    const DIRECTION: Direction = Direction::ToHost;
}

#[blas(set_vector<Set>, get_vector<Get>, no_batched, no_strided, no_hip_64)]
fn copy_vector<W: Way>(n: Int, element_bytes: Int, x: ConstPtr, incx: Int, y: Ptr, incy: Int) -> Outcome {
    Transfer { rows: 1, columns: n, element_bytes, from: (x, incx), to: (y, incy) }.run(W::DIRECTION, None)
}

#[blas(set_vector_async<Set>, get_vector_async<Get>, no_batched, no_strided, no_hip_64)]
fn copy_vector_async<W: Way>(
    n: Int,
    element_bytes: Int,
    x: ConstPtr,
    incx: Int,
    y: Ptr,
    incy: Int,
    stream: hipStream_t,
) -> Outcome {
    Transfer { rows: 1, columns: n, element_bytes, from: (x, incx), to: (y, incy) }.run(W::DIRECTION, Some(stream))
}

#[blas(set_matrix<Set>, get_matrix<Get>, no_batched, no_strided, no_hip_64)]
fn copy_matrix<W: Way>(
    rows: Int,
    columns: Int,
    element_bytes: Int,
    a: ConstPtr,
    lda: Int,
    b: Ptr,
    ldb: Int,
) -> Outcome {
    Transfer { rows, columns, element_bytes, from: (a, lda), to: (b, ldb) }.run(W::DIRECTION, None)
}

#[blas(set_matrix_async<Set>, get_matrix_async<Get>, no_batched, no_strided, no_hip_64)]
fn copy_matrix_async<W: Way>(
    rows: Int,
    columns: Int,
    element_bytes: Int,
    a: ConstPtr,
    lda: Int,
    b: Ptr,
    ldb: Int,
    stream: hipStream_t,
) -> Outcome {
    Transfer { rows, columns, element_bytes, from: (a, lda), to: (b, ldb) }.run(W::DIRECTION, Some(stream))
}

/// Where a kernel finds this memory. Returns nothing for the host's ordinary memory.
pub fn device_address(pointer: Ptr) -> Option<Ptr> {
    let mut attributes = PointerAttributes::default();
    let is_known = !pointer.is_null() && hipPointerGetAttributes(&mut attributes, pointer) == 0;
    Some(attributes.on_device).filter(|address| is_known && !address.is_null())
}

#[hip]
fn rocblas_pointer_to_mode(pointer: Ptr) -> rocblas_pointer_mode {
    if device_address(pointer) == Some(pointer) { rocblas_pointer_mode_device } else { rocblas_pointer_mode_host }
}

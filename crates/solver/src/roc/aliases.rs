//! Old names for rocBLAS's functions.

use crate::prelude::*;
use crate::rocblas::*;

#[hip(header = "alias", deprecated)]
fn rocsolver_create_handle(handle: Out<rocblas_handle>) -> Status<rocblas_status> {
    succeeded(rocblas_create_handle(handle))
}

#[hip(header = "alias", deprecated)]
fn rocsolver_destroy_handle(handle: rocblas_handle) -> Status<rocblas_status> {
    succeeded(rocblas_destroy_handle(handle))
}

#[hip(header = "alias", deprecated)]
fn rocsolver_set_stream(handle: rocblas_handle, stream: hipStream_t) -> Status<rocblas_status> {
    succeeded(rocblas_set_stream(handle, stream))
}

#[hip(header = "alias", deprecated)]
fn rocsolver_get_stream(handle: rocblas_handle, stream: Out<hipStream_t>) -> Status<rocblas_status> {
    succeeded(rocblas_get_stream(handle, stream))
}

#[hip(header = "alias", deprecated)]
fn rocsolver_set_vector(
    n: i32,
    element_bytes: i32,
    x: ConstPtr,
    incx: i32,
    y: Ptr,
    incy: i32,
) -> Status<rocblas_status> {
    // SAFETY: the program vouches for both ends.
    succeeded(unsafe { rocblas_set_vector(n, element_bytes, x, incx, y, incy) })
}

#[hip(header = "alias", deprecated)]
fn rocsolver_get_vector(
    n: i32,
    element_bytes: i32,
    x: ConstPtr,
    incx: i32,
    y: Ptr,
    incy: i32,
) -> Status<rocblas_status> {
    // SAFETY: the program vouches for both ends.
    succeeded(unsafe { rocblas_get_vector(n, element_bytes, x, incx, y, incy) })
}

#[hip(header = "alias", deprecated)]
fn rocsolver_set_matrix(
    rows: i32,
    columns: i32,
    element_bytes: i32,
    a: ConstPtr,
    lda: i32,
    b: Ptr,
    ldb: i32,
) -> Status<rocblas_status> {
    // SAFETY: the program vouches for both ends.
    succeeded(unsafe { rocblas_set_matrix(rows, columns, element_bytes, a, lda, b, ldb) })
}

#[hip(header = "alias", deprecated)]
fn rocsolver_get_matrix(
    rows: i32,
    columns: i32,
    element_bytes: i32,
    a: ConstPtr,
    lda: i32,
    b: Ptr,
    ldb: i32,
) -> Status<rocblas_status> {
    // SAFETY: the program vouches for both ends.
    succeeded(unsafe { rocblas_get_matrix(rows, columns, element_bytes, a, lda, b, ldb) })
}

//! The functions of librocblas that the solvers use.

use crate::prelude::*;

unsafe extern "C" {
    pub safe fn rocblas_create_handle(handle: Out<rocblas_handle>) -> rocblas_status;
    pub safe fn rocblas_destroy_handle(handle: rocblas_handle) -> rocblas_status;
    pub safe fn rocblas_set_stream(handle: rocblas_handle, stream: hipStream_t) -> rocblas_status;
    pub safe fn rocblas_get_stream(handle: rocblas_handle, stream: Out<hipStream_t>) -> rocblas_status;
    pub fn rocblas_set_vector(n: i32, element_bytes: i32, x: ConstPtr, incx: i32, y: Ptr, incy: i32) -> rocblas_status;
    pub fn rocblas_get_vector(n: i32, element_bytes: i32, x: ConstPtr, incx: i32, y: Ptr, incy: i32) -> rocblas_status;
    pub fn rocblas_set_matrix(
        rows: i32,
        columns: i32,
        element_bytes: i32,
        a: ConstPtr,
        lda: i32,
        b: Ptr,
        ldb: i32,
    ) -> rocblas_status;
    pub fn rocblas_get_matrix(
        rows: i32,
        columns: i32,
        element_bytes: i32,
        a: ConstPtr,
        lda: i32,
        b: Ptr,
        ldb: i32,
    ) -> rocblas_status;
    pub safe fn rocblas_is_device_memory_size_query(handle: rocblas_handle) -> bool;
}

pub fn succeeded(status: rocblas_status) -> Status<rocblas_status> {
    if status == rocblas_status_success { Ok(()) } else { Err(status) }
}

pub fn stream_of(handle: rocblas_handle) -> Outcome<hipStream_t> {
    let mut stream = hipStream_t::default();
    // SAFETY: the variable outlives the call.
    let status = rocblas_get_stream(handle, unsafe { Out::new(Ptr(&raw mut stream as usize)) });
    succeeded(status).map(|()| stream).map_err(|_| Failure::InvalidHandle)
}

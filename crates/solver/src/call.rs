//! What one call takes from its handle, which is rocBLAS's.

use crate::prelude::*;
use crate::rocblas::{rocblas_is_device_memory_size_query, stream_of};

/// The pointer mode does not count: rocSOLVER's scalars are always on the device.
#[derive(Clone, Copy)]
pub struct Call {
    pub stream: Stream,
    /// Whether pivots and `info` have 64 bits.
    pub is_64: bool,
    /// Whether the program is only asking how much workspace its calls need.
    is_query: bool,
}

impl Call {
    pub fn begin(handle: usize, is_64: bool) -> Outcome<Self> {
        let handle = rocblas_handle(handle);
        let stream = Stream::find(stream_of(handle)?)?;
        Ok(Self { stream, is_64, is_query: rocblas_is_device_memory_size_query(handle) })
    }

    pub fn as_query(self) -> Self {
        Self { is_query: true, ..self }
    }

    pub fn is_query(&self) -> bool {
        self.is_query
    }

    /// rocSOLVER checks options, then sizes, and then pointers. A query ends before the pointers.
    pub fn check(&self, are_sizes_valid: bool, are_pointers_given: bool) -> Outcome {
        require(are_sizes_valid, Failure::InvalidSize)?;
        require(!self.is_query, Failure::OnlyAsked)?;
        require(are_pointers_given, Failure::InvalidPointer)
    }
}

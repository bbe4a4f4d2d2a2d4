//! Why a call does not go ahead, and the status by which rocSOLVER says so.

use rosehip_library::status_code;

use crate::prelude::*;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    InvalidHandle,
    InvalidPointer,
    InvalidSize,
    InvalidValue,
    /// A number that is not in one of hipSOLVER's enumerations.
    InvalidEnumeration,
    NotImplemented,
    OutOfMemory,
    Internal,
    /// The program is only asking how much workspace its calls need.
    OnlyAsked,
}

pub fn require(condition: bool, failure: Failure) -> Outcome {
    if condition { Ok(()) } else { Err(failure) }
}

status_code!(rocblas_status {
    not_supported: rocblas_status_not_implemented,
    internal_error: rocblas_status_internal_error,
});

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::BadPointer => Self::InvalidPointer,
            Error::OutOfMemory => Self::OutOfMemory,
            Error::Runtime(_) => Self::Internal,
        }
    }
}

impl From<Failure> for rocblas_status {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::InvalidHandle => rocblas_status_invalid_handle,
            Failure::InvalidPointer => rocblas_status_invalid_pointer,
            Failure::InvalidSize => rocblas_status_invalid_size,
            Failure::InvalidValue | Failure::InvalidEnumeration => rocblas_status_invalid_value,
            Failure::NotImplemented => rocblas_status_not_implemented,
            Failure::OutOfMemory => rocblas_status_memory_error,
            Failure::Internal => rocblas_status_internal_error,
            Failure::OnlyAsked => rocblas_status_size_unchanged,
        }
    }
}

impl From<Error> for rocblas_status {
    fn from(error: Error) -> Self {
        Failure::from(error).into()
    }
}

//! Failures are rocRAND's statuses, which hipRAND's functions translate.

use rosehip_library::status_code;

use crate::prelude::*;

pub type Outcome<T = ()> = Result<T, rocrand_status>;

pub fn require(condition: bool, failure: rocrand_status) -> Outcome {
    if condition { Ok(()) } else { Err(failure) }
}

status_code!(rocrand_status {
    not_supported: ROCRAND_STATUS_TYPE_ERROR,
    internal_error: ROCRAND_STATUS_INTERNAL_ERROR,
});
status_code!(hiprandStatus_t {
    not_supported: HIPRAND_STATUS_NOT_IMPLEMENTED,
    internal_error: HIPRAND_STATUS_INTERNAL_ERROR,
});

impl From<Error> for rocrand_status {
    fn from(error: Error) -> Self {
        match error {
            Error::BadPointer => ROCRAND_STATUS_OUT_OF_RANGE,
            Error::OutOfMemory => ROCRAND_STATUS_ALLOCATION_FAILED,
            Error::Runtime(_) => ROCRAND_STATUS_INTERNAL_ERROR,
        }
    }
}

impl From<rocrand_status> for hiprandStatus_t {
    fn from(status: rocrand_status) -> Self {
        match status {
            ROCRAND_STATUS_LAUNCH_FAILURE => HIPRAND_STATUS_LAUNCH_FAILURE,
            ROCRAND_STATUS_INTERNAL_ERROR => HIPRAND_STATUS_INTERNAL_ERROR,
            rocrand_status(same_number) => Self(same_number),
        }
    }
}

impl From<Error> for hiprandStatus_t {
    fn from(error: Error) -> Self {
        rocrand_status::from(error).into()
    }
}

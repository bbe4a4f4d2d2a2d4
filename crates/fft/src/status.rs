//! How each library reports a failure.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::prelude::*;

pub type Outcome<T = ()> = Result<T, rocfft_status>;

pub fn require<C>(condition: bool, status: C) -> Result<(), C> {
    if condition { Ok(()) } else { Err(status) }
}

/// A panic has already been reported by the time that it poisons a lock.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

status_code!(rocfft_status { not_supported: rocfft_status_failure, internal_error: rocfft_status_failure });
status_code!(hipfftResult { not_supported: HIPFFT_NOT_SUPPORTED, internal_error: HIPFFT_INTERNAL_ERROR });

impl From<Error> for rocfft_status {
    fn from(error: Error) -> Self {
        if error == Error::BadPointer { rocfft_status_invalid_arg_value } else { rocfft_status_failure }
    }
}

impl From<Error> for hipfftResult {
    fn from(error: Error) -> Self {
        match error {
            Error::BadPointer => HIPFFT_INVALID_VALUE,
            Error::OutOfMemory => HIPFFT_ALLOC_FAILED,
            Error::Runtime(_) => HIPFFT_INTERNAL_ERROR,
        }
    }
}

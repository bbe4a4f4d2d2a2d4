//! Why a call does not go ahead, and the status by which each library says so.

use crate::prelude::*;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    InvalidHandle,
    InvalidPointer,
    InvalidSize,
    InvalidValue,
    NotImplemented,
    NotInitialized,
    OutOfMemory,
    Internal,
    ZeroPivot,
    TypeMismatch,
    RequiresSortedStorage,
}

pub fn require(condition: bool, failure: Failure) -> Outcome {
    if condition { Ok(()) } else { Err(failure) }
}

/// None may be negative.
pub fn require_sizes(sizes: &[i64]) -> Outcome {
    require(sizes.iter().all(|&size| size >= 0), Failure::InvalidSize)
}

/// The arrays may be null only if they have no elements.
pub fn require_arrays(length: i64, arrays: &[Array]) -> Outcome {
    require(length <= 0 || arrays.iter().all(|array| !array.is_null()), Failure::InvalidPointer)
}

pub fn require_pointers(pointers: &[Array]) -> Outcome {
    require_arrays(1, pointers)
}

status_code!(rocsparse_status {
    not_supported: rocsparse_status_not_implemented,
    internal_error: rocsparse_status_internal_error,
});
status_code!(hipsparseStatus_t {
    not_supported: HIPSPARSE_STATUS_NOT_SUPPORTED,
    internal_error: HIPSPARSE_STATUS_INTERNAL_ERROR,
});

/// Runs a `#[sparse]` function, and returns its library's status.
pub fn enter(library: Library, symbol: &'static str, function: &mut dyn FnMut() -> Outcome) -> u32 {
    match library {
        Library::Hip => boundary::library_status(symbol, &mut || function().map_err(hipsparseStatus_t::from)).0,
        Library::Roc => boundary::library_status(symbol, &mut || function().map_err(rocsparse_status::from)).0,
    }
}

/// Stands for a `#[sparse]` function that is `unsupported`.
pub fn refuse(library: Library, symbol: &'static str, reason: &str) -> u32 {
    let mut refusal = || boundary::unsupported::<rocsparse_status>(symbol, reason).or(Err(Failure::NotImplemented));
    enter(library, symbol, &mut refusal)
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::BadPointer => Self::InvalidPointer,
            Error::OutOfMemory => Self::OutOfMemory,
            Error::Runtime(_) => Self::Internal,
        }
    }
}

impl From<Failure> for rocsparse_status {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::InvalidHandle => rocsparse_status_invalid_handle,
            Failure::InvalidPointer => rocsparse_status_invalid_pointer,
            Failure::InvalidSize => rocsparse_status_invalid_size,
            Failure::InvalidValue => rocsparse_status_invalid_value,
            Failure::NotImplemented => rocsparse_status_not_implemented,
            Failure::NotInitialized => rocsparse_status_not_initialized,
            Failure::OutOfMemory => rocsparse_status_memory_error,
            Failure::Internal => rocsparse_status_internal_error,
            Failure::ZeroPivot => rocsparse_status_zero_pivot,
            Failure::TypeMismatch => rocsparse_status_type_mismatch,
            Failure::RequiresSortedStorage => rocsparse_status_requires_sorted_storage,
        }
    }
}

impl From<Failure> for hipsparseStatus_t {
    fn from(failure: Failure) -> Self {
        use Failure::*;
        match failure {
            InvalidHandle | InvalidPointer | InvalidSize | InvalidValue => HIPSPARSE_STATUS_INVALID_VALUE,
            NotImplemented => HIPSPARSE_STATUS_NOT_SUPPORTED,
            NotInitialized => HIPSPARSE_STATUS_NOT_INITIALIZED,
            OutOfMemory => HIPSPARSE_STATUS_ALLOC_FAILED,
            ZeroPivot => HIPSPARSE_STATUS_ZERO_PIVOT,
            Internal | TypeMismatch | RequiresSortedStorage => HIPSPARSE_STATUS_INTERNAL_ERROR,
        }
    }
}

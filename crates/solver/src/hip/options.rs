//! hipSOLVER's statuses, and what its options are to rocSOLVER.

use rosehip_library::status_code;

use crate::prelude::*;

status_code!(hipsolverStatus_t {
    not_supported: HIPSOLVER_STATUS_NOT_SUPPORTED,
    internal_error: HIPSOLVER_STATUS_INTERNAL_ERROR,
});

impl From<Failure> for hipsolverStatus_t {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::InvalidHandle => HIPSOLVER_STATUS_NOT_INITIALIZED,
            Failure::InvalidPointer | Failure::InvalidSize | Failure::InvalidValue => HIPSOLVER_STATUS_INVALID_VALUE,
            Failure::InvalidEnumeration => HIPSOLVER_STATUS_INVALID_ENUM,
            Failure::NotImplemented => HIPSOLVER_STATUS_NOT_SUPPORTED,
            Failure::OutOfMemory => HIPSOLVER_STATUS_ALLOC_FAILED,
            Failure::Internal => HIPSOLVER_STATUS_INTERNAL_ERROR,
            Failure::OnlyAsked => HIPSOLVER_STATUS_SUCCESS,
        }
    }
}

impl From<Error> for hipsolverStatus_t {
    fn from(error: Error) -> Self {
        Failure::from(error).into()
    }
}

macro_rules! conversions {
    ($($from:ty => $to:ty { $($member:ident => $value:expr,)* })*) => {$(
        impl TryFrom<$from> for $to {
            type Error = Failure;

            fn try_from(option: $from) -> Outcome<Self> {
                match option {
                    $($member => Ok($value),)*
                    _ => Err(Failure::InvalidEnumeration),
                }
            }
        }
    )*};
}

conversions! {
    hipsolverOperation_t => Operation {
        HIPBLAS_OP_N => Self::None,
        HIPBLAS_OP_T => Self::Transpose,
        HIPBLAS_OP_C => Self::ConjugateTranspose,
    }
    hipsolverFillMode_t => Fill {
        HIPBLAS_FILL_MODE_UPPER => Self::Upper,
        HIPBLAS_FILL_MODE_LOWER => Self::Lower,
    }
    hipsolverSideMode_t => Side {
        HIPBLAS_SIDE_LEFT => Self::Left,
        HIPBLAS_SIDE_RIGHT => Self::Right,
    }
    hipsolverSideMode_t => Storage {
        HIPBLAS_SIDE_LEFT => Self::Columns,
        HIPBLAS_SIDE_RIGHT => Self::Rows,
    }
    hipsolverEigMode_t => rocblas_evect {
        HIPSOLVER_EIG_MODE_NOVECTOR => rocblas_evect_none,
        HIPSOLVER_EIG_MODE_VECTOR => rocblas_evect_original,
    }
    hipsolverEigType_t => rocblas_eform {
        HIPSOLVER_EIG_TYPE_1 => rocblas_eform_ax,
        HIPSOLVER_EIG_TYPE_2 => rocblas_eform_abx,
        HIPSOLVER_EIG_TYPE_3 => rocblas_eform_bax,
    }
    hipsolverEigRange_t => rocblas_erange {
        HIPSOLVER_EIG_RANGE_ALL => rocblas_erange_all,
        HIPSOLVER_EIG_RANGE_V => rocblas_erange_value,
        HIPSOLVER_EIG_RANGE_I => rocblas_erange_index,
    }
    hipsolverDeterministicMode_t => rocblas_atomics_mode {
        HIPSOLVER_DETERMINISTIC_RESULTS => rocblas_atomics_not_allowed,
        HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS => rocblas_atomics_allowed,
    }
}

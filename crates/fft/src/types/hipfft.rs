//! hipFFT's handle and enumerations.

use rosehip_fourier::Precision;
use rosehip_library::{Complex32, Complex64, enumerations, handles};

handles! {
    hipfftHandle = hipfftHandle_t,
}

// The headers that are written by hand define these.
pub type hipfftReal = f32;
pub type hipfftDoubleReal = f64;
pub type hipfftComplex = Complex32;
pub type hipfftDoubleComplex = Complex64;
pub type hipDataType = u32;
pub type hipLibXtDesc = u8;

pub const HIPFFT_FORWARD: i32 = -1;
pub const HIPFFT_BACKWARD: i32 = 1;

pub const HIP_R_32F: hipDataType = 0;
pub const HIP_R_64F: hipDataType = 1;
pub const HIP_R_16F: hipDataType = 2;
pub const HIP_C_32F: hipDataType = 4;
pub const HIP_C_64F: hipDataType = 5;
pub const HIP_C_16F: hipDataType = 6;

/// The real one and the complex one. CUDA's have the same values as HIP's.
pub fn data_types(precision: Precision) -> [hipDataType; 2] {
    match precision {
        Precision::Half => [HIP_R_16F, HIP_C_16F],
        Precision::Single => [HIP_R_32F, HIP_C_32F],
        Precision::Double => [HIP_R_64F, HIP_C_64F],
    }
}

enumerations! {
    hipfftResult {
        HIPFFT_SUCCESS = 0,
        HIPFFT_INVALID_PLAN = 1,
        HIPFFT_ALLOC_FAILED = 2,
        HIPFFT_INVALID_TYPE = 3,
        HIPFFT_INVALID_VALUE = 4,
        HIPFFT_INTERNAL_ERROR = 5,
        HIPFFT_EXEC_FAILED = 6,
        HIPFFT_SETUP_FAILED = 7,
        HIPFFT_INVALID_SIZE = 8,
        HIPFFT_UNALIGNED_DATA = 9,
        HIPFFT_INCOMPLETE_PARAMETER_LIST = 10,
        HIPFFT_INVALID_DEVICE = 11,
        HIPFFT_PARSE_ERROR = 12,
        HIPFFT_NO_WORKSPACE = 13,
        HIPFFT_NOT_IMPLEMENTED = 14,
        HIPFFT_NOT_SUPPORTED = 16,
    }
    hipfftType {
        HIPFFT_R2C = 0x2a,
        HIPFFT_C2R = 0x2c,
        HIPFFT_C2C = 0x29,
        HIPFFT_D2Z = 0x6a,
        HIPFFT_Z2D = 0x6c,
        HIPFFT_Z2Z = 0x69,
    }
    hipfftLibraryPropertyType {
        HIPFFT_MAJOR_VERSION = 0,
        HIPFFT_MINOR_VERSION = 1,
        HIPFFT_PATCH_LEVEL = 2,
    }
    hipfftXtCallbackType {
        HIPFFT_CB_LD_COMPLEX = 0,
        HIPFFT_CB_LD_COMPLEX_DOUBLE = 1,
        HIPFFT_CB_LD_REAL = 2,
        HIPFFT_CB_LD_REAL_DOUBLE = 3,
        HIPFFT_CB_ST_COMPLEX = 4,
        HIPFFT_CB_ST_COMPLEX_DOUBLE = 5,
        HIPFFT_CB_ST_REAL = 6,
        HIPFFT_CB_ST_REAL_DOUBLE = 7,
        HIPFFT_CB_UNDEFINED = 8,
    }
    hipfftXtSubFormat {
        HIPFFT_XT_FORMAT_INPUT = 0,
        HIPFFT_XT_FORMAT_OUTPUT = 1,
        HIPFFT_XT_FORMAT_INPLACE = 2,
        HIPFFT_XT_FORMAT_INPLACE_SHUFFLED = 3,
        HIPFFT_XT_FORMAT_1D_INPUT_SHUFFLED = 4,
        HIPFFT_FORMAT_UNDEFINED = 5,
    }
    hiplibFormat {
        HIPLIB_FORMAT_HIPFFT = 0,
        HIPLIB_FORMAT_UNDEFINED = 1,
    }
    hipfftXtCopyType {
        HIPFFT_COPY_HOST_TO_DEVICE = 0,
        HIPFFT_COPY_DEVICE_TO_HOST = 1,
        HIPFFT_COPY_DEVICE_TO_DEVICE = 2,
        HIPFFT_COPY_UNDEFINED = 3,
    }
    hipfftMpCommType {
        HIPFFT_COMM_MPI = 0,
        HIPFFT_COMM_NONE = 1,
    }
}

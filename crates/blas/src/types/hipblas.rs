//! hipBLAS's handle and enumerations.

use rosehip_library::{enumerations, handles};

handles! {
    hipblasHandle_t = void,
}

enumerations! {
    hipblasStatus_t {
        HIPBLAS_STATUS_SUCCESS = 0,
        HIPBLAS_STATUS_NOT_INITIALIZED = 1,
        HIPBLAS_STATUS_ALLOC_FAILED = 2,
        HIPBLAS_STATUS_INVALID_VALUE = 3,
        HIPBLAS_STATUS_MAPPING_ERROR = 4,
        HIPBLAS_STATUS_EXECUTION_FAILED = 5,
        HIPBLAS_STATUS_INTERNAL_ERROR = 6,
        HIPBLAS_STATUS_NOT_SUPPORTED = 7,
        HIPBLAS_STATUS_ARCH_MISMATCH = 8,
        HIPBLAS_STATUS_HANDLE_IS_NULLPTR = 9,
        HIPBLAS_STATUS_INVALID_ENUM = 10,
        HIPBLAS_STATUS_UNKNOWN = 11,
    }
    hipblasOperation_t {
        HIPBLAS_OP_N = 111,
        HIPBLAS_OP_T = 112,
        HIPBLAS_OP_C = 113,
    }
    hipblasComputeType_t {
        HIPBLAS_COMPUTE_16F = 0,
        HIPBLAS_COMPUTE_16F_PEDANTIC = 1,
        HIPBLAS_COMPUTE_32F = 2,
        HIPBLAS_COMPUTE_32F_PEDANTIC = 3,
        HIPBLAS_COMPUTE_32F_FAST_16F = 4,
        HIPBLAS_COMPUTE_32F_FAST_16BF = 5,
        HIPBLAS_COMPUTE_32F_FAST_TF32 = 6,
        HIPBLAS_COMPUTE_64F = 7,
        HIPBLAS_COMPUTE_64F_PEDANTIC = 8,
        HIPBLAS_COMPUTE_32I = 9,
        HIPBLAS_COMPUTE_32I_PEDANTIC = 10,
        HIPBLAS_COMPUTE_32F_FAST_8F_FNUZ = 100,
        HIPBLAS_COMPUTE_32F_FAST_8BF_FNUZ = 101,
        HIPBLAS_COMPUTE_32F_FAST_8F8BF_FNUZ = 102,
        HIPBLAS_COMPUTE_32F_FAST_8BF8F_FNUZ = 103,
    }
    hipblasPointerMode_t {
        HIPBLAS_POINTER_MODE_HOST = 0,
        HIPBLAS_POINTER_MODE_DEVICE = 1,
    }
    hipblasFillMode_t {
        HIPBLAS_FILL_MODE_UPPER = 121,
        HIPBLAS_FILL_MODE_LOWER = 122,
        HIPBLAS_FILL_MODE_FULL = 123,
    }
    hipblasDiagType_t {
        HIPBLAS_DIAG_NON_UNIT = 131,
        HIPBLAS_DIAG_UNIT = 132,
    }
    hipblasSideMode_t {
        HIPBLAS_SIDE_LEFT = 141,
        HIPBLAS_SIDE_RIGHT = 142,
        HIPBLAS_SIDE_BOTH = 143,
    }
    hipblasMath_t {
        HIPBLAS_DEFAULT_MATH = 0,
        HIPBLAS_XF32_XDL_MATH = 1,
        HIPBLAS_PEDANTIC_MATH = 2,
        HIPBLAS_TF32_TENSOR_OP_MATH = 3,
        HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 4,
        HIPBLAS_TENSOR_OP_MATH = 5,
    }
    hipblasGemmAlgo_t {
        HIPBLAS_GEMM_DEFAULT = 160,
    }
    hipblasAtomicsMode_t {
        HIPBLAS_ATOMICS_NOT_ALLOWED = 0,
        HIPBLAS_ATOMICS_ALLOWED = 1,
    }
    hipblasGemmFlags_t {
        HIPBLAS_GEMM_FLAGS_NONE = 0,
        HIPBLAS_GEMM_FLAGS_USE_CU_EFFICIENCY = 2,
        HIPBLAS_GEMM_FLAGS_FP16_ALT_IMPL = 4,
        HIPBLAS_GEMM_FLAGS_CHECK_SOLUTION_INDEX = 8,
        HIPBLAS_GEMM_FLAGS_FP16_ALT_IMPL_RNZ = 16,
    }
}

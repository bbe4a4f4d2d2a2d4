//! hipBLAS's handle and enumerations.

use rosehip_library::{enumerations, handles};

handles! {
    hipblasHandle_t = void,
}

enumerations! {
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

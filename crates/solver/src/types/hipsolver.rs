//! hipSOLVER's handles and enumerations. Those that are named after hipBLAS are defined by both libraries' headers.

use rosehip_library::{enumerations, handles};

handles! {
    hipsolverHandle_t = void,
    hipsolverGesvdjInfo_t = void,
    hipsolverSyevjInfo_t = void,
    hipsolverDnParams_t = void,
    hipsolverRfHandle_t = void,
    hipsolverSpHandle_t = void,
}

pub type hipsolverOperation_t = hipblasOperation_t;
pub type hipsolverFillMode_t = hipblasFillMode_t;
pub type hipsolverSideMode_t = hipblasSideMode_t;

enumerations! {
    hipsolverStatus_t {
        HIPSOLVER_STATUS_SUCCESS = 0,
        HIPSOLVER_STATUS_NOT_INITIALIZED = 1,
        HIPSOLVER_STATUS_ALLOC_FAILED = 2,
        HIPSOLVER_STATUS_INVALID_VALUE = 3,
        HIPSOLVER_STATUS_MAPPING_ERROR = 4,
        HIPSOLVER_STATUS_EXECUTION_FAILED = 5,
        HIPSOLVER_STATUS_INTERNAL_ERROR = 6,
        HIPSOLVER_STATUS_NOT_SUPPORTED = 7,
        HIPSOLVER_STATUS_ARCH_MISMATCH = 8,
        HIPSOLVER_STATUS_HANDLE_IS_NULLPTR = 9,
        HIPSOLVER_STATUS_INVALID_ENUM = 10,
        HIPSOLVER_STATUS_UNKNOWN = 11,
        HIPSOLVER_STATUS_ZERO_PIVOT = 12,
        HIPSOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 13,
    }
    hipblasOperation_t {
        HIPBLAS_OP_N = 111,
        HIPBLAS_OP_T = 112,
        HIPBLAS_OP_C = 113,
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
    hipsolverEigMode_t {
        HIPSOLVER_EIG_MODE_NOVECTOR = 201,
        HIPSOLVER_EIG_MODE_VECTOR = 202,
    }
    hipsolverEigType_t {
        HIPSOLVER_EIG_TYPE_1 = 211,
        HIPSOLVER_EIG_TYPE_2 = 212,
        HIPSOLVER_EIG_TYPE_3 = 213,
    }
    hipsolverEigRange_t {
        HIPSOLVER_EIG_RANGE_ALL = 221,
        HIPSOLVER_EIG_RANGE_V = 222,
        HIPSOLVER_EIG_RANGE_I = 223,
    }
    hipsolverDeterministicMode_t {
        HIPSOLVER_DETERMINISTIC_RESULTS = 241,
        HIPSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS = 242,
    }
    hipsolverAlgMode_t {
        HIPSOLVER_ALG_0 = 231,
        HIPSOLVER_ALG_1 = 232,
    }
    hipsolverDnFunction_t {
        HIPSOLVERDN_GETRF = 0,
    }
    hipsolverRfFactorization_t {
        HIPSOLVERRF_FACTORIZATION_ALG0 = 0,
        HIPSOLVERRF_FACTORIZATION_ALG1 = 1,
        HIPSOLVERRF_FACTORIZATION_ALG2 = 2,
    }
    hipsolverRfMatrixFormat_t {
        HIPSOLVERRF_MATRIX_FORMAT_CSR = 0,
        HIPSOLVERRF_MATRIX_FORMAT_CSC = 1,
    }
    hipsolverRfNumericBoostReport_t {
        HIPSOLVERRF_NUMERIC_BOOST_NOT_USED = 0,
        HIPSOLVERRF_NUMERIC_BOOST_USED = 1,
    }
    hipsolverRfResetValuesFastMode_t {
        HIPSOLVERRF_RESET_VALUES_FAST_MODE_OFF = 0,
        HIPSOLVERRF_RESET_VALUES_FAST_MODE_ON = 1,
    }
    hipsolverRfTriangularSolve_t {
        HIPSOLVERRF_TRIANGULAR_SOLVE_ALG1 = 1,
        HIPSOLVERRF_TRIANGULAR_SOLVE_ALG2 = 2,
        HIPSOLVERRF_TRIANGULAR_SOLVE_ALG3 = 3,
    }
    hipsolverRfUnitDiagonal_t {
        HIPSOLVERRF_UNIT_DIAGONAL_STORED_L = 0,
        HIPSOLVERRF_UNIT_DIAGONAL_STORED_U = 1,
        HIPSOLVERRF_UNIT_DIAGONAL_ASSUMED_L = 2,
        HIPSOLVERRF_UNIT_DIAGONAL_ASSUMED_U = 3,
    }
}

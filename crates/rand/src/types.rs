//! The types of AMD's `rocrand.h` and `hiprand.h`.

use rosehip_library::{enumerations, f16, handles};

handles! {
    rocrand_generator = rocrand_generator_base_type,
    hiprandGenerator_t = rocrand_generator_base_type,
}

/// `__half`, which C passes as a structure.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Half(u16);

impl From<Half> for f64 {
    fn from(half: Half) -> Self {
        f16::from_bits(half.0).into()
    }
}

#[repr(C, align(16))]
#[derive(Clone, Copy)]
pub struct uint4(pub [u32; 4]);

enumerations! {
    rocrand_status {
        ROCRAND_STATUS_NOT_CREATED = 101,
        ROCRAND_STATUS_ALLOCATION_FAILED = 102,
        ROCRAND_STATUS_TYPE_ERROR = 103,
        ROCRAND_STATUS_OUT_OF_RANGE = 104,
        ROCRAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
        ROCRAND_STATUS_LAUNCH_FAILURE = 107,
        ROCRAND_STATUS_INTERNAL_ERROR = 108,
    }
    rocrand_rng_type {
        ROCRAND_RNG_PSEUDO_DEFAULT = 400,
        ROCRAND_RNG_PSEUDO_XORWOW = 401,
        ROCRAND_RNG_PSEUDO_MRG32K3A = 402,
        ROCRAND_RNG_PSEUDO_MTGP32 = 403,
        ROCRAND_RNG_PSEUDO_PHILOX4_32_10 = 404,
        ROCRAND_RNG_PSEUDO_MRG31K3P = 405,
        ROCRAND_RNG_PSEUDO_LFSR113 = 406,
        ROCRAND_RNG_PSEUDO_MT19937 = 407,
        ROCRAND_RNG_PSEUDO_THREEFRY2_32_20 = 408,
        ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 = 409,
        ROCRAND_RNG_PSEUDO_THREEFRY4_32_20 = 410,
        ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 = 411,
        ROCRAND_RNG_QUASI_DEFAULT = 500,
        ROCRAND_RNG_QUASI_SOBOL32 = 501,
        ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
        ROCRAND_RNG_QUASI_SOBOL64 = 504,
        ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 505,
    }
    rocrand_ordering {
        ROCRAND_ORDERING_PSEUDO_BEST = 100,
        ROCRAND_ORDERING_PSEUDO_DEFAULT = 101,
        ROCRAND_ORDERING_PSEUDO_SEEDED = 102,
        ROCRAND_ORDERING_PSEUDO_LEGACY = 103,
        ROCRAND_ORDERING_PSEUDO_DYNAMIC = 104,
        ROCRAND_ORDERING_QUASI_DEFAULT = 201,
    }
    rocrand_direction_vector_set {
        ROCRAND_DIRECTION_VECTORS_32_JOEKUO6 = 101,
        ROCRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6 = 102,
        ROCRAND_DIRECTION_VECTORS_64_JOEKUO6 = 103,
        ROCRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6 = 104,
    }
    hiprandStatus_t {
        HIPRAND_STATUS_LAUNCH_FAILURE = 201,
        HIPRAND_STATUS_INTERNAL_ERROR = 999,
        HIPRAND_STATUS_NOT_IMPLEMENTED = 1000,
    }
    hiprandRngType_t {
        HIPRAND_RNG_PSEUDO_DEFAULT = 400,
        HIPRAND_RNG_PSEUDO_XORWOW = 401,
        HIPRAND_RNG_PSEUDO_MRG32K3A = 402,
        HIPRAND_RNG_PSEUDO_MTGP32 = 403,
        HIPRAND_RNG_PSEUDO_MT19937 = 404,
        HIPRAND_RNG_PSEUDO_PHILOX4_32_10 = 405,
        HIPRAND_RNG_QUASI_DEFAULT = 500,
        HIPRAND_RNG_QUASI_SOBOL32 = 501,
        HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32 = 502,
        HIPRAND_RNG_QUASI_SOBOL64 = 503,
        HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64 = 504,
    }
}

/// These have the same values in both libraries.
pub type hiprandOrdering_t = rocrand_ordering;
pub type hiprandDirectionVectorSet_t = rocrand_direction_vector_set;

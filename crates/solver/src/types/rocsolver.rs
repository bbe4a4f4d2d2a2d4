//! rocSOLVER's handle and enumerations.

use rosehip_library::{enumerations, handles};

handles! {
    rocsolver_rfinfo = rocsolver_rfinfo_,
}

/// Bits of `rocblas_layer_mode` and [`rocblas_layer_mode_ex`].
pub type rocblas_layer_mode_flags = u32;

enumerations! {
    rocblas_layer_mode_ex {
        rocblas_layer_mode_ex_log_kernel = 16,
    }
    rocblas_direct {
        rocblas_forward_direction = 171,
        rocblas_backward_direction = 172,
    }
    rocblas_storev {
        rocblas_column_wise = 181,
        rocblas_row_wise = 182,
    }
    rocblas_svect {
        rocblas_svect_all = 191,
        rocblas_svect_singular = 192,
        rocblas_svect_overwrite = 193,
        rocblas_svect_none = 194,
    }
    rocblas_workmode {
        rocblas_outofplace = 201,
        rocblas_inplace = 202,
    }
    rocblas_evect {
        rocblas_evect_original = 211,
        rocblas_evect_tridiagonal = 212,
        rocblas_evect_none = 213,
    }
    rocblas_eform {
        rocblas_eform_ax = 221,
        rocblas_eform_abx = 222,
        rocblas_eform_bax = 223,
    }
    rocblas_erange {
        rocblas_erange_all = 231,
        rocblas_erange_value = 232,
        rocblas_erange_index = 233,
    }
    rocblas_eorder {
        rocblas_eorder_blocks = 241,
        rocblas_eorder_entire = 242,
    }
    rocblas_esort {
        rocblas_esort_none = 251,
        rocblas_esort_ascending = 252,
    }
    rocblas_srange {
        rocblas_srange_all = 261,
        rocblas_srange_value = 262,
        rocblas_srange_index = 263,
    }
    rocsolver_rfinfo_mode {
        rocsolver_rfinfo_mode_lu = 271,
        rocsolver_rfinfo_mode_cholesky = 272,
    }
    rocblas_pivot {
        rocblas_pivot_variable = 281,
        rocblas_pivot_top = 282,
        rocblas_pivot_bottom = 283,
    }
    rocsolver_alg_mode {
        rocsolver_alg_mode_gpu = 291,
        rocsolver_alg_mode_hybrid = 292,
        rocsolver_alg_mode_mixed = 293,
    }
    rocsolver_function {
        rocsolver_function_bdsqr = 401,
        rocsolver_function_gesvd = 402,
        rocsolver_function_sterf = 403,
        rocsolver_function_steqr = 404,
        rocsolver_function_syev_heev = 405,
    }
}

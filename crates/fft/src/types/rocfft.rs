//! rocFFT's handles and enumerations.

use rosehip_library::{enumerations, handles};

handles! {
    rocfft_plan = rocfft_plan_t,
    rocfft_plan_description = rocfft_plan_description_t,
    rocfft_execution_info = rocfft_execution_info_t,
    rocfft_field = rocfft_field_t,
    rocfft_brick = rocfft_brick_t,
}

enumerations! {
    rocfft_status {
        rocfft_status_success = 0,
        rocfft_status_failure = 1,
        rocfft_status_invalid_arg_value = 2,
        rocfft_status_invalid_dimensions = 3,
        rocfft_status_invalid_array_type = 4,
        rocfft_status_invalid_strides = 5,
        rocfft_status_invalid_distance = 6,
        rocfft_status_invalid_offset = 7,
        rocfft_status_invalid_work_buffer = 8,
    }
    rocfft_transform_type {
        rocfft_transform_type_complex_forward = 0,
        rocfft_transform_type_complex_inverse = 1,
        rocfft_transform_type_real_forward = 2,
        rocfft_transform_type_real_inverse = 3,
    }
    rocfft_precision {
        rocfft_precision_single = 0,
        rocfft_precision_double = 1,
        rocfft_precision_half = 2,
    }
    rocfft_result_placement {
        rocfft_placement_inplace = 0,
        rocfft_placement_notinplace = 1,
    }
    rocfft_array_type {
        rocfft_array_type_complex_interleaved = 0,
        rocfft_array_type_complex_planar = 1,
        rocfft_array_type_real = 2,
        rocfft_array_type_hermitian_interleaved = 3,
        rocfft_array_type_hermitian_planar = 4,
        rocfft_array_type_unset = 5,
    }
    rocfft_comm_type {
        rocfft_comm_none = 0,
        rocfft_comm_mpi = 1,
    }
}

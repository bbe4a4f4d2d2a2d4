//! The types of `hip/hiprtc.h`.

use rosehip_boundary::{Refusal, enumerations};
use rosehip_library::status_code;

enumerations! {
    hiprtcResult {
        HIPRTC_SUCCESS = 0,
        HIPRTC_ERROR_OUT_OF_MEMORY = 1,
        HIPRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
        HIPRTC_ERROR_INVALID_INPUT = 3,
        HIPRTC_ERROR_INVALID_PROGRAM = 4,
        HIPRTC_ERROR_INVALID_OPTION = 5,
        HIPRTC_ERROR_COMPILATION = 6,
        HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
        HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
        HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
        HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
        HIPRTC_ERROR_INTERNAL_ERROR = 11,
        HIPRTC_ERROR_LINKING = 100,
    }
}

status_code!(hiprtcResult { not_supported: HIPRTC_ERROR_INTERNAL_ERROR, internal_error: HIPRTC_ERROR_INTERNAL_ERROR });

impl Refusal for hiprtcResult {
    const BAD_POINTER: Self = HIPRTC_ERROR_INVALID_INPUT;
}

pub type Result<T> = std::result::Result<T, hiprtcResult>;
pub type In<T> = rosehip_boundary::In<T, hiprtcResult>;
pub type Out<T> = rosehip_boundary::Out<T, hiprtcResult>;
pub type Text = rosehip_boundary::Text<hiprtcResult>;

pub fn valid(condition: bool) -> Result<()> {
    if condition { Ok(()) } else { Err(HIPRTC_ERROR_INVALID_INPUT) }
}

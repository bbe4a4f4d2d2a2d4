//! The C functions of `librocfft` and `libhipfft`.
//!
//! Both turn their arguments into a [`description::Description`], which checks them as rocFFT does and gives a
//! [`Problem`](rosehip_fourier::Problem). A [`transform::Transform`] holds that with the engine that suits the device.
//! Beneath the C functions, every failure is a `rocfft_status`.
#![allow(non_snake_case, non_upper_case_globals)]

mod description;
mod engine;
mod hip;
mod roc;
mod status;
mod transform;
pub mod types;

use rosehip_library::boundary;

mod prelude {
    pub use rosehip_declare::hip;
    pub use rosehip_fourier::{AXES, BATCH, Direction, Kind, Layout, Precision, Problem, Side};
    pub use rosehip_library::*;

    pub use crate::status::*;
    pub use crate::types::*;
}

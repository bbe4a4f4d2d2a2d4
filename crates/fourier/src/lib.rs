//! Fourier transforms on the CPU, in units of work that any threads can run.
//!
//! RustFFT transforms one contiguous line on one thread. This crate builds the rest from that: several dimensions,
//! strides, planes, real data, half precision, and lines that are too long for one core's cache. RustFFT has no code for
//! AVX-512, so there lengths with only small factors go to the module `stockham` instead.
//!
//! A [`Problem`] becomes a [`Schedule`], which is only geometry and so is cheap to make. With a [`Direction`] that
//! becomes a [`Plan`], which holds the tables. The caller runs the plan's stages one after the other, and the units of
//! a stage in any order. The crate starts no thread, and knows nothing of HIP.

mod lattice;
mod lines;
mod pass;
mod plan;
mod problem;
mod real;
mod schedule;
#[cfg_attr(not(target_arch = "x86_64"), path = "stockham/absent.rs")]
mod stockham;
mod transformer;
mod transpose;
mod twiddle;
mod workspace;

pub use self::lattice::Addresses;
pub use self::pass::Buffer;
pub use self::plan::Plan;
pub use self::problem::{AXES, BATCH, Direction, Kind, Layout, Precision, Problem, Side};
pub use self::schedule::{Schedule, Stage};
pub use self::twiddle::root_of_unity;

/// The types that transforms are computed in.
trait Float: rustfft::FftNum + bytemuck::Pod {
    fn narrow(value: f64) -> Self;
    fn widen(self) -> f64;
}

impl Float for f32 {
    fn narrow(value: f64) -> Self {
        value as f32
    }

    fn widen(self) -> f64 {
        self.into()
    }
}

impl Float for f64 {
    fn narrow(value: f64) -> Self {
        value
    }

    fn widen(self) -> f64 {
        self
    }
}

const CACHE_LINE_BYTES: usize = 64;

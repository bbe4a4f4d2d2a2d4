//! The types of numbers that the libraries compute with.

use bytemuck::Pod;
use half::{bf16, f16};
pub use num_complex::{Complex32, Complex64};

pub trait Element: Pod + PartialEq + Send + Sync {
    /// The type of its parts, or itself.
    type Real: Element;
    /// How kernels' names end, as in `axpy_c32`. It is also the type's name in `kernels/elements.h`.
    const NAME: &str;
    const ZERO: Self;
    const ONE: Self;
    const IS_COMPLEX: bool = size_of::<Self>() != size_of::<Self::Real>();
}

macro_rules! elements {
    ($($element:ty: $name:literal, $real:ty, $zero:expr, $one:expr;)*) => {$(
        impl Element for $element {
            type Real = $real;
            const NAME: &str = $name;
            const ZERO: Self = $zero;
            const ONE: Self = $one;
        }
    )*};
}

elements! {
    f32: "f32", f32, 0.0, 1.0;
    f64: "f64", f64, 0.0, 1.0;
    Complex32: "c32", f32, Complex32::ZERO, Complex32::ONE;
    Complex64: "c64", f64, Complex64::ZERO, Complex64::ONE;
    f16: "f16", f16, f16::ZERO, f16::ONE;
    bf16: "bf16", bf16, bf16::ZERO, bf16::ONE;
    i8: "i8", i8, 0, 1;
    i32: "i32", i32, 0, 1;
}

//! The arithmetic that real and complex numbers share.

use std::ops::{Add, Mul, Neg, Sub};

use num_complex::Complex;

pub trait Scalar:
    Copy + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Neg<Output = Self>
{
    const NOUGHT: Self;
    const UNITY: Self;

    fn conjugate(self) -> Self;
    fn magnitude(self) -> f64;
    /// Returns nothing if it has an imaginary part.
    fn as_real(self) -> Option<f64>;
    fn from_real(real: f64) -> Self;
    fn over(self, divisor: Self) -> Self;
    /// Adds a product, with fused operations.
    fn plus_product(self, a: Self, b: Self) -> Self;
}

macro_rules! scalars {
    ($($real:ty),*) => {$(
        impl Scalar for $real {
            const NOUGHT: Self = 0.0;
            const UNITY: Self = 1.0;

            fn conjugate(self) -> Self {
                self
            }

            fn magnitude(self) -> f64 {
                self.abs().into()
            }

            fn as_real(self) -> Option<f64> {
                Some(self.into())
            }

            fn from_real(real: f64) -> Self {
                real as Self
            }

            fn over(self, divisor: Self) -> Self {
                self / divisor
            }

            #[inline(always)]
            fn plus_product(self, a: Self, b: Self) -> Self {
                a.mul_add(b, self)
            }
        }

        impl Scalar for Complex<$real> {
            const NOUGHT: Self = Self::ZERO;
            const UNITY: Self = Self::ONE;

            fn conjugate(self) -> Self {
                self.conj()
            }

            fn magnitude(self) -> f64 {
                self.norm().into()
            }

            fn as_real(self) -> Option<f64> {
                (self.im == 0.0).then_some(self.re.into())
            }

            fn from_real(real: f64) -> Self {
                Self::new(real as $real, 0.0)
            }

            /// Smith's algorithm, which does not overflow where the quotient does not.
            #[inline]
            fn over(self, divisor: Self) -> Self {
                let (dividend, divisor) = match divisor.re.abs() >= divisor.im.abs() {
                    true => (self, divisor),
                    false => (Self::new(self.im, -self.re), Self::new(divisor.im, -divisor.re)),
                };
                let ratio = divisor.im / divisor.re;
                let scaled = Self::new(dividend.re + dividend.im * ratio, dividend.im - dividend.re * ratio);
                scaled.unscale(divisor.re + divisor.im * ratio)
            }

            #[inline(always)]
            fn plus_product(self, a: Self, b: Self) -> Self {
                let re = self.re.plus_product(a.re, b.re).plus_product(-a.im, b.im);
                let im = self.im.plus_product(a.im, b.re).plus_product(a.re, b.im);
                Self::new(re, im)
            }
        }
    )*};
}

scalars!(f32, f64);

/// Makes [`Scalar::plus_product`] an instruction in `work`, where the processor has it. That holds only for what is
/// inlined, so the closure needs `#[inline(always)]`. The results are the same either way.
#[inline(always)]
pub fn with_fused_products<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("fma") {
        #[target_feature(enable = "fma")]
        fn with_fma<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has the feature.
        return unsafe { with_fma(work) };
    }
    work()
}

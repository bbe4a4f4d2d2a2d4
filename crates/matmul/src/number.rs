//! The four types in which sums are formed.

use num_complex::{Complex, Complex64};
use num_traits::NumAssign;

use crate::microkernels::{Lines, Real, RealKernels, Size, Target};

pub trait Number: Copy + NumAssign + From<Self::Real> + Send + Sync + 'static {
    type Real: Real;

    fn from_scalar(value: Complex64) -> Self;
    fn conjugate(self) -> Self;
    fn real_part(self) -> Self::Real;
    fn divide_all(values: &mut [Self], divisor: Self);

    /// # Safety
    /// As for [`crate::microkernels::Microkernels::add_outer_products`].
    unsafe fn add_outer_products(
        with: &RealKernels<Self::Real>,
        size: Size,
        a: Lines<Self>,
        b: Lines<Self>,
        to: Target<Self>,
    );

    fn conjugate_if(self, condition: bool) -> Self {
        if condition { self.conjugate() } else { self }
    }
}

macro_rules! numbers {
    ($($real:ty),*) => {$(
        impl Number for $real {
            type Real = Self;

            fn from_scalar(value: Complex64) -> Self {
                value.re as $real
            }

            fn conjugate(self) -> Self {
                self
            }

            fn real_part(self) -> Self {
                self
            }

            #[inline(always)]
            fn divide_all(values: &mut [Self], divisor: Self) {
                for value in values {
                    *value /= divisor;
                }
            }

            #[inline(always)]
            unsafe fn add_outer_products(
                with: &RealKernels<$real>,
                size: Size,
                a: Lines<Self>,
                b: Lines<Self>,
                to: Target<Self>,
            ) {
                // SAFETY: as the caller promises.
                unsafe { with.add_real(size, a, b, to) }
            }
        }

        impl Number for Complex<$real> {
            type Real = $real;

            fn from_scalar(value: Complex64) -> Self {
                Complex::new(value.re as $real, value.im as $real)
            }

            fn conjugate(self) -> Self {
                self.conj()
            }

            fn real_part(self) -> $real {
                self.re
            }

            /// The divisor is first scaled to about one, so that its square neither overflows nor vanishes.
            #[inline(always)]
            fn divide_all(values: &mut [Self], divisor: Self) {
                let size = divisor.re.abs().max(divisor.im.abs());
                let inverse = (divisor / size).inv();
                for value in values {
                    *value = *value / size * inverse;
                }
            }

            unsafe fn add_outer_products(
                with: &RealKernels<$real>,
                size: Size,
                a: Lines<Self>,
                b: Lines<Self>,
                to: Target<Self>,
            ) {
                // SAFETY: as the caller promises.
                unsafe { with.add_complex(size, a, b, to) }
            }
        }
    )*};
}

numbers!(f32, f64);

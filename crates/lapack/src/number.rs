//! LAPACK's four precisions.

use std::ops::Neg;

use num_complex::ComplexFloat;
use num_traits::{Float, NumAssign};
use rosehip_library::{Complex32, Complex64, Element};

/// How the names of a precision's routines start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Letter {
    S,
    D,
    C,
    Z,
}

pub trait Number: Element<Real = <Self as Number>::RealPart> + NumAssign + Neg<Output = Self> {
    /// It is only here to give [`Element::Real`] a bound.
    type RealPart: RealNumber;

    const LETTER: Letter;
    /// LAPACK's letter for the adjoint. Its real routines often refuse `C`.
    const ADJOINT: u8 = if Self::IS_COMPLEX { b'C' } else { b'T' };

    fn from_real(value: Self::Real) -> Self;
    fn real(self) -> Self::Real;
    fn conjugate(self) -> Self;
    fn magnitude(self) -> Self::Real;
    fn widened(self) -> Complex64;
}

pub trait RealNumber: Number<RealPart = Self> + Float {}

impl RealNumber for f32 {}
impl RealNumber for f64 {}

macro_rules! numbers {
    ($($number:ty: $letter:ident,)*) => {$(
        impl Number for $number {
            type RealPart = <Self as Element>::Real;

            const LETTER: Letter = Letter::$letter;

            #[inline]
            fn from_real(value: <Self as Element>::Real) -> Self {
                value.into()
            }

            #[inline]
            fn real(self) -> <Self as Element>::Real {
                self.re()
            }

            #[inline]
            fn conjugate(self) -> Self {
                ComplexFloat::conj(self)
            }

            #[inline]
            fn magnitude(self) -> <Self as Element>::Real {
                ComplexFloat::abs(self)
            }

            #[inline]
            fn widened(self) -> Complex64 {
                Complex64::new(self.re().into(), self.im().into())
            }
        }
    )*};
}

numbers! {
    f32: S,
    f64: D,
    Complex32: C,
    Complex64: Z,
}

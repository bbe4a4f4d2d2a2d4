//! The types of values and of indices.

use std::ops::{Add, Mul};

use bytemuck::{Pod, Zeroable};
use num_complex::{Complex32, Complex64};

use crate::Array;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    F32,
    F64,
    C32,
    C64,
}

impl Precision {
    /// Widens the number that these bytes start with.
    pub fn widen(self, bytes: &[u8; 16]) -> Complex64 {
        let [single_re, single_im, ..]: [f32; 4] = bytemuck::cast(*bytes);
        let [double_re, double_im]: [f64; 2] = bytemuck::cast(*bytes);
        match self {
            Self::F32 => Complex64::new(single_re.into(), 0.0),
            Self::F64 => Complex64::new(double_re, 0.0),
            Self::C32 => Complex64::new(single_re.into(), single_im.into()),
            Self::C64 => Complex64::new(double_re, double_im),
        }
    }

    /// Widens the first element of an array.
    pub fn read(self, array: Array) -> Complex64 {
        self.widen(&array.first_bytes())
    }
}

pub trait Number: Pod + Send + Add<Output = Self> + Mul<Output = Self> {
    /// The scalar was widened from this type, so nothing is lost.
    fn narrowed(scalar: Complex64) -> Self;
}

/// The value of an entry where only the pattern matters. With it, the arithmetic compiles to nothing.
#[derive(Clone, Copy)]
pub struct Nothing;

// SAFETY: it has no bytes.
unsafe impl Zeroable for Nothing {}
// SAFETY: as above.
unsafe impl Pod for Nothing {}

impl Add for Nothing {
    type Output = Self;

    fn add(self, _: Self) -> Self {
        Self
    }
}

impl Mul for Nothing {
    type Output = Self;

    fn mul(self, _: Self) -> Self {
        Self
    }
}

impl Number for Nothing {
    fn narrowed(_: Complex64) -> Self {
        Self
    }
}

impl Number for f32 {
    fn narrowed(scalar: Complex64) -> Self {
        scalar.re as f32
    }
}

impl Number for f64 {
    fn narrowed(scalar: Complex64) -> Self {
        scalar.re
    }
}

impl Number for Complex32 {
    fn narrowed(scalar: Complex64) -> Self {
        Self::new(scalar.re as f32, scalar.im as f32)
    }
}

impl Number for Complex64 {
    fn narrowed(scalar: Complex64) -> Self {
        scalar
    }
}

pub trait Index: Pod + Into<i64> {
    fn with_base(position: usize, base: usize) -> Self;

    /// An index below the base gives a position beyond every array.
    #[inline]
    fn position(self, base: usize) -> usize {
        (self.into() as usize).wrapping_sub(base)
    }
}

impl Index for i32 {
    #[inline]
    fn with_base(position: usize, base: usize) -> Self {
        (position + base) as Self
    }
}

impl Index for i64 {
    #[inline]
    fn with_base(position: usize, base: usize) -> Self {
        (position + base) as Self
    }
}

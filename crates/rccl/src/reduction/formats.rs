//! How each type is stored, and the arithmetic that it is reduced in. Floats of 8 and 16 bits are reduced as `f32`.

use std::marker::PhantomData;

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::float8::Float8;
use crate::prelude::*;

/// So many elements are reduced at a time, in the nearest cache.
pub const BLOCK: usize = 512;

pub trait Arithmetic: Pod {
    fn add(self, other: Self) -> Self;
    fn multiply(self, other: Self) -> Self;
    fn greater(self, other: Self) -> Self;
    fn lesser(self, other: Self) -> Self;
    /// An average multiplies each float by this, so that the sum does not overflow.
    fn share(ranks: usize) -> Option<Self>;
    /// It does this to the sum, which matters only for integers.
    fn finish_average(self, ranks: usize) -> Self;
}

macro_rules! arithmetic {
    ($add:path, $multiply:path, $share:expr, $finish:expr, for $($number:ty),*) => {$(
        impl Arithmetic for $number {
            fn add(self, other: Self) -> Self {
                $add(self, other)
            }
            fn multiply(self, other: Self) -> Self {
                $multiply(self, other)
            }
            fn greater(self, other: Self) -> Self {
                self.max(other)
            }
            fn lesser(self, other: Self) -> Self {
                self.min(other)
            }
            fn share(ranks: usize) -> Option<Self> {
                $share(ranks as Self)
            }
            fn finish_average(self, ranks: usize) -> Self {
                $finish(self, ranks as Self)
            }
        }
    )*};
}

arithmetic!(Self::wrapping_add, Self::wrapping_mul, |_| None, Self::wrapping_div, for i8, u8, i32, u32, i64, u64);
arithmetic!(std::ops::Add::add, std::ops::Mul::mul, |ranks| Some(1.0 / ranks), |sum, _| sum, for f32, f64);

/// Each function converts at most a [`BLOCK`]. The bytes need not be aligned.
pub trait Format {
    type Wide: Arithmetic;
    const BYTES: usize;

    fn widen(&self, stored: &[u8], values: &mut [Self::Wide]);
    fn narrow(&self, values: &[Self::Wide], stored: &mut [u8]);
}

#[derive(Default)]
pub struct Native<T>(PhantomData<T>);

impl<T: Arithmetic> Format for Native<T> {
    type Wide = T;
    const BYTES: usize = size_of::<T>();

    fn widen(&self, stored: &[u8], values: &mut [T]) {
        bytemuck::cast_slice_mut(values).copy_from_slice(stored);
    }

    fn narrow(&self, values: &[T], stored: &mut [u8]) {
        stored.copy_from_slice(bytemuck::cast_slice(values));
    }
}

#[derive(Default)]
pub struct Sixteen<T>(PhantomData<T>);

pub type Half = Sixteen<f16>;
pub type Bfloat = Sixteen<bf16>;

impl<T: Pod> Format for Sixteen<T>
where
    [T]: HalfFloatSliceExt,
{
    type Wide = f32;
    const BYTES: usize = 2;

    fn widen(&self, stored: &[u8], values: &mut [f32]) {
        let aligned = &mut [T::zeroed(); BLOCK][..values.len()];
        bytemuck::cast_slice_mut(aligned).copy_from_slice(stored);
        aligned.convert_to_f32_slice(values);
    }

    fn narrow(&self, values: &[f32], stored: &mut [u8]) {
        let aligned = &mut [T::zeroed(); BLOCK][..values.len()];
        aligned.convert_from_f32_slice(values);
        stored.copy_from_slice(bytemuck::cast_slice(aligned));
    }
}

impl Format for Float8 {
    type Wide = f32;
    const BYTES: usize = 1;

    fn widen(&self, stored: &[u8], values: &mut [f32]) {
        for (value, &bits) in values.iter_mut().zip(stored) {
            *value = self.decode(bits);
        }
    }

    fn narrow(&self, values: &[f32], stored: &mut [u8]) {
        for (bits, &value) in stored.iter_mut().zip(values) {
            *bits = self.encode(value);
        }
    }
}

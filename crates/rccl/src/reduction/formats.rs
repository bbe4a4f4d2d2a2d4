//! How each type is stored, and the arithmetic that it is reduced in. Floats of 8 and 16 bits are reduced as `f32`.

use std::marker::PhantomData;

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use super::float8::Float8;
use crate::prelude::*;

/// So many elements are reduced at a time, in vector registers.
pub const BLOCK: usize = 32;

pub type Block<T> = [T; BLOCK];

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

/// Its functions are inlined, so that they get the instruction set of their caller.
pub trait Format {
    type Stored: Pod;
    type Wide: Arithmetic;

    fn widen(&self, stored: Block<Self::Stored>) -> Block<Self::Wide>;
    fn narrow(&self, values: Block<Self::Wide>) -> Block<Self::Stored>;
}

#[inline(always)]
pub fn convert<T: Copy, U: Pod>(given: Block<T>, change: impl Fn(T) -> U) -> Block<U> {
    let mut changed = [U::zeroed(); BLOCK];
    for index in 0..BLOCK {
        changed[index] = change(given[index]);
    }
    changed
}

#[derive(Default)]
pub struct Native<T>(PhantomData<T>);

impl<T: Arithmetic> Format for Native<T> {
    type Stored = T;
    type Wide = T;

    #[inline(always)]
    fn widen(&self, stored: Block<T>) -> Block<T> {
        stored
    }

    #[inline(always)]
    fn narrow(&self, values: Block<T>) -> Block<T> {
        values
    }
}

pub struct Half;

impl Format for Half {
    type Stored = f16;
    type Wide = f32;

    #[inline(always)]
    fn widen(&self, stored: Block<f16>) -> Block<f32> {
        let mut values = [0.0; BLOCK];
        stored.convert_to_f32_slice(&mut values);
        values
    }

    #[inline(always)]
    fn narrow(&self, values: Block<f32>) -> Block<f16> {
        let mut stored = [f16::ZERO; BLOCK];
        stored.convert_from_f32_slice(&values);
        stored
    }
}

pub struct Bfloat;

impl Format for Bfloat {
    type Stored = bf16;
    type Wide = f32;

    #[inline(always)]
    fn widen(&self, stored: Block<bf16>) -> Block<f32> {
        convert(stored, |value| f32::from_bits(u32::from(value.to_bits()) << 16))
    }

    #[inline(always)]
    fn narrow(&self, values: Block<f32>) -> Block<bf16> {
        convert(values, bf16::from_f32)
    }
}

impl Format for &Float8 {
    type Stored = u8;
    type Wide = f32;

    #[inline(always)]
    fn widen(&self, stored: Block<u8>) -> Block<f32> {
        convert(stored, |bits| self.decode(bits))
    }

    #[inline(always)]
    fn narrow(&self, values: Block<f32>) -> Block<u8> {
        convert(values, |value| self.encode(value))
    }
}

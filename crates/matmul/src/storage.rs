//! The types in which matrices are kept, and their conversions to the type of the sums.

use std::{ptr, slice};

use half::slice::HalfFloatSliceExt;
use half::{bf16, f16};

use crate::simd::vectorised;

/// The type of the factors, and that of the result if it is another. Halves are summed as `f32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    F32,
    F64,
    C32,
    C64,
    F16,
    F16ToF32,
    Bf16,
    Bf16ToF32,
    I8ToI32,
    F32ToF64,
    /// It is summed as `f64`, and rounded at the end.
    F32ViaF64,
}

/// How elements in memory stand for values of `T`. Each function takes an address, values and their number.
#[derive(Clone, Copy)]
pub struct Storage<T> {
    pub bytes: usize,
    /// Whether they are values of `T` already.
    pub is_native: bool,
    pub read: unsafe fn(usize, *mut T, usize),
    pub write: unsafe fn(usize, *const T, usize),
}

trait Stores<T>: Sized {
    fn widen(from: &[Self], to: &mut [T]);
    fn narrow(from: &[T], to: &mut [Self]);
}

impl<T> Storage<T> {
    pub const NATIVE: Self = Self {
        bytes: size_of::<T>(),
        is_native: true,
        // SAFETY: whoever calls these vouches for both ends.
        read: |address, values, count| unsafe { ptr::copy_nonoverlapping(address as *const T, values, count) },
        // SAFETY: as above.
        write: |address, values, count| unsafe { ptr::copy_nonoverlapping(values, address as *mut T, count) },
    };

    const fn converted<S: Stores<T>>() -> Self {
        Self {
            bytes: size_of::<S>(),
            is_native: false,
            read: |address, values, count| {
                // SAFETY: as above.
                let (from, to) = unsafe { slices(address as *const S, values, count) };
                vectorised(
                    #[inline(always)]
                    || S::widen(from, to),
                );
            },
            write: |address, values, count| {
                // SAFETY: as above.
                let (from, to) = unsafe { slices(values, address as *mut S, count) };
                vectorised(
                    #[inline(always)]
                    || S::narrow(from, to),
                );
            },
        }
    }
}

unsafe fn slices<'a, A, B>(from: *const A, to: *mut B, count: usize) -> (&'a [A], &'a mut [B]) {
    // SAFETY: the caller vouches for both.
    unsafe { (slice::from_raw_parts(from, count), slice::from_raw_parts_mut(to, count)) }
}

impl Storage<f32> {
    pub const F16: Self = Self::converted::<f16>();
    pub const BF16: Self = Self::converted::<bf16>();
}

/// An `f64` holds any sum of products of bytes exactly.
impl Storage<f64> {
    pub const F32: Self = Self::converted::<f32>();
    pub const I8: Self = Self::converted::<i8>();
    pub const I32: Self = Self::converted::<i32>();
}

impl Stores<f32> for f16 {
    #[inline(always)]
    fn widen(from: &[Self], to: &mut [f32]) {
        from.convert_to_f32_slice(to);
    }

    #[inline(always)]
    fn narrow(from: &[f32], to: &mut [Self]) {
        to.convert_from_f32_slice(from);
    }
}

macro_rules! stored_singly {
    ($($stored:ty as $number:ty: $widen:expr, $narrow:expr;)*) => {$(
        impl Stores<$number> for $stored {
            #[inline(always)]
            fn widen(from: &[Self], to: &mut [$number]) {
                convert(from, to, $widen);
            }

            #[inline(always)]
            fn narrow(from: &[$number], to: &mut [Self]) {
                convert(from, to, $narrow);
            }
        }
    )*};
}

#[inline(always)]
fn convert<A: Copy, B>(from: &[A], to: &mut [B], conversion: impl Fn(A) -> B) {
    for (from, to) in from.iter().zip(to) {
        *to = conversion(*from);
    }
}

// Integers wrap round, as on a GPU.
stored_singly! {
    bf16 as f32: bf16::to_f32, bf16::from_f32;
    f32 as f64: f64::from, |value| value as f32;
    i8 as f64: f64::from, |value| value as i64 as i8;
    i32 as f64: f64::from, |value| value as i64 as i32;
}

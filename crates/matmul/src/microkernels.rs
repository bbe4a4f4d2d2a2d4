//! Chooses the microkernels for this processor, and calls them.
//!
//! They are real. A complex left factor is also a real one with twice the rows, so a complex product is two of those:
//! `A B = A Re(B) + i A Im(B)`.

use std::mem::MaybeUninit;
use std::slice;

use gemm_common::microkernel::{HMicroKernelFn, MicroKernelFn};
use num_complex::Complex;
use num_traits::{Float, One, Zero};

use crate::number::Number;
use crate::simd::vectorised;

/// No kernel forms more of the result than this.
pub const MAX_COLUMN_BYTES: usize = 256;
const MAX_COLUMNS: usize = 6;

/// The kernels for one instruction set. Each table has one for every size up to the largest, by rows and then columns.
pub struct RealKernels<R: 'static> {
    lanes: usize,
    vectors: usize,
    columns: usize,
    dots: usize,
    outer_products: &'static [MicroKernelFn<R>],
    inner_products: &'static [HMicroKernelFn<R>],
}

#[derive(Clone, Copy)]
pub struct Microkernels<T: Number> {
    /// The elements in a vector register. A kernel reads whole vectors of the left factor.
    pub lanes: usize,
    /// The largest part of the result that a kernel forms from outer products.
    pub rows: usize,
    pub columns: usize,
    /// The side of the largest square that one forms from inner products, or zero.
    pub dots: usize,
    real: &'static RealKernels<T::Real>,
}

/// A factor as kernels read it. A line is a row of the left factor, or a column of the right.
#[derive(Clone, Copy)]
pub struct Lines<T> {
    pub start: *const T,
    pub line_stride: usize,
    pub depth_stride: usize,
    pub is_conjugated: bool,
}

/// Kernels set it to `alpha * sums + beta * itself`, and do not read it if `beta` is zero.
#[derive(Clone, Copy)]
pub struct Target<T> {
    pub start: *mut T,
    pub column_stride: usize,
    pub alpha: T,
    pub beta: T,
}

/// Rows, columns and depth.
pub type Size = [usize; 3];

impl<T> Lines<T> {
    pub fn at(self, line: usize, depth: usize) -> Self {
        Self { start: self.start.wrapping_add(line * self.line_stride + depth * self.depth_stride), ..self }
    }
}

impl<T> Target<T> {
    pub fn at(self, row: usize, column: usize) -> Self {
        Self { start: self.start.wrapping_add(row + column * self.column_stride), ..self }
    }
}

impl<T: Number> Microkernels<T> {
    /// Those that this processor can run, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let parts = size_of::<T>() / size_of::<T::Real>();
        T::Real::available().map(move |real| Self {
            lanes: real.lanes.div_ceil(parts),
            rows: real.lanes * real.vectors / parts,
            columns: real.columns,
            dots: if parts == 1 { real.dots } else { 0 },
            real,
        })
    }

    pub fn best() -> Self {
        Self::available().next().expect("the scalar kernels run anywhere")
    }

    /// # Safety
    /// The size is within the kernels' and the operands'. The lines of `a` are adjacent, and can be read up to a whole
    /// vector.
    #[inline]
    pub unsafe fn add_outer_products(&self, size: Size, a: Lines<T>, b: Lines<T>, target: Target<T>) {
        // SAFETY: as the caller promises.
        unsafe { T::add_outer_products(self.real, size, a, b, target) }
    }

    /// # Safety
    /// The size is within the kernels' and the operands', and each line is contiguous.
    #[inline]
    pub unsafe fn add_inner_products(&self, size: Size, a: Lines<T>, b: Lines<T>, target: Target<T>) {
        let [rows, columns, depth] = size;
        let kernel = self.real.inner_products[(rows - 1) * self.dots + columns - 1];
        // SAFETY: as the caller promises. Only real numbers have these kernels.
        unsafe {
            kernel(
                depth,
                target.start.cast(),
                a.start.cast(),
                b.start.cast(),
                target.column_stride.cast_signed(),
                1,
                a.line_stride.cast_signed(),
                b.line_stride.cast_signed(),
                target.beta.real_part(),
                target.alpha.real_part(),
                beta_case(target.beta.real_part()),
                false,
                false,
                false,
            );
        }
    }
}

/// The kernels' code for what they do with the target. The `gemm` crates swap the names alpha and beta.
fn beta_case<R: Zero + One + PartialEq>(beta: R) -> u8 {
    match beta {
        _ if beta.is_zero() => 0,
        _ if beta.is_one() => 1,
        _ => 2,
    }
}

impl<R: Float> RealKernels<R> {
    const fn new<const VECTORS: usize, const COLUMNS: usize, const DOTS: usize>(
        vector_bytes: usize,
        outer_products: &'static [[MicroKernelFn<R>; COLUMNS]; VECTORS],
        inner_products: &'static [[HMicroKernelFn<R>; DOTS]; DOTS],
    ) -> Self {
        assert!(vector_bytes * VECTORS <= MAX_COLUMN_BYTES && COLUMNS <= MAX_COLUMNS);
        Self {
            lanes: vector_bytes / size_of::<R>(),
            vectors: VECTORS,
            columns: COLUMNS,
            dots: DOTS,
            outer_products: outer_products.as_flattened(),
            inner_products: inner_products.as_flattened(),
        }
    }

    /// # Safety
    /// As for [`Microkernels::add_outer_products`].
    #[inline]
    pub unsafe fn add_real(&self, [rows, columns, depth]: Size, a: Lines<R>, b: Lines<R>, target: Target<R>) {
        let kernel = self.outer_products[((rows - 1) >> self.lanes.trailing_zeros()) * self.columns + columns - 1];
        // SAFETY: as the caller promises.
        unsafe {
            kernel(
                rows,
                columns,
                depth,
                target.start,
                a.start,
                b.start,
                target.column_stride.cast_signed(),
                1,
                a.depth_stride.cast_signed(),
                b.depth_stride.cast_signed(),
                b.line_stride.cast_signed(),
                target.beta,
                target.alpha,
                beta_case(target.beta),
                false,
                false,
                false,
                a.start,
            );
        }
    }

    /// # Safety
    /// As for [`Microkernels::add_outer_products`].
    pub unsafe fn add_complex(
        &self,
        size: Size,
        a: Lines<Complex<R>>,
        b: Lines<Complex<R>>,
        target: Target<Complex<R>>,
    ) {
        let [rows, columns, depth] = size;
        let height = (2 * rows).next_multiple_of(self.lanes);
        let parts_of = |lines: Lines<Complex<R>>, part| Lines {
            start: lines.start.cast::<R>().wrapping_add(part),
            line_stride: 2 * lines.line_stride,
            depth_stride: 2 * lines.depth_stride,
            is_conjugated: false,
        };
        let mut room = [MaybeUninit::<[u64; MAX_COLUMN_BYTES * MAX_COLUMNS / 8]>::uninit(); 2];
        let sums = room.each_mut().map(|room| room.as_mut_ptr().cast::<R>());
        for (part, start) in sums.into_iter().enumerate() {
            let sums = Target { start, column_stride: height, alpha: R::one(), beta: R::zero() };
            // SAFETY: as the caller promises, and the room holds any kernel's sums.
            unsafe { self.add_real([height, columns, depth], parts_of(a, 0), parts_of(b, part), sums) };
        }
        // The conjugate of `A`, times `B`, is the conjugate of `A` times that of `B`.
        let sign = |is_negative| if is_negative { -R::one() } else { R::one() };
        let inner_sign = sign(a.is_conjugated != b.is_conjugated);
        let outer_sign = sign(a.is_conjugated);
        let Target { alpha, beta, .. } = target;
        vectorised(
            #[inline(always)]
            || {
                for column in 0..columns {
                    // SAFETY: the kernels have set these sums, and the caller vouches for the target.
                    let (results, [with_real, with_imaginary]) = unsafe {
                        let run = |start: *mut R| {
                            slice::from_raw_parts(start.add(column * height).cast::<Complex<R>>(), rows)
                        };
                        (slice::from_raw_parts_mut(target.at(0, column).start, rows), sums.map(run))
                    };
                    let terms = with_real.iter().zip(with_imaginary).map(|(p, q)| {
                        alpha * Complex::new(p.re - inner_sign * q.im, outer_sign * (p.im + inner_sign * q.re))
                    });
                    let pairs = results.iter_mut().zip(terms);
                    match beta_case(beta) {
                        0 => pairs.for_each(|(result, term)| *result = term),
                        1 => pairs.for_each(|(result, term)| *result = term + *result),
                        _ => pairs.for_each(|(result, term)| *result = term + beta * *result),
                    }
                }
            },
        );
    }
}

pub trait Real: Float + Send + Sync + 'static {
    fn available() -> impl Iterator<Item = &'static RealKernels<Self>>;
}

macro_rules! reals {
    ($($real:ident in $source:ident),*) => {$(
        impl Real for $real {
            fn available() -> impl Iterator<Item = &'static RealKernels<Self>> {
                macro_rules! set {
                    ($module:ident, $vector_bytes:expr) => {{
                        use $source::microkernel::$module::$real::{H_UKR, UKR};
                        static SET: RealKernels<$real> = RealKernels::new($vector_bytes, &UKR, &H_UKR);
                        &SET
                    }};
                }
                let sets = [
                    #[cfg(target_arch = "x86_64")]
                    is_x86_feature_detected!("avx512f").then_some(set!(avx512f, 64)),
                    #[cfg(target_arch = "x86_64")]
                    is_x86_feature_detected!("fma").then_some(set!(fma, 32)),
                    #[cfg(target_arch = "aarch64")]
                    Some(set!(neon, 16)),
                    Some(set!(scalar, size_of::<$real>())),
                ];
                sets.into_iter().flatten()
            }
        }
    )*};
}

reals!(f32 in gemm_f32, f64 in gemm_f64);

//! Quick forms of the routines in which LAPACK spends its time.
//!
//! The linker's `--wrap` sends LAPACK's calls of `dgemm_` to `__wrap_dgemm_`, and ours of `__real_dgemm_` to netlib's.
//! Each function here may decline its work, and does if that is so small that netlib's plain loops are quicker. The
//! Makefile has the list of these routines too.

mod interchanges;
mod products;
mod triangular;
mod vectors;

use rosehip_library::{Complex32, Complex64};
use rosehip_matmul::{Factor, Part, Precision, Product, Structure, Workspace};

use crate::{Letter, Number};

/// Up to so many multiply-adds, planning a product costs more than it saves.
const MOST_PLAIN_TERMS: usize = 512;

/// Each `NAME<T> => function` wraps a routine. The function returns false to decline.
macro_rules! wrap {
    ($parameters:tt { $($name:ident<$number:ty> => $function:expr,)* }) => {
        $(wrap!(@one $name, $number, $function, $parameters);)*
    };
    (@one $name:ident, $number:ty, $function:expr, ($($parameter:ident),*)) => {
        const _: () = {
            unsafe extern "C" {
                /// The last four are the lengths of its letters.
                #[link_name = concat!("__real_", stringify!($name), "_")]
                fn plain($($parameter: *mut u8,)* _: usize, _: usize, _: usize, _: usize);
            }

            #[unsafe(export_name = concat!("__wrap_", stringify!($name), "_"))]
            unsafe extern "C" fn quick($($parameter: *mut u8),*) {
                type T = $number;
                // SAFETY: LAPACK passes the arguments that the routine is documented to take.
                unsafe {
                    if !$function($($crate::blas::Passed::at($parameter)),*) {
                        plain($($parameter,)* 1, 1, 1, 1);
                    }
                }
            }
        };
    };
}

/// The same, for a function that serves all four precisions.
macro_rules! wrap_all {
    ($parameters:tt: $s:ident $d:ident $c:ident $z:ident => $function:expr) => {
        wrap!($parameters { $s<f32> => $function, $d<f64> => $function, $c<Complex32> => $function, $z<Complex64> => $function, });
    };
}

wrap_all!((op_a, op_b, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc): sgemm dgemm cgemm zgemm => products::gemm::<T>);
wrap_all!((op, m, n, alpha, a, lda, x, incx, beta, y, incy): sgemv dgemv cgemv zgemv => vectors::gemv::<T>);
wrap_all!((fill, n, alpha, a, lda, x, incx, beta, y, incy): ssymv dsymv chemv zhemv => vectors::hemv::<T>);
wrap_all!((m, n, alpha, x, incx, y, incy, a, lda): sger dger cgerc zgerc => vectors::gerc::<T>);
wrap_all!((side, fill, op, unit, m, n, alpha, a, lda, b, ldb): strsm dtrsm ctrsm ztrsm => triangular::trsm::<T>);
wrap_all!((side, fill, op, unit, m, n, alpha, a, lda, b, ldb): strmm dtrmm ctrmm ztrmm => triangular::trmm::<T>);
wrap_all!((fill, op, n, k, alpha, a, lda, beta, c, ldc): ssyrk dsyrk cherk zherk => products::herk::<T>);
wrap_all!((fill, op, n, k, alpha, a, lda, b, ldb, beta, c, ldc): ssyr2k dsyr2k cher2k zher2k => products::her2k::<T>);
wrap_all!((n, a, lda, first, last, pivots, step): slaswp dlaswp claswp zlaswp => interchanges::laswp::<T>);

/// A parameter's type, which says how to take it from the address that Fortran passes.
trait Passed {
    unsafe fn at(address: *mut u8) -> Self;
}

/// A size or a leading dimension, which LAPACK has checked.
impl Passed for usize {
    unsafe fn at(address: *mut u8) -> Self {
        // SAFETY: the caller vouches for the type.
        unsafe { i32::at(address).max(0) as usize }
    }
}

impl Passed for u8 {
    unsafe fn at(address: *mut u8) -> Self {
        // SAFETY: as above.
        unsafe { address.read().to_ascii_uppercase() }
    }
}

impl<T> Passed for *mut T {
    unsafe fn at(address: *mut u8) -> Self {
        address.cast()
    }
}

macro_rules! passed_by_value {
    ($($number:ty),*) => {$(
        impl Passed for $number {
            unsafe fn at(address: *mut u8) -> Self {
                // SAFETY: as above.
                unsafe { address.cast::<Self>().read_unaligned() }
            }
        }
    )*};
}

passed_by_value!(i32, f32, f64, Complex32, Complex64);

fn precision<T: Number>() -> Precision {
    match T::LETTER {
        Letter::S => Precision::F32,
        Letter::D => Precision::F64,
        Letter::C => Precision::C32,
        Letter::Z => Precision::C64,
    }
}

fn triangle(fill: u8) -> Part {
    if fill == b'U' { Part::Upper } else { Part::Lower }
}

fn is_small(sizes: [usize; 3]) -> bool {
    sizes.into_iter().fold(1, usize::saturating_mul) <= MOST_PLAIN_TERMS
}

fn general<T>(start: *mut T, leading_dimension: usize) -> Factor {
    Factor {
        address: start as usize,
        row_stride: 1,
        column_stride: leading_dimension,
        is_conjugated: false,
        structure: Structure::General,
        stored: Part::All,
    }
}

fn operated<T: Number>(operation: u8, factor: Factor) -> Factor {
    match operation {
        b'N' => factor,
        _ => Factor { is_conjugated: T::IS_COMPLEX && operation == b'C', ..factor.transposed() },
    }
}

/// `C = alpha A B + beta C`, for the rows, columns and depth.
fn product<T: Number>(size: [usize; 3], alpha: T, [a, b]: [Factor; 2], beta: T, c: [usize; 2]) -> Product {
    let [rows, columns, depth] = size;
    let [alpha, beta] = [alpha, beta].map(T::widened);
    let part = Part::All;
    Product { rows, columns, depth, alpha, a, b, beta, c, d: c, is_in_place: true, part, has_real_diagonal: false }
}

/// # Safety
/// The matrices are valid, and hold numbers of this precision.
unsafe fn multiply(precision: Precision, product: &Product) {
    let plan = product.plan(precision, 1, 1);
    // Only a small result has partial sums.
    let mut partial_sums = Vec::<Complex64>::with_capacity(plan.partial_bytes().div_ceil(size_of::<Complex64>()));
    let partials = partial_sums.as_mut_ptr() as usize;
    Workspace::with(plan.workspace_bytes(), &mut |workspace| {
        for piece in 0..plan.pieces() {
            // SAFETY: as the caller promises.
            unsafe { plan.run(product, piece, partials, workspace) };
        }
    });
    if plan.partial_bytes() > 0 {
        // SAFETY: as above.
        unsafe { plan.add_up(product, partials) };
    }
}

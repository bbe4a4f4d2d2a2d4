//! Products of general matrices. Each function is as safe as the BLAS routine of its name.
#![allow(clippy::too_many_arguments)]

use rosehip_matmul::{Factor, Product};

use super::{general, is_small, multiply, operated, precision, product, triangle};
use crate::Number;

pub unsafe fn gemm<T: Number>(
    op_a: u8,
    op_b: u8,
    m: usize,
    n: usize,
    k: usize,
    alpha: T,
    a: *mut T,
    lda: usize,
    b: *mut T,
    ldb: usize,
    beta: T,
    c: *mut T,
    ldc: usize,
) -> bool {
    if is_small([m, n, k]) {
        return false;
    }
    let factors = [operated::<T>(op_a, general(a, lda)), operated::<T>(op_b, general(b, ldb))];
    // SAFETY: as the caller promises.
    unsafe { multiply(precision::<T>(), &product([m, n, k], alpha, factors, beta, [c as usize, ldc])) };
    true
}

/// The factors of `A B^H`, or of `A^H B`.
fn with_adjoint<T: Number>(operation: u8, [a, b]: [Factor; 2]) -> [Factor; 2] {
    if operation == b'N' { [a, operated::<T>(b'C', b)] } else { [operated::<T>(b'C', a), b] }
}

unsafe fn multiply_hermitian<T: Number>(fill: u8, whole: Product) {
    let product = Product { part: triangle(fill), has_real_diagonal: T::IS_COMPLEX, ..whole };
    // SAFETY: as the caller promises.
    unsafe { multiply(precision::<T>(), &product) };
}

/// For real numbers it is `syrk`.
pub unsafe fn herk<T: Number>(
    fill: u8,
    operation: u8,
    n: usize,
    k: usize,
    alpha: T::Real,
    a: *mut T,
    lda: usize,
    beta: T::Real,
    c: *mut T,
    ldc: usize,
) -> bool {
    if is_small([n, n, k]) {
        return false;
    }
    let factors = with_adjoint::<T>(operation, [general(a, lda); 2]);
    let [alpha, beta] = [alpha, beta].map(T::from_real);
    // SAFETY: as the caller promises.
    unsafe { multiply_hermitian::<T>(fill, product([n, n, k], alpha, factors, beta, [c as usize, ldc])) };
    true
}

/// For real numbers it is `syr2k`.
pub unsafe fn her2k<T: Number>(
    fill: u8,
    operation: u8,
    n: usize,
    k: usize,
    alpha: T,
    a: *mut T,
    lda: usize,
    b: *mut T,
    ldb: usize,
    beta: T::Real,
    c: *mut T,
    ldc: usize,
) -> bool {
    if is_small([n, n, k]) {
        return false;
    }
    let a = general(a, lda);
    let b = general(b, ldb);
    for (alpha, pair, beta) in [(alpha, [a, b], T::from_real(beta)), (alpha.conjugate(), [b, a], T::ONE)] {
        let factors = with_adjoint::<T>(operation, pair);
        // SAFETY: as the caller promises.
        unsafe { multiply_hermitian::<T>(fill, product([n, n, k], alpha, factors, beta, [c as usize, ldc])) };
    }
    true
}

//! The LAPACK functions that hipBLAS passes on to rocSOLVER.
//!
//! Some first set an `info` on the host, to minus the place of their first bad argument. rocSOLVER is called whatever
//! that finds, and gives the status.

mod request;

use self::request::Request;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Single,
    Batched,
    Strided,
}

/// Each check says whether an argument is valid, and has its place without strides and with them.
fn report(info: Out<i32>, form: Form, checks: &[(bool, i32, i32)]) -> Outcome {
    let place = |&(_, plain, strided): &(bool, i32, i32)| if form == Form::Strided { strided } else { plain };
    Ok(info.set(-checks.iter().find(|(is_valid, ..)| !is_valid).map_or(0, place))?)
}

fn is_given<T>(arrays: Arrays<T>, sizes: &[Int]) -> bool {
    !arrays.is_null() || sizes.contains(&0)
}

#[blas(s, d, c, z, only_hip, no_64)]
fn getrf<T: Element>(
    call: &Call,
    form: Form,
    n: Int,
    a: Output<T>,
    lda: Int,
    #[spelled(batched = "int*")] pivots: Output<Int>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let request = Request::new(call, form).numbers([n, n]).matrices(a, lda);
    if pivots.is_null() {
        request.results(info).send::<T>("getrf_npvt", count)
    } else {
        request.pivots(pivots, n).results(info).send::<T>("getrf", count)
    }
}

#[blas(s, d, c, z, only_hip, no_64)]
fn getrs<T: Element>(
    call: &Call,
    form: Form,
    operation: hipblasOperation_t,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    #[spelled(batched = "const int*")] pivots: Input<Int>,
    b: Output<T>,
    ldb: Int,
    info: Out<i32>,
    count: BatchCount,
) -> Outcome {
    let known = Operation::from_c(operation.0, Library::Hip);
    let checks = [
        (known.is_ok(), 1, 1),
        (n >= 0, 2, 2),
        (columns >= 0, 3, 3),
        (is_given(a, &[n]), 4, 4),
        (lda >= n.max(1), 5, 5),
        (is_given(pivots, &[n]), 6, 7),
        (is_given(b, &[n, columns]), 7, 9),
        (ldb >= n.max(1), 8, 10),
        (count >= 0, 10, 13),
    ];
    report(info, form, &checks).and(known)?;
    let request = Request::new(call, form).numbers([operation.0.into(), n, columns]);
    request.matrices(a, lda).pivots(pivots, n).matrices(b, ldb).send::<T>("getrs", count)
}

#[blas(s, d, c, z, only_hip, no_64, no_single, no_strided)]
fn getri<T: Element>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    #[spelled(batched = "int*")] pivots: Output<Int>,
    c: Output<T>,
    ldc: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let request = Request::new(call, Form::Batched).numbers([n]).matrices(a, lda);
    if pivots.is_null() {
        request.matrices(c, ldc).results(info).send::<T>("getri_npvt_outofplace", count)
    } else {
        request.pivots(pivots, n).matrices(c, ldc).results(info).send::<T>("getri_outofplace", count)
    }
}

#[blas(s, d, c, z, only_hip, no_64)]
fn geqrf<T: Element>(
    call: &Call,
    form: Form,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Output<T>,
    info: Out<i32>,
    count: BatchCount,
) -> Outcome {
    let checks = [
        (m >= 0, 1, 1),
        (n >= 0, 2, 2),
        (is_given(a, &[m, n]), 3, 3),
        (lda >= m.max(1), 4, 4),
        (is_given(tau, &[m, n]), 5, 6),
        (count >= 0, 7, 9),
    ];
    report(info, form, &checks)?;
    let name = if form == Form::Batched { "geqrf_ptr" } else { "geqrf" };
    Request::new(call, form).numbers([m, n]).matrices(a, lda).vectors(tau).send::<T>(name, count)
}

#[blas(s, d, c, z, only_hip, no_64)]
fn gels<T: Element>(
    call: &Call,
    form: Form,
    operation: hipblasOperation_t,
    m: Int,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    info: Out<i32>,
    device_info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let known = Operation::from_c(operation.0, Library::Hip);
    let adjoint = if T::IS_COMPLEX { Operation::ConjugateTranspose } else { Operation::Transpose };
    let checks = [
        (known == Ok(Operation::None) || known == Ok(adjoint), 1, 1),
        (m >= 0, 2, 2),
        (n >= 0, 3, 3),
        (columns >= 0, 4, 4),
        (is_given(a, &[m, n]), 5, 5),
        (lda >= m, 6, 6),
        (is_given(b, &[m.max(n), columns]), 7, 8),
        (ldb >= m.max(n), 8, 9),
        (device_info.address != 0 || count == 0, 10, 12),
        (count >= 0, 11, 13),
    ];
    report(info, form, &checks).and(known)?;
    let request = Request::new(call, form).numbers([operation.0.into(), m, n, columns]);
    request.matrices(a, lda).matrices(b, ldb).results(device_info).send::<T>("gels", count)
}

//! The singular value decomposition. `gesvd` gives `V^H`, and the others give `V`.

use std::ffi::{c_longlong, c_schar};

use super::jacobi::{LastUse, with_object};
use super::{Workspace, packed};
use crate::prelude::*;
use crate::spectrum::{Decomposition, Extent, Factor, Reports, Selection, off_diagonal_length};

const NO_VECTORS: c_schar = b'N'.cast_signed();

fn extent_of_letter(letter: c_schar) -> Outcome<Extent> {
    match letter.cast_unsigned() {
        b'N' => Ok(Extent::None),
        b'S' => Ok(Extent::Thin),
        b'O' => Ok(Extent::OverA),
        b'A' => Ok(Extent::Full),
        _ => Err(Failure::InvalidValue),
    }
}

/// Both factors, which have this extent if the job asks for vectors.
fn factors<T>(job: hipsolverEigMode_t, extent: Extent, given: [(Output<T>, Int); 2]) -> Outcome<[Factor<T>; 2]> {
    let extent = if rocblas_evect::try_from(job)? == rocblas_evect_none { Extent::None } else { extent };
    Ok(given.map(|(arrays, leading_dimension)| Factor::new(extent, arrays, leading_dimension)))
}

#[hipsolver]
fn gesvd<T: Number>(
    call: &Call,
    #[unasked_in_dense(NO_VECTORS)] left: c_schar,
    #[unasked_in_dense(NO_VECTORS)] right: c_schar,
    m: Int,
    n: Int,
    #[unasked] a: Output<T>,
    #[unasked(m)] lda: Int,
    #[unasked] s: Output<T::Real>,
    #[unasked] u: Output<T>,
    #[unasked(m.max(1))] ldu: Int,
    #[unasked] v: Output<T>,
    #[unasked(n.max(1))] ldv: Int,
    _work: Workspace<T>,
    #[unasked] off_diagonal: Output<T::Real>,
    info: Results<Int>,
) -> Outcome {
    let factors = [Factor::new(extent_of_letter(left)?, u, ldu), Factor::new(extent_of_letter(right)?, v, ldv)];
    let length = if off_diagonal.is_null() { 0 } else { off_diagonal_length(m.min(n)) };
    Decomposition::new([m, n], a, lda, s, factors).solve(call, Reports::new(info).off_diagonal(off_diagonal, length), 1)
}

#[hipsolver(const_queries)]
fn gesvdj<T: Number>(
    call: &Call,
    job: hipsolverEigMode_t,
    is_economical: Int,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    s: Output<T::Real>,
    u: Output<T>,
    ldu: Int,
    v: Output<T>,
    ldv: Int,
    _work: Workspace<T>,
    info: Results<Int>,
    object: hipsolverGesvdjInfo_t,
) -> Outcome {
    with_object(call, object.0, LastUse::Single, || {
        let extent = if is_economical == 0 { Extent::Full } else { Extent::Thin };
        Decomposition::new([m, n], a, lda, s, factors(job, extent, [(u, ldu), (v, ldv)])?)
            .with_right_in_columns()
            .solve(call, Reports::new(info), 1)
    })
}

#[hipsolver(const_queries)]
fn gesvdjBatched<T: Number>(
    call: &Call,
    job: hipsolverEigMode_t,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    s: Output<T::Real>,
    u: Output<T>,
    ldu: Int,
    v: Output<T>,
    ldv: Int,
    _work: Workspace<T>,
    info: Results<Int>,
    object: hipsolverGesvdjInfo_t,
    count: BatchCount,
) -> Outcome {
    with_object(call, object.0, LastUse::Batched, || {
        let factors = factors(job, Extent::Full, [(packed(u, ldu * m), ldu), (packed(v, ldv * n), ldv)])?;
        Decomposition::new([m, n], packed(a, lda * n), lda, packed(s, m.min(n)), factors).with_right_in_columns().solve(
            call,
            Reports::new(info),
            count,
        )
    })
}

/// It finds the `rank` largest values. As in AMD's library, the residuals are not set.
#[hipsolver(only_dense)]
fn gesvdaStridedBatched<T: Number>(
    call: &Call,
    job: hipsolverEigMode_t,
    rank: Int,
    m: Int,
    n: Int,
    a: Input<T>,
    lda: Int,
    stride_a: c_longlong,
    s: Output<T::Real>,
    stride_s: c_longlong,
    u: Output<T>,
    ldu: Int,
    stride_u: c_longlong,
    v: Output<T>,
    ldv: Int,
    stride_v: c_longlong,
    _work: Workspace<T>,
    info: Results<Int>,
    _residuals: Results<f64>,
    count: BatchCount,
) -> Outcome {
    let factors = factors(job, Extent::Thin, [(packed(u, stride_u), ldu), (packed(v, stride_v), ldv)])?;
    Decomposition::new([m, n], packed(a, stride_a), lda, packed(s, stride_s), factors)
        .selecting(Selection::Indices([1, rank]))
        .with_right_in_columns()
        .keeping_a()
        .solve(call, Reports::new(info), count)
}

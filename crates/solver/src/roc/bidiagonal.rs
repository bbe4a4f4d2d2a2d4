//! Singular values and vectors of bidiagonal matrices.

use rosehip_lapack::spectral;

use crate::prelude::*;
use crate::spectrum::{Extent, Reports, Selection, are_diagonals_given, declare_diagonals, each_of};

#[rocsolver(s, d, c, z, only_single)]
fn bdsqr<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    nv: Int,
    nu: Int,
    nc: Int,
    d: Strided<T::Real>,
    e: Strided<T::Real>,
    v: Output<T>,
    ldv: Int,
    u: Output<T>,
    ldu: Int,
    c: Output<T>,
    ldc: Int,
    info: Results<Int>,
) -> Outcome {
    let holds_columns = |columns: Int, ld: Int| ld >= 1 && (columns == 0 || ld >= n);
    call.check(
        [n, nv, nu, nc].iter().all(|&size| size >= 0) && holds_columns(nv, ldv) && ldu >= nu && holds_columns(nc, ldc),
        are_diagonals_given([d, e], n)
            && v.is_given(&[n, nv])
            && u.is_given(&[nu, n])
            && c.is_given(&[n, nc])
            && !info.is_null(),
    )?;
    let mut job = call.job("bdsqr", 1);
    let diagonals = declare_diagonals(&mut job, Use::Updated, [d, e], n)?;
    let vectors = [
        job.matrices(Use::Updated, v, [n, nv], ldv)?,
        job.matrices(Use::Updated, u, [nu, n], ldu)?,
        job.matrices(Use::Updated, c, [n, nc], ldc)?,
    ];
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| {
        let vectors = vectors.map(|matrices| matrices.of(member));
        spectral::bdsqr(fill.letter(), each_of(diagonals, member), vectors).map(|found| info.set(member, found))
    })
}

/// Each column of `Z` is a left vector above a right one.
#[rocsolver(s, d, only_single)]
fn bdsvdx<T: RealNumber>(
    call: &Call,
    fill: Fill,
    job: rocblas_svect,
    range: rocblas_srange,
    n: Int,
    d: Strided<T>,
    e: Strided<T>,
    vl: Real<T>,
    vu: Real<T>,
    il: Int,
    iu: Int,
    found: Results<Int>,
    s: Strided<T>,
    z: Output<T>,
    ldz: Int,
    failures: Strided<Int>,
    info: Results<Int>,
) -> Outcome {
    let has_vectors = Extent::among(Extent::AT_MOST_THIN, job)? == Extent::Thin;
    let selection = Selection::of_singular_values(range, [vl, vu], [il, iu])?;
    let reports = Reports::<T>::new(info).found(found).failures(failures, n, has_vectors);
    let order = if has_vectors { n } else { 0 };
    call.check(
        n >= 0 && ldz >= (if has_vectors { 2 * n } else { 1 }) && selection.is_valid(n),
        are_diagonals_given([d, e], n) && s.is_given(&[n]) && z.is_given(&[order]) && reports.are_given(1),
    )?;
    let mut job = call.job("bdsvdx", 1);
    let diagonals = declare_diagonals(&mut job, Use::Read, [d, e], n)?;
    let s = job.vectors(Use::Written, s, selection.most(n))?;
    let z = job.matrices(Use::Written, z, [2 * order, selection.most(n)], ldz)?;
    reports
        .run(call, job, move |member| select(fill, selection, each_of(diagonals, member), s.of(member), z.of(member)))
}

/// Returns `info`, and the number of values that are selected.
fn select<R: RealNumber>(
    fill: Fill,
    selection: Selection<R>,
    given: [Vector<R>; 2],
    values: Vector<R>,
    z: Matrix<R>,
) -> Result<(i32, i32), Fault> {
    let n = given[0].length();
    let order = z.rows() / 2;
    let copies = Buffer::for_matrix(n, 2)?;
    let diagonals = [0, 1].map(|index| copies.matrix(n, 2).column(index).part(0..given[index as usize].length()));
    for (copy, diagonal) in diagonals.iter().zip(given) {
        copy.copy_from(diagonal);
    }
    let factors = [Buffer::for_matrix(order, order)?, Buffer::for_matrix(order, order)?];
    let [u, vt] = factors.each_ref().map(|factor| factor.matrix(order, order));
    let info = spectral::bdsdc(fill.letter(), diagonals, [u, vt])?;

    let places = selection.places(diagonals[0]);
    let found = places.end - places.start;
    values.part(0..found).copy_from(diagonals[0].part(places.clone()));
    if order > 0 {
        z.block(0..n, 0..found).copy_from(u.with_columns(places.clone()));
        spectral::copy_adjoint(vt.with_rows(places), z.block(n..2 * n, 0..found));
    }
    Ok((info, found))
}

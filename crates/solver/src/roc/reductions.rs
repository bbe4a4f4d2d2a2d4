//! Reductions to bidiagonal, tridiagonal and standard form. The unblocked functions give what the blocked ones do.

use rosehip_lapack::spectral;

use crate::prelude::*;
use crate::spectrum::{are_diagonals_given, declare_diagonals, each_of, form_number, off_diagonal_length};

#[rocsolver(s, d, c, z, name = "gebrd gebd2")]
pub fn gebrd<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    d: Strided<T::Real>,
    e: Strided<T::Real>,
    tau_q: Strided<T>,
    tau_p: Strided<T>,
    count: BatchCount,
) -> Outcome {
    let k = m.min(n);
    call.check(
        k >= 0 && lda >= m && count >= 0,
        [a, tau_q, tau_p].iter().all(|array| array.is_given(&[k])) && are_diagonals_given([d, e], k),
    )?;
    let mut job = call.job("gebrd", count);
    let a = job.matrices(Use::Updated, a, [m, n], lda)?;
    let diagonals = declare_diagonals(&mut job, Use::Written, [d, e], k)?;
    let taus = [job.vectors(Use::Written, tau_q, k)?, job.vectors(Use::Written, tau_p, k)?];
    job.run(move |member| spectral::gebrd(a.of(member), each_of(diagonals, member), each_of(taus, member)))
}

#[rocsolver(s, d, c, z, only_single)]
fn labrd<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    d: Strided<T::Real>,
    e: Strided<T::Real>,
    tau_q: Strided<T>,
    tau_p: Strided<T>,
    x: Output<T>,
    ldx: Int,
    y: Output<T>,
    ldy: Int,
) -> Outcome {
    call.check(
        (0..=m.min(n)).contains(&k) && lda >= m && ldx >= m && ldy >= n,
        a.is_given(&[m, n])
            && [tau_q, tau_p, x, y].iter().all(|array| array.is_given(&[k]))
            && [d, e].iter().all(|array| array.is_given(&[k])),
    )?;
    let mut job = call.job("labrd", 1);
    let a = job.matrices(Use::Updated, a, [m, n], lda)?;
    let diagonals = [job.vectors(Use::Written, d, k)?, job.vectors(Use::Written, e, k)?];
    let taus = [job.vectors(Use::Written, tau_q, k)?, job.vectors(Use::Written, tau_p, k)?];
    let updates = [job.matrices(Use::Written, x, [m, k], ldx)?, job.matrices(Use::Written, y, [n, k], ldy)?];
    job.run(move |member| {
        let updates = updates.map(|update| update.of(member));
        spectral::labrd(a.of(member), each_of(diagonals, member), each_of(taus, member), updates);
        Ok(())
    })
}

#[rocsolver(s, d, c, z, name = "sytrd|hetrd sytd2|hetd2")]
pub fn sytrd<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    d: Strided<T::Real>,
    e: Strided<T::Real>,
    tau: Strided<T>,
    count: BatchCount,
) -> Outcome {
    call.check(
        n >= 0 && lda >= n && count >= 0,
        a.is_given(&[n]) && are_diagonals_given([d, e], n) && tau.is_given(&[n - 1]),
    )?;
    let mut job = call.job("sytrd", count);
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    let diagonals = declare_diagonals(&mut job, Use::Written, [d, e], n)?;
    let tau = job.vectors(Use::Written, tau, off_diagonal_length(n))?;
    job.run(move |member| spectral::sytrd(fill.letter(), a.of(member), each_of(diagonals, member), tau.of(member)))
}

#[rocsolver(s, d, c, z, only_single)]
fn latrd<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    e: Strided<T::Real>,
    tau: Strided<T>,
    w: Output<T>,
    ldw: Int,
) -> Outcome {
    call.check(
        (0..=n).contains(&k) && lda >= n && ldw >= n,
        a.is_given(&[n]) && e.is_given(&[n]) && tau.is_given(&[n]) && w.is_given(&[k]),
    )?;
    let mut job = call.job("latrd", 1);
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    let e = job.vectors(Use::Written, e, off_diagonal_length(n))?;
    let tau = job.vectors(Use::Written, tau, off_diagonal_length(n))?;
    let w = job.matrices(Use::Written, w, [n, k], ldw)?;
    job.run(move |member| {
        spectral::latrd(fill.letter(), a.of(member), e.of(member), tau.of(member), w.of(member));
        Ok(())
    })
}

#[rocsolver(s, d, c, z, name = "sygst|hegst sygs2|hegs2")]
fn sygst<T: Number>(
    call: &Call,
    form: rocblas_eform,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    count: BatchCount,
) -> Outcome {
    let form = form_number(form)?;
    call.check(n >= 0 && lda >= n && ldb >= n && count >= 0, a.is_given(&[n]) && b.is_given(&[n]))?;
    let mut job = call.job("sygst", count);
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    let b = job.triangles(Use::Read, fill.part(), b, [n, n], ldb)?;
    job.run(move |member| {
        // Other members and streams may be reading the factor, which LAPACK changes for a while.
        let [order, _] = b.size();
        let buffer = Buffer::for_matrix(order, order)?;
        let factor = buffer.matrix(order, order);
        spectral::copy_triangle(fill.letter(), b.of(member), factor);
        spectral::sygst(form, fill.letter(), a.of(member), factor)
    })
}

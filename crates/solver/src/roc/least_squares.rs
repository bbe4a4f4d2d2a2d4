//! Least squares, and solutions of least norm.
//!
//! LAPACK's own driver scales a matrix whose elements are extreme, and solves one of zeros without complaint.
//! rocSOLVER's does neither, so this calls the routines beneath it.

use super::qr;
use crate::prelude::*;

/// Factors with a QR if the matrix is not wide, and otherwise with an LQ. Returns where `tau` will be.
fn schedule_factors<T: Number>(job: &mut Job, a: Matrices<T>) -> Outcome<Vectors<T>> {
    let [m, n] = a.size();
    let tau = job.temporary_vectors(m.min(n))?;
    if m >= n {
        qr::schedule(job, a, tau)?;
    } else {
        job.step(1, move |member, _| routines::gelqf(a.of(member), tau.of(member)))?;
    }
    Ok(tau)
}

/// `B` has as many rows as `A` has rows or columns, whichever is more. Returns the `info`.
fn solve<T: Number>(operation: u8, a: Matrix<T>, tau: Vector<T>, b: Matrix<T>) -> Result<i32, Fault> {
    let rank = a.diagonal_length();
    let is_qr = a.rows() >= a.columns();
    let triangle = a.block(0..rank, 0..rank);
    let info = routines::first_zero_on_diagonal(triangle);
    // Whether there are more equations than unknowns.
    let is_overdetermined = is_qr == (operation == b'N');
    let reflection = if operation == b'N' { T::ADJOINT } else { b'N' };
    let reflect = || (if is_qr { routines::ormqr } else { routines::ormlq })(b'L', reflection, a, tau, b);
    if rank == 0 {
        b.fill(T::ZERO);
        return Ok(0);
    }
    if is_overdetermined {
        reflect()?;
    }
    if info == 0 {
        routines::trsm([b'L', if is_qr { b'U' } else { b'L' }, operation, b'N'], triangle, b.with_rows(0..rank));
        if !is_overdetermined {
            b.with_rows(rank..b.rows()).fill(T::ZERO);
            reflect()?;
        }
    }
    Ok(info)
}

/// With no right-hand sides, rocSOLVER does not even factor the matrix.
fn size_to_solve(m: Int, n: Int, columns: Int) -> [Int; 2] {
    if columns == 0 { [0, 0] } else { [m, n] }
}

#[rocsolver(s, d, c, z)]
pub fn gels<T: Number>(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let operation = operation.letter_for::<T>()?;
    call.check(
        are_sizes(&[m, n, columns, count]) && lda >= m && ldb >= m.max(n),
        a.is_given(&[m, n]) && b.is_given(&[m.max(n), columns]) && info.is_given(&[count]),
    )?;
    let [m, n] = size_to_solve(m, n, columns);
    let equations = if operation == b'N' { m } else { n };
    let mut job = call.job("gels", count);
    let a = job.matrices(Use::Updated, a, [m, n], lda)?;
    let b =
        job.matrices(if equations == m.max(n) { Use::Updated } else { Use::Written }, b, [m.max(n), columns], ldb)?;
    let info = job.integers(Use::Written, info, 1)?;
    let tau = schedule_factors(&mut job, a)?;
    job.run(move |member| {
        solve(operation, a.of(member), tau.of(member), b.of(member)).map(|found| info.set(member, found))
    })
}

#[rocsolver(s, d, c, z, only_single, undeclared)]
pub fn gels_outofplace<T: Number>(
    call: &Call,
    operation: Operation,
    m: Int,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    x: Output<T>,
    ldx: Int,
    info: Results<Int>,
) -> Outcome {
    let operation = operation.letter_for::<T>()?;
    let [equations, unknowns] = if operation == b'N' { [m, n] } else { [n, m] };
    call.check(
        are_sizes(&[m, n, columns]) && lda >= m && ldb >= equations && ldx >= unknowns,
        a.is_given(&[m, n]) && b.is_given(&[equations, columns]) && x.is_given(&[unknowns, columns]) && !info.is_null(),
    )?;
    let mut job = call.job("gels", 1);
    let a = job.matrices(Use::Updated, a, size_to_solve(m, n, columns), lda)?;
    let b = job.matrices(Use::Read, b, [equations, columns], ldb)?;
    let x = job.matrices(Use::Written, x, [unknowns, columns], ldx)?;
    let info = job.integers(Use::Written, info, 1)?;
    let tau = schedule_factors(&mut job, a)?;
    job.run(move |member| {
        let (b, x) = (b.of(member), x.of(member));
        let rows = b.rows().max(x.rows());
        let both = Buffer::for_matrix(rows, b.columns())?;
        let both = both.matrix(rows, b.columns());
        both.with_rows(0..b.rows()).copy_from(b);
        info.set(member, solve(operation, a.of(member), tau.of(member), both)?);
        x.copy_from(both.with_rows(0..x.rows()));
        Ok(())
    })
}

//! Eigenvalues and singular values of dense matrices.
//!
//! AMD's libraries have a function for each of several methods: QR iteration, divide and conquer, bisection and
//! Jacobi's. They all find the same thing, so all are served by the one that is quickest on a CPU, divide and conquer.
//! The functions differ only in which values they select, where they put the vectors, and what else they report.

mod eigenproblem;
mod reports;
mod selection;
mod singular;

pub use self::eigenproblem::{Eigenproblem, form_number};
pub use self::reports::Reports;
pub use self::selection::Selection;
pub use self::singular::{Decomposition, Extent, Factor};
use crate::prelude::*;

/// A matrix for LAPACK to fill: the program's own if that has the size, and else one that lives in `spare`.
fn room<'a, T: Number>(
    given: Option<Matrix<'a, T>>,
    [rows, columns]: [i32; 2],
    spare: &'a mut Option<Buffer<T>>,
) -> Result<Matrix<'a, T>, Fault> {
    match given.filter(|given| [given.rows(), given.columns()] == [rows, columns]) {
        Some(given) => Ok(given),
        None => Ok(spare.insert(Buffer::for_matrix(rows, columns)?).matrix(rows, columns)),
    }
}

/// The length of the diagonal beside one of this length.
pub fn off_diagonal_length(n: Int) -> Int {
    (n - 1).max(0)
}

pub fn are_diagonals_given<R>([d, e]: [Strided<R>; 2], n: Int) -> bool {
    d.is_given(&[n]) && e.is_given(&[n - 1])
}

/// Declares those of a bidiagonal or tridiagonal matrix.
pub fn declare_diagonals<R>(job: &mut Job, usage: Use, [d, e]: [Strided<R>; 2], n: Int) -> Outcome<[Vectors<R>; 2]> {
    Ok([job.vectors(usage, d, n)?, job.vectors(usage, e, off_diagonal_length(n))?])
}

pub fn each_of<T: Copy, const COUNT: usize>(vectors: [Vectors<T>; COUNT], member: &Member) -> [Vector<'_, T>; COUNT] {
    vectors.map(|vectors| vectors.of(member))
}

//! Symmetric and Hermitian eigenproblems, standard and generalised.

use rosehip_lapack::spectral;

use super::{Reports, Selection, room};
use crate::prelude::*;

/// Unless it is told otherwise, it finds every eigenvalue of `A`, and replaces `A` with the eigenvectors.
pub struct Eigenproblem<T: Number> {
    has_vectors: bool,
    fill: Fill,
    n: Int,
    a: (Output<T>, Int),
    values: Strided<T::Real>,
    /// LAPACK's number for the form of a generalised problem.
    form: Option<i32>,
    b: (Output<T>, Int),
    selection: Selection<T::Real>,
    /// Where the vectors go, if not to `A`.
    z: Option<(Output<T>, Int)>,
    keeps_a: bool,
}

/// LAPACK's number for `A x = λ B x`, `A B x = λ x` or `B A x = λ x`.
pub fn form_number(form: rocblas_eform) -> Outcome<i32> {
    match form {
        rocblas_eform_ax => Ok(1),
        rocblas_eform_abx => Ok(2),
        rocblas_eform_bax => Ok(3),
        _ => Err(Failure::InvalidValue),
    }
}

impl<T: Number> Eigenproblem<T> {
    pub fn new(job: rocblas_evect, fill: Fill, n: Int, a: Output<T>, lda: Int, w: Strided<T::Real>) -> Outcome<Self> {
        require(matches!(job, rocblas_evect_original | rocblas_evect_none), Failure::InvalidValue)?;
        Ok(Self {
            has_vectors: job == rocblas_evect_original,
            fill,
            n,
            a: (a, lda),
            values: w,
            form: None,
            b: (Arrays::new(0), 0),
            selection: Selection::All,
            z: None,
            keeps_a: false,
        })
    }

    /// The Cholesky factor of `B` replaces it.
    pub fn generalised(self, form: rocblas_eform, b: Output<T>, ldb: Int) -> Outcome<Self> {
        Ok(Self { form: Some(form_number(form)?), b: (b, ldb), ..self })
    }

    pub fn selecting(self, range: rocblas_erange, interval: [T::Real; 2], indices: [Int; 2]) -> Outcome<Self> {
        Ok(Self { selection: Selection::of_eigenvalues(range, interval, indices)?, ..self })
    }

    pub fn with_vectors_in(self, z: Output<T>, ldz: Int) -> Self {
        Self { z: Some((z, ldz)), ..self }
    }

    /// `A` then changes only if vectors replace it.
    pub fn keeping_a(self) -> Self {
        Self { keeps_a: true, ..self }
    }

    pub fn solve(self, call: &Call, reports: Reports<T::Real>, count: BatchCount) -> Outcome {
        let Self { has_vectors, fill, n, a: (a, lda), values, form, b: (b, ldb), selection, z, keeps_a } = self;
        let order_of_b = if form.is_some() { n } else { 0 };
        let vectors_size = match z {
            _ if !has_vectors => [0, 0],
            Some(_) => [n, selection.most(n)],
            None => [n, n],
        };
        let replaces_a = has_vectors && z.is_none();
        let (z, ldz) = if has_vectors { z.unwrap_or(self.a) } else { (Arrays::new(0), 0) };
        let are_spaced = lda >= n && ldb >= order_of_b && ldz >= vectors_size[0];
        call.check(
            n >= 0 && count >= 0 && are_spaced && selection.is_valid(n) && reports.are_valid(),
            a.is_given(&[n])
                && b.is_given(&[order_of_b])
                && values.is_given(&[n])
                && z.is_given(&vectors_size)
                && reports.are_given(count),
        )?;

        let mut job = call.job("syevd", count);
        // Vectors that replace `A` are an operand of their own, since they fill both triangles.
        let usage = if keeps_a || replaces_a { Use::Read } else { Use::Updated };
        let a = job.triangles(usage, fill.part(), a, [n, n], lda)?;
        let b = job.triangles(Use::Updated, fill.part(), b, [order_of_b; 2], ldb)?;
        let values = job.vectors(Use::Written, values, n)?;
        let vectors = job.matrices(Use::Written, z, vectors_size, ldz)?;
        let method = Method { has_vectors, keeps_a, fill: fill.letter(), form, selection };
        reports.run(call, job, move |member| {
            method.solve(a.of(member), b.of(member), values.of(member), vectors.of(member))
        })
    }
}

/// What a task needs to know besides its operands.
struct Method<R> {
    has_vectors: bool,
    keeps_a: bool,
    fill: u8,
    form: Option<i32>,
    selection: Selection<R>,
}

impl<R: RealNumber> Method<R> {
    /// Returns `info`, and the number of eigenvalues that are selected.
    fn solve<T>(&self, a: Matrix<T>, b: Matrix<T>, values: Vector<R>, vectors: Matrix<T>) -> Result<(i32, i32), Fault>
    where
        T: Number<RealPart = R>,
    {
        let Self { has_vectors, keeps_a, fill, form, selection } = *self;
        let n = a.order();
        if form.is_some()
            && let minor @ 1.. = routines::potrf(fill, b)?
        {
            return Ok((n + minor, 0));
        }
        let mut spare = None;
        let given = if has_vectors { Some(vectors) } else { (!keeps_a).then_some(a) };
        let work = room(given, [n, n], &mut spare)?;
        spectral::copy_triangle(fill, a, work);
        if let Some(form) = form {
            spectral::sygst(form, fill, work, b)?;
        }
        let info = spectral::syevd(has_vectors, fill, work, values)?;

        let places = selection.places(values);
        let found = places.end - places.start;
        values.part(0..found).copy_from(values.part(places.clone()));
        if has_vectors {
            let selected = vectors.with_columns(0..found);
            selected.copy_from(work.with_columns(places));
            if let Some(form) = form {
                spectral::undo_sygst(form, fill, b, selected);
            }
        }
        Ok((info, found))
    }
}

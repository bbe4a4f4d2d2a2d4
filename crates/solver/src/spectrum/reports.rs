//! What a function says besides its values and vectors.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use crate::prelude::*;

/// Where each report goes. Those about other methods' leftovers are zeros, since our method has none.
pub struct Reports<R> {
    info: Results<Int>,
    /// What QR iteration has left beside the diagonal, and its length.
    off_diagonal: (Strided<R>, Int),
    /// The residual of Jacobi's method, and its number of sweeps.
    jacobi: Option<(Results<R>, Results<Int>)>,
    max_sweeps: Int,
    /// The vectors that inverse iteration has failed to find, and the length of their list.
    failures: (Strided<Int>, Int),
    /// The number of values that are selected.
    found: Option<Results<Int>>,
    found_on_host: Option<Out<i32>>,
}

/// The same, as a job's operands.
struct Reporter<R> {
    info: Vectors<i32>,
    found: Vectors<i32>,
    found_on_host: Option<Arc<AtomicI32>>,
    cleared_reals: [Vectors<R>; 2],
    cleared_integers: [Vectors<i32>; 2],
}

impl<R: RealNumber> Reports<R> {
    pub fn new(info: Results<Int>) -> Self {
        Self {
            info,
            off_diagonal: (Arrays::new(0), 0),
            jacobi: None,
            max_sweeps: 1,
            failures: (Arrays::new(0), 0),
            found: None,
            found_on_host: None,
        }
    }

    pub fn off_diagonal(self, e: Strided<R>, length: Int) -> Self {
        Self { off_diagonal: (e, length), ..self }
    }

    pub fn jacobi(self, residual: Results<R>, max_sweeps: Int, sweeps: Results<Int>) -> Self {
        Self { jacobi: Some((residual, sweeps)), max_sweeps, ..self }
    }

    /// The list is not used unless there are vectors.
    pub fn failures(self, list: Strided<Int>, length: Int, has_vectors: bool) -> Self {
        Self { failures: (list, if has_vectors { length } else { 0 }), ..self }
    }

    pub fn found(self, found: Results<Int>) -> Self {
        Self { found: Some(found), ..self }
    }

    /// This makes the call wait for its stream. It serves a batch of one.
    pub fn found_on_host(self, found: Out<i32>) -> Self {
        Self { found_on_host: Some(found), ..self }
    }

    pub fn are_valid(&self) -> bool {
        self.max_sweeps > 0
    }

    pub fn are_given(&self, count: BatchCount) -> bool {
        self.info.is_given(&[count])
            && self.off_diagonal.0.is_given(&[self.off_diagonal.1])
            && self.jacobi.is_none_or(|(residual, sweeps)| residual.is_given(&[count]) && sweeps.is_given(&[count]))
            && self.failures.0.is_given(&[self.failures.1])
            && self.found.is_none_or(|found| found.is_given(&[count]))
            && self.found_on_host.is_none_or(|found| !found.is_null())
    }

    /// Ends a job with work that returns its `info` and the number of values that it has selected.
    pub fn run<F>(self, call: &Call, mut job: Job, work: F) -> Outcome
    where
        F: Fn(&Member) -> Result<(i32, i32), Fault> + Send + Sync + 'static,
    {
        let reporter = self.declare(&mut job)?;
        let found = reporter.found_on_host.clone();
        job.run(move |member| work(member).map(|(info, found)| reporter.report(member, info, found)))?;
        if let Some((place, found)) = self.found_on_host.zip(found) {
            call.stream.synchronize()?;
            place.set(found.load(Ordering::Acquire))?;
        }
        Ok(())
    }

    fn declare(&self, job: &mut Job) -> Outcome<Reporter<R>> {
        let (residual, sweeps) = self.jacobi.unzip();
        Ok(Reporter {
            info: one_each(job, Some(self.info.cast()))?,
            found: one_each(job, self.found.map(Arrays::cast))?,
            found_on_host: self.found_on_host.map(|_| Arc::default()),
            cleared_reals: [
                job.vectors(Use::Written, self.off_diagonal.0, self.off_diagonal.1)?,
                one_each(job, residual)?,
            ],
            cleared_integers: [
                job.vectors(Use::Written, self.failures.0.cast(), self.failures.1)?,
                one_each(job, sweeps.map(Arrays::cast))?,
            ],
        })
    }
}

/// Results that are not asked for have no elements.
fn one_each<T: Copy>(job: &mut Job, results: Option<Results<T>>) -> Outcome<Vectors<T>> {
    job.vectors(Use::Written, results.unwrap_or(Arrays::new(0)), results.is_some().into())
}

impl<R: RealNumber> Reporter<R> {
    fn report(&self, member: &Member, info: i32, found: i32) {
        self.info.of(member).fill(info);
        self.found.of(member).fill(found);
        if let Some(place) = &self.found_on_host {
            place.store(found, Ordering::Release);
        }
        for reals in &self.cleared_reals {
            reals.of(member).fill(R::ZERO);
        }
        for integers in &self.cleared_integers {
            integers.of(member).fill(0);
        }
    }
}

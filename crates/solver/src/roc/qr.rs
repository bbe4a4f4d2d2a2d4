//! The four orthogonal factorisations.

use crate::panels::{Columns, Factorisation, Panels};
use crate::prelude::*;

/// With no more reflectors than this, gathering them into blocks costs more than it saves.
const MOST_UNBLOCKED: i32 = 24;

struct Qr<T> {
    a: Matrices<T>,
    tau: Vectors<T>,
    panels: Panels,
    /// Room for the triangular factors of two panels: one is made while the other is applied.
    factors: Matrices<T>,
}

impl<T: Number> Qr<T> {
    fn reflectors<'a>(&self, member: &'a Member, panel: Columns) -> [Matrix<'a, T>; 2] {
        let a = self.a.of(member);
        let v = a.block(panel.start..a.rows(), panel.clone());
        let first = self.panels.index_of(&panel) % 2 * self.panels.width;
        [v, self.factors.of(member).block(0..v.columns(), first..first + v.columns())]
    }
}

impl<T: Number> Factorisation for Qr<T> {
    fn factor(&self, member: &Member, panel: Columns) -> Done {
        let [v, t] = self.reflectors(member, panel.clone());
        routines::geqrt3(v, t)?;
        let tau = self.tau.of(member).part(panel);
        for index in 0..t.order() {
            tau.set(index, t.get(index, index));
        }
        Ok(())
    }

    fn update(&self, member: &Member, panel: Columns, slice: Columns) -> Done {
        let a = self.a.of(member);
        let [v, t] = self.reflectors(member, panel.clone());
        routines::larfb([b'L', T::ADJOINT, b'F', b'C'], v, t, a.block(panel.start..a.rows(), slice))
    }
}

/// Gives the job the steps of a QR factorisation.
pub fn schedule<T: Number>(job: &mut Job, a: Matrices<T>, tau: Vectors<T>) -> Outcome {
    let [m, n] = a.size();
    if m.min(n) <= MOST_UNBLOCKED {
        return job.step(1, move |member, _| routines::geqr2(a.of(member), tau.of(member)));
    }
    let panels = Panels::of(m.min(n));
    let factors = job.temporaries([panels.width, panels.width * panels.count().min(2) as i32])?;
    panels.schedule(job, n, Qr { a, tau, panels, factors })
}

/// Checks and declares the arguments, which are the same for all four.
fn begin<T>(
    call: &Call,
    name: &'static str,
    [m, n]: [Int; 2],
    (a, lda): (Output<T>, Int),
    tau: Strided<T>,
    count: BatchCount,
) -> Outcome<(Job, Matrices<T>, Vectors<T>)> {
    call.check(are_sizes(&[m, n, count]) && lda >= m, a.is_given(&[m, n]) && tau.is_given(&[m, n]))?;
    let mut job = call.job(name, if m == 0 || n == 0 { 0 } else { count });
    let a = job.matrices(Use::Updated, a, [m, n], lda)?;
    let tau = job.vectors(Use::Written, tau, m.min(n))?;
    Ok((job, a, tau))
}

#[rocsolver(s, d, c, z, name = "geqrf geqr2", with_64)]
pub fn geqrf<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    count: BatchCount,
) -> Outcome {
    let (mut job, a, tau) = begin(call, "geqrf", [m, n], (a, lda), tau, count)?;
    schedule(&mut job, a, tau)?;
    job.finish()
}

/// It is for hipBLAS, which has a table for `tau` too.
#[rocsolver(s, d, c, z, no_single, no_strided, undeclared)]
fn geqrf_ptr<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Output<T>,
    count: BatchCount,
) -> Outcome {
    geqrf(call, m, n, a, lda, tau, count)
}

#[rocsolver(s, d, c, z, name = "gelqf gelq2")]
fn gelqf<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    count: BatchCount,
) -> Outcome {
    let (job, a, tau) = begin(call, "gelqf", [m, n], (a, lda), tau, count)?;
    job.run(move |member| routines::gelqf(a.of(member), tau.of(member)))
}

#[rocsolver(s, d, c, z, name = "geqlf geql2")]
fn geqlf<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    count: BatchCount,
) -> Outcome {
    let (job, a, tau) = begin(call, "geqlf", [m, n], (a, lda), tau, count)?;
    job.run(move |member| {
        let (a, tau) = (a.of(member), tau.of(member));
        // SAFETY: the sizes agree.
        Work::<T>::lend(|work| unsafe { lapack!(T: geqlf(a.rows(), a.columns(), a, tau, *work) -> info) }).map(drop)
    })
}

#[rocsolver(s, d, c, z, name = "gerqf gerq2")]
fn gerqf<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    count: BatchCount,
) -> Outcome {
    let (job, a, tau) = begin(call, "gerqf", [m, n], (a, lda), tau, count)?;
    job.run(move |member| {
        let (a, tau) = (a.of(member), tau.of(member));
        // SAFETY: the sizes agree.
        Work::<T>::lend(|work| unsafe { lapack!(T: gerqf(a.rows(), a.columns(), a, tau, *work) -> info) }).map(drop)
    })
}

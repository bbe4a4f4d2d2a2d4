//! The four orthogonal factorisations, and the `Q` of a QR.

use crate::panels::{Columns, Factorisation, Panels, shrinking_slices};
use crate::prelude::*;

/// With no more reflectors than this, gathering them into blocks costs more than it saves.
const MOST_UNBLOCKED: i32 = 24;
/// So many panels need their triangular factors at once: the one that is applied, and its neighbours.
const FACTORS: i32 = 3;

#[derive(Clone, Copy)]
struct Qr<T> {
    a: Matrices<T>,
    tau: Vectors<T>,
    panels: Panels,
    factors: Matrices<T>,
}

impl<T: Number> Qr<T> {
    fn new(job: &mut Job, a: Matrices<T>, tau: Vectors<T>, panels: Panels) -> Outcome<Self> {
        let factors = job.temporaries([panels.width, panels.width * panels.count().min(FACTORS as usize) as i32])?;
        Ok(Self { a, tau, panels, factors })
    }

    fn reflect(&self, member: &Member, operation: u8, panel: Columns, slice: Columns) -> Done {
        let a = self.a.of(member);
        let [v, t] = self.reflectors(member, panel.clone());
        routines::larfb([b'L', operation, b'F', b'C'], v, t, a.block(panel.start..a.rows(), slice))
    }

    fn make_factor(&self, member: &Member, panel: Columns) -> Done {
        let [v, t] = self.reflectors(member, panel.clone());
        routines::larft(*b"FC", v, self.tau.of(member).part(panel), t);
        Ok(())
    }

    fn set_to_identity(&self, member: &Member, columns: Columns) {
        let a = self.a.of(member);
        a.with_columns(columns.clone()).fill(T::ZERO);
        for index in columns {
            a.set(index, index, T::ONE);
        }
    }

    /// Replaces a panel's reflectors with those columns of their product.
    fn expand(&self, member: &Member, panel: Columns) -> Done {
        let [v, t] = self.reflectors(member, panel.clone());
        let kept = Buffer::for_matrix(v.rows(), v.columns())?;
        let kept = kept.matrix(v.rows(), v.columns());
        kept.copy_from(v);
        self.set_to_identity(member, panel);
        routines::larfb(*b"LNFC", kept, t, v)
    }

    fn reflectors<'a>(&self, member: &'a Member, panel: Columns) -> [Matrix<'a, T>; 2] {
        let a = self.a.of(member);
        let v = a.block(panel.start..a.rows(), panel.clone());
        let first = self.panels.index_of(&panel) % FACTORS * self.panels.width;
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
        self.reflect(member, T::ADJOINT, panel, slice)
    }
}

/// Gives the job the steps of a QR factorisation.
pub fn schedule<T: Number>(job: &mut Job, a: Matrices<T>, tau: Vectors<T>) -> Outcome {
    let [m, n] = a.size();
    if m.min(n) <= MOST_UNBLOCKED {
        return job.step(1, move |member, _| routines::geqr2(a.of(member), tau.of(member)));
    }
    let panels = Panels::of(m.min(n));
    let qr = Qr::new(job, a, tau, panels)?;
    panels.schedule(job, n, qr)
}

/// Gives the job the steps that replace so many reflectors with the first columns of their product.
///
/// This is the factorisation backwards. Each panel is applied to the columns on its right, of which its neighbour is
/// first expanded. Meanwhile one worker makes the triangular factor of the panel on its left.
pub fn schedule_product<T: Number>(job: &mut Job, a: Matrices<T>, tau: Vectors<T>, count: i32) -> Outcome {
    let panels = Panels::of(count);
    let Some(last) = panels.count().checked_sub(1).filter(|&last| last > 0) else {
        return job.step(1, move |member, _| routines::orgqr(a.of(member), tau.of(member)));
    };
    let [_, n] = a.size();
    let qr = Qr::new(job, a, tau, panels)?;
    job.step(1, move |member, _| {
        qr.set_to_identity(member, count..n);
        qr.make_factor(member, panels.nth(last))
    })?;
    for index in (0..=last).rev() {
        let neighbour = panels.nth(index + 1);
        let slices = shrinking_slices(neighbour.end..n, job.workers());
        job.step(2 + slices.len(), move |member, piece| match piece {
            0 if neighbour.is_empty() => Ok(()),
            0 => {
                qr.expand(member, neighbour.clone())?;
                qr.reflect(member, b'N', panels.nth(index), neighbour.clone())
            }
            1 => index.checked_sub(1).map_or(Ok(()), |left| qr.make_factor(member, panels.nth(left))),
            _ => qr.reflect(member, b'N', panels.nth(index), slices[piece - 2].clone()),
        })?;
    }
    job.step(1, move |member, _| qr.expand(member, panels.nth(0)))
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

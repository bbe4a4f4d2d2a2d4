//! Cholesky's factorisation, and the solutions and inverses of positive definite matrices.

use super::lu::order_to_solve;
use crate::panels::{Columns, Factorisation, Panels, share_lines};
use crate::prelude::*;

/// It is written for the lower triangle. For the upper one, each panel and slice is of rows.
#[derive(Clone, Copy)]
struct Cholesky<T> {
    fill: Fill,
    a: Matrices<T>,
    info: Integers,
    panels: Panels,
    /// The `info` after each panel, if there are several. Updates read this while the next panel sets the real one.
    progress: Option<Matrices<i32>>,
}

impl<T: Number> Cholesky<T> {
    fn schedule(job: &mut Job, fill: Fill, a: Matrices<T>, info: Integers) -> Outcome {
        let [n, _] = a.size();
        let panels = Panels::of(n);
        let progress = (panels.count() > 1).then(|| job.temporaries([panels.count() as i32, 1])).transpose()?;
        panels.schedule(job, n, Self { fill, a, info, panels, progress })
    }

    fn block<'a>(&self, member: &'a Member, rows: Columns, columns: Columns) -> Matrix<'a, T> {
        let a = self.a.of(member);
        if self.fill == Fill::Lower { a.block(rows, columns) } else { a.block(columns, rows) }
    }

    fn below(&self, columns: &Columns) -> Columns {
        columns.end..self.a.size()[0]
    }

    /// Returns the `info` of the whole matrix so far.
    fn factor_panel(&self, member: &Member, panel: Columns) -> Result<i32, Fault> {
        let corner = self.block(member, panel.clone(), panel.clone());
        let found = routines::potrf(self.fill.letter(), corner)?;
        if found > 0 {
            return Ok(panel.start + found);
        }
        if !self.below(&panel).is_empty() {
            let side = if self.fill == Fill::Lower { b'R' } else { b'L' };
            routines::trsm(
                [side, self.fill.letter(), b'C', b'N'],
                corner,
                self.block(member, self.below(&panel), panel),
            );
        }
        Ok(0)
    }
}

impl<T: Number> Factorisation for Cholesky<T> {
    fn factor(&self, member: &Member, panel: Columns) -> Done {
        let index = self.panels.index_of(&panel);
        let earlier = if index == 0 { 0 } else { self.info.get(member) };
        let found = if earlier == 0 { self.factor_panel(member, panel)? } else { earlier };
        self.info.set(member, found);
        if let Some(progress) = self.progress {
            progress.of(member).set(index, 0, found);
        }
        Ok(())
    }

    fn update(&self, member: &Member, panel: Columns, slice: Columns) -> Done {
        if self.progress.is_some_and(|progress| progress.of(member).get(self.panels.index_of(&panel), 0) != 0) {
            return Ok(());
        }
        let level = self.block(member, slice.clone(), panel.clone());
        let lower = self.block(member, self.below(&slice), panel);
        let corner = self.block(member, slice.clone(), slice.clone());
        let rest = self.block(member, self.below(&slice), slice);
        if self.fill == Fill::Lower {
            routines::subtract_square(b'L', b'N', level, corner);
            routines::gemm(*b"NC", -T::ONE, lower, level, T::ONE, rest);
        } else {
            routines::subtract_square(b'U', b'C', level, corner);
            routines::gemm(*b"CN", -T::ONE, level, lower, T::ONE, rest);
        }
        Ok(())
    }
}

/// Checks and declares the arguments of a function that replaces a triangle, and sets `info`.
pub fn job_on_triangles<T>(
    call: &Call,
    name: &'static str,
    fill: Fill,
    n: Int,
    (a, lda): (Output<T>, Int),
    info: Results<Int>,
    count: BatchCount,
) -> Outcome<(Job, Matrices<T>, Integers)> {
    call.check(are_sizes(&[n, count]) && lda >= n, a.is_given(&[n]) && info.is_given(&[count]))?;
    let mut job = call.job(name, count);
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    let info = job.integers(Use::Written, info, 1)?;
    Ok((job, a, info))
}

#[rocsolver(s, d, c, z, name = "potrf potf2", with_64)]
pub fn potrf<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let (mut job, a, info) = job_on_triangles(call, "potrf", fill, n, (a, lda), info, count)?;
    Cholesky::schedule(&mut job, fill, a, info)?;
    job.finish()
}

#[rocsolver(s, d, c, z, with_64)]
pub fn potrs<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    count: BatchCount,
) -> Outcome {
    call.check(are_sizes(&[n, columns, count]) && lda >= n && ldb >= n, a.is_given(&[n]) && b.is_given(&[n, columns]))?;
    if n == 0 || columns == 0 {
        return Ok(());
    }
    let mut job = call.job("potrs", count);
    let a = job.triangles(Use::Read, fill.part(), a, [n, n], lda)?;
    let b = job.matrices(Use::Updated, b, [n, columns], ldb)?;
    share_lines(&mut job, b.size()[1], a.size(), move |member, slice| {
        routines::potrs(fill.letter(), a.of(member), b.of(member).with_columns(slice))
    })?;
    job.finish()
}

#[rocsolver(s, d, c, z)]
fn posv<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    b: Output<T>,
    ldb: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    call.check(
        are_sizes(&[n, columns, count]) && lda >= n && ldb >= n,
        a.is_given(&[n]) && b.is_given(&[n, columns]) && info.is_given(&[count]),
    )?;
    let n = order_to_solve(n, columns);
    let (mut job, a, info) = job_on_triangles(call, "posv", fill, n, (a, lda), info, count)?;
    let b = job.matrices(Use::Updated, b, [n, columns], ldb)?;
    Cholesky::schedule(&mut job, fill, a, info)?;
    share_lines(&mut job, b.size()[1], a.size(), move |member, slice| match info.get(member) {
        0 => routines::potrs(fill.letter(), a.of(member), b.of(member).with_columns(slice)),
        _ => Ok(()),
    })?;
    job.finish()
}

#[rocsolver(s, d, c, z)]
pub fn potri<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let (job, a, info) = job_on_triangles(call, "potri", fill, n, (a, lda), info, count)?;
    job.run(move |member| {
        let a = a.of(member);
        // SAFETY: the matrix is square.
        accepted(unsafe { lapack!(T: potri(fill.letter(), a.order(), a) -> info) }).map(|found| info.set(member, found))
    })
}

#[rocsolver(s, d, c, z, only_single)]
fn lauum<T: Number>(call: &Call, fill: Fill, n: Int, a: Output<T>, lda: Int) -> Outcome {
    call.check(n >= 0 && lda >= n, a.is_given(&[n]))?;
    let mut job = call.job("lauum", 1);
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    job.run(move |member| {
        let a = a.of(member);
        // SAFETY: the matrix is square.
        accepted(unsafe { lapack!(T: lauum(fill.letter(), a.order(), a) -> info) }).map(drop)
    })
}

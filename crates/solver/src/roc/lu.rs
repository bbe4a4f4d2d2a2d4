//! LU factorisation, and the solutions of general systems.

use crate::panels::{Columns, Factorisation, Panels, share_lines};
use crate::prelude::*;

#[derive(Clone, Copy)]
struct Lu<T> {
    a: Matrices<T>,
    pivots: Option<Integers>,
    info: Integers,
}

impl<T: Number> Factorisation for Lu<T> {
    fn factor(&self, member: &Member, panel: Columns) -> Done {
        let first = panel.start;
        let a = self.a.of(member);
        let a = a.block(first..a.rows(), panel.clone());
        let found = match self.pivots {
            None => routines::getrf_unpivoted(a),
            Some(all) => {
                let mut pivots = Pivots::from_elem(0, panel.len());
                let found = routines::getrf(a, Vector::of(&mut pivots))?;
                for pivot in &mut pivots {
                    *pivot += first;
                }
                all.write(member, first, Vector::of(&mut pivots));
                found
            }
        };
        if first == 0 || (found > 0 && self.info.get(member) == 0) {
            self.info.set(member, first + found);
        }
        Ok(())
    }

    fn update(&self, member: &Member, panel: Columns, slice: Columns) -> Done {
        self.swap_rows(member, panel.clone(), slice.clone())?;
        let a = self.a.of(member);
        let a = a.with_rows(panel.start..a.rows());
        routines::eliminate(a.with_columns(panel), a.with_columns(slice));
        Ok(())
    }
}

impl<T: Number> Lu<T> {
    /// The arguments have been checked.
    fn declare(
        job: &mut Job,
        [m, n]: [Int; 2],
        a: Output<T>,
        lda: Int,
        pivots: Option<Strided<Int>>,
        info: Results<Int>,
    ) -> Outcome<Self> {
        Ok(Self {
            a: job.matrices(Use::Updated, a, [m, n], lda)?,
            pivots: pivots.map(|pivots| job.integers(Use::Written, pivots, m.min(n))).transpose()?,
            info: job.integers(Use::Written, info, 1)?,
        })
    }

    fn swap_rows(&self, member: &Member, rows: Columns, columns: Columns) -> Done {
        let Some(all) = self.pivots else { return Ok(()) };
        let a = self.a.of(member);
        routines::laswp(a.block(rows.start..a.rows(), columns), Vector::of(&mut all.pivots(member, rows)?), true)
    }

    fn schedule(self, job: &mut Job) -> Outcome {
        let [m, n] = self.a.size();
        let length = m.min(n);
        let panels = Panels::of(length);
        panels.schedule(job, n, self)?;
        // Each panel takes the swaps of all later ones at once, while its columns are in the cache.
        let earlier_panels = if self.pivots.is_some() { panels.count().saturating_sub(1) } else { 0 };
        job.step(earlier_panels, move |member, index| {
            let panel = panels.nth(index);
            self.swap_rows(member, panel.end..length, panel)
        })
    }
}

/// Replaces `B` with the solutions.
pub fn solve<T: Number>(member: &Member, operation: Operation, a: Matrix<T>, pivots: Integers, b: Matrix<T>) -> Done {
    routines::getrs(operation.letter(), a, Vector::of(&mut pivots.pivots(member, 0..a.order())?), b)
}

fn factor<T: Number>(
    call: &Call,
    [m, n]: [Int; 2],
    a: Output<T>,
    lda: Int,
    pivots: Option<Strided<Int>>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    let has_pivots = pivots.is_none_or(|pivots| pivots.is_given(&[m, n]));
    call.check(are_sizes(&[m, n, count]) && lda >= m, a.is_given(&[m, n]) && has_pivots && info.is_given(&[count]))?;
    let mut job = call.job("getrf", count);
    Lu::declare(&mut job, [m, n], a, lda, pivots, info)?.schedule(&mut job)?;
    job.finish()
}

#[rocsolver(s, d, c, z, name = "getrf getf2", with_64)]
pub fn getrf<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    pivots: Strided<Int>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    factor(call, [m, n], a, lda, Some(pivots), info, count)
}

#[rocsolver(s, d, c, z, name = "getrf_npvt getf2_npvt", with_64)]
pub fn getrf_npvt<T: Number>(
    call: &Call,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    factor(call, [m, n], a, lda, None, info, count)
}

#[rocsolver(s, d, c, z, with_64)]
pub fn getrs<T: Number>(
    call: &Call,
    operation: Operation,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    pivots: StridedInput<Int>,
    b: Output<T>,
    ldb: Int,
    count: BatchCount,
) -> Outcome {
    call.check(
        are_sizes(&[n, columns, count]) && lda >= n && ldb >= n,
        a.is_given(&[n]) && pivots.is_given(&[n]) && b.is_given(&[n, columns]),
    )?;
    if n == 0 || columns == 0 {
        return Ok(());
    }
    let mut job = call.job("getrs", count);
    let a = job.matrices(Use::Read, a, [n, n], lda)?;
    let pivots = job.integers(Use::Read, pivots, n)?;
    let b = job.matrices(Use::Updated, b, [n, columns], ldb)?;
    share_lines(&mut job, b.size()[1], a.size(), move |member, slice| {
        solve(member, operation, a.of(member), pivots, b.of(member).with_columns(slice))
    })?;
    job.finish()
}

/// With no right-hand sides, rocSOLVER does not even factor the matrix.
pub fn order_to_solve(n: Int, columns: Int) -> Int {
    if columns == 0 { 0 } else { n }
}

#[rocsolver(s, d, c, z)]
fn gesv<T: Number>(
    call: &Call,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    pivots: Strided<Int>,
    b: Output<T>,
    ldb: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    call.check(
        are_sizes(&[n, columns, count]) && lda >= n && ldb >= n,
        a.is_given(&[n]) && pivots.is_given(&[n]) && b.is_given(&[n, columns]) && info.is_given(&[count]),
    )?;
    let n = order_to_solve(n, columns);
    let mut job = call.job("gesv", count);
    let lu = Lu::declare(&mut job, [n, n], a, lda, Some(pivots), info)?;
    let b = job.matrices(Use::Updated, b, [n, columns], ldb)?;
    lu.schedule(&mut job)?;
    share_lines(&mut job, b.size()[1], lu.a.size(), move |member, slice| match lu.pivots {
        Some(pivots) if lu.info.get(member) == 0 => {
            solve(member, Operation::None, lu.a.of(member), pivots, b.of(member).with_columns(slice))
        }
        _ => Ok(()),
    })?;
    job.finish()
}

#[rocsolver(s, d, c, z, only_single, undeclared)]
pub fn gesv_outofplace<T: Number>(
    call: &Call,
    n: Int,
    columns: Int,
    a: Output<T>,
    lda: Int,
    pivots: Strided<Int>,
    b: Output<T>,
    ldb: Int,
    x: Output<T>,
    ldx: Int,
    info: Results<Int>,
) -> Outcome {
    call.check(
        are_sizes(&[n, columns]) && lda >= n && ldb >= n && ldx >= n,
        a.is_given(&[n])
            && pivots.is_given(&[n])
            && b.is_given(&[n, columns])
            && x.is_given(&[n, columns])
            && !info.is_null(),
    )?;
    let n = order_to_solve(n, columns);
    let mut job = call.job("gesv", 1);
    let lu = Lu::declare(&mut job, [n, n], a, lda, Some(pivots), info)?;
    let b = job.matrices(Use::Read, b, [n, columns], ldb)?;
    let x = job.matrices(Use::Written, x, [n, columns], ldx)?;
    lu.schedule(&mut job)?;
    share_lines(&mut job, b.size()[1], lu.a.size(), move |member, slice| {
        let x = x.of(member).with_columns(slice.clone());
        x.copy_from(b.of(member).with_columns(slice));
        lu.pivots.map_or(Ok(()), |pivots| solve(member, Operation::None, lu.a.of(member), pivots, x))
    })?;
    job.finish()
}

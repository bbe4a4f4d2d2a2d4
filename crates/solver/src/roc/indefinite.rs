//! Bunch and Kaufman's factorisation of symmetric matrices.

use crate::prelude::*;

#[rocsolver(s, d, c, z, name = "sytrf sytf2")]
pub fn sytrf<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    pivots: Strided<Int>,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    call.check(
        are_sizes(&[n, count]) && lda >= n,
        a.is_given(&[n]) && pivots.is_given(&[n]) && info.is_given(&[count]),
    )?;
    let mut job = call.job("sytrf", count);
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    let pivots = job.integers(Use::Written, pivots, n)?;
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| {
        let a = a.of(member);
        let n = a.order();
        let found = Buffer::<i32>::new(n as usize)?;
        // SAFETY: the sizes agree.
        info.set(
            member,
            Work::<T>::lend(|work| unsafe { lapack!(T: sytrf(fill.letter(), n, a, found, *work) -> info) })?,
        );
        pivots.write(member, 0, found.vector(n));
        Ok(())
    })
}

#[rocsolver(s, d, c, z, only_single)]
fn lasyf<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    wanted: Int,
    factored: Results<Int>,
    a: Output<T>,
    lda: Int,
    pivots: Strided<Int>,
    info: Results<Int>,
) -> Outcome {
    call.check(
        (0..=n).contains(&wanted) && lda >= n,
        !factored.is_null() && a.is_given(&[n]) && pivots.is_given(&[n]) && !info.is_null(),
    )?;
    let wanted = narrow(wanted)?;
    let mut job = call.job("lasyf", 1);
    let factored = job.vectors(Use::Written, factored.cast::<i32>(), 1)?;
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    let pivots = job.vectors(Use::Written, pivots.cast::<i32>(), n)?;
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| {
        let (a, pivots, factored) = (a.of(member), pivots.of(member), factored.of(member));
        factored.set(0, 0);
        info.set(member, 0);
        if wanted > 0 {
            let n = a.order();
            let work = Buffer::<T>::for_matrix(n, wanted)?;
            let work = work.matrix(n, wanted);
            // SAFETY: the sizes agree.
            info.set(member, unsafe { lapack!(T: lasyf(fill.letter(), n, wanted, factored, a, pivots, work) -> info) });
        }
        Ok(())
    })
}

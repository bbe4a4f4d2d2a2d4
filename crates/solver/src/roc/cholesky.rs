//! Cholesky's factorisation.

use crate::prelude::*;

#[rocsolver(s, d, c, z, with_64)]
pub fn potrf<T: Number>(
    call: &Call,
    fill: Fill,
    n: Int,
    a: Output<T>,
    lda: Int,
    info: Results<Int>,
    count: BatchCount,
) -> Outcome {
    call.check(n >= 0 && lda >= n && count >= 0, a.is_given(&[n]) && info.is_given(&[count]))?;
    let mut job = call.job("potrf", count);
    let a = job.triangles(Use::Updated, fill.part(), a, [n, n], lda)?;
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| routines::potrf(fill.letter(), a.of(member)).map(|found| info.set(member, found)))
}

//! Householder reflectors, alone and in blocks.

use crate::prelude::*;

#[rocsolver(s, d, c, z, only_single, with_64)]
fn larfg<T: Number>(call: &Call, n: Int, alpha: Results<T>, x: Output<T>, incx: Int, tau: Results<T>) -> Outcome {
    call.check(n >= 0 && incx >= 1, x.is_given(&[n.saturating_sub(1)]) && alpha.is_given(&[n]) && tau.is_given(&[n]))?;
    if n == 0 {
        return Ok(());
    }
    let order = narrow(n)?;
    let mut job = call.job("larfg", 1);
    let alpha = job.vectors(Use::Updated, alpha, 1)?;
    // To LAPACK, a row and its leading dimension are a vector and its increment.
    let x = job.matrices(Use::Updated, x, [1, n - 1], incx)?;
    let tau = job.vectors(Use::Written, tau, 1)?;
    job.run(move |member| {
        // SAFETY: the sizes agree.
        unsafe { lapack!(T: larfg(order, alpha.of(member), x.of(member), tau.of(member))) };
        Ok(())
    })
}

#[rocsolver(s, d, c, z, only_single, with_64)]
fn larf<T: Number>(
    call: &Call,
    side: Side,
    m: Int,
    n: Int,
    x: Output<T>,
    incx: Int,
    tau: Input<T>,
    a: Output<T>,
    lda: Int,
) -> Outcome {
    let order = side.order_of([m, n]);
    call.check(
        are_sizes(&[m, n]) && lda >= m && incx != 0,
        a.is_given(&[m, n]) && x.is_given(&[order]) && tau.is_given(&[order]),
    )?;
    if m == 0 || n == 0 {
        return Ok(());
    }
    let mut job = call.job("larf", 1);
    let x = job.matrices(Use::Read, x, [1, order], incx.saturating_abs())?;
    let tau = job.vectors(Use::Read, tau, 1)?;
    let a = job.matrices(Use::Updated, a, [m, n], lda)?;
    job.run(move |member| {
        let (x, a) = (x.of(member), a.of(member));
        // LAPACK's routine skips the wrong end of a vector that has a negative increment and ends in zeros.
        let order = x.columns();
        let gathered = Buffer::new(order as usize)?;
        let v = gathered.vector(order);
        for index in 0..order {
            v.set(index, x.get(0, if incx > 0 { index } else { order - 1 - index }));
        }
        let work = Buffer::<T>::new(a.rows().max(a.columns()) as usize)?;
        // SAFETY: the sizes agree.
        unsafe { lapack!(T: larf(side.letter(), a.rows(), a.columns(), v, 1, tau.of(member), a, work)) };
        Ok(())
    })
}

#[rocsolver(s, d, c, z, only_single)]
fn larft<T: Number>(
    call: &Call,
    direction: Direction,
    storage: Storage,
    n: Int,
    k: Int,
    v: Output<T>,
    ldv: Int,
    tau: Strided<T>,
    t: Output<T>,
    ldt: Int,
) -> Outcome {
    let v_size = storage.size_of(n, k);
    call.check(n >= 0 && k >= 1 && ldt >= k && ldv >= v_size[0], v.is_given(&[n]) && !tau.is_null() && !t.is_null())?;
    if n == 0 {
        return Ok(());
    }
    require(k <= n, Failure::InvalidSize)?;
    let mut job = call.job("larft", 1);
    let v = job.matrices(Use::PartlyRead, v, v_size, ldv)?;
    let tau = job.vectors(Use::Read, tau, k)?;
    let t = job.matrices(Use::Written, t, [k, k], ldt)?;
    job.run(move |member| {
        // rocSOLVER clears the other triangle.
        t.of(member).fill(T::ZERO);
        routines::larft([direction.letter(), storage.letter()], v.of(member), tau.of(member), t.of(member));
        Ok(())
    })
}

#[rocsolver(s, d, c, z, only_single)]
fn larfb<T: Number>(
    call: &Call,
    side: Side,
    operation: Operation,
    direction: Direction,
    storage: Storage,
    m: Int,
    n: Int,
    k: Int,
    v: Output<T>,
    ldv: Int,
    t: Output<T>,
    ldt: Int,
    a: Output<T>,
    lda: Int,
) -> Outcome {
    let order = side.order_of([m, n]);
    let v_size = storage.size_of(order, k);
    call.check(
        are_sizes(&[m, n]) && k >= 1 && lda >= m && ldt >= k && ldv >= v_size[0],
        v.is_given(&[order]) && a.is_given(&[m, n]) && !t.is_null(),
    )?;
    if m == 0 || n == 0 {
        return Ok(());
    }
    require(k <= order, Failure::InvalidSize)?;
    let options = [side.letter(), operation.letter(), direction.letter(), storage.letter()];
    let mut job = call.job("larfb", 1);
    let v = job.matrices(Use::PartlyRead, v, v_size, ldv)?;
    let part = if direction == Direction::Forward { Part::Upper } else { Part::Lower };
    let t = job.triangles(Use::Read, part, t, [k, k], ldt)?;
    let a = job.matrices(Use::Updated, a, [m, n], lda)?;
    job.run(move |member| routines::larfb(options, v.of(member), t.of(member), a.of(member)))
}

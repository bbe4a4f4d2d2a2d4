//! Conjugation, swaps of rows, and plane rotations.

use crate::prelude::*;

#[rocsolver(c, z, only_single, with_64)]
fn lacgv<T: Number>(call: &Call, n: Int, x: Output<T>, incx: Int) -> Outcome {
    call.check(n >= 0 && incx != 0, x.is_given(&[n]))?;
    let mut job = call.job("lacgv", 1);
    // To LAPACK, a row and its leading dimension are a vector and its increment.
    let x = job.matrices(Use::Updated, x, [1, n], incx.saturating_abs())?;
    job.run(move |member| {
        let x = x.of(member);
        // SAFETY: the sizes agree.
        unsafe { lapack!(complex T: lacgv(x.columns(), x)) };
        Ok(())
    })
}

#[rocsolver(s, d, c, z, only_single)]
fn laswp<T: Number>(
    call: &Call,
    n: Int,
    a: Output<T>,
    lda: Int,
    first: Int,
    last: Int,
    pivots: StridedInput<Int>,
    step: Int,
) -> Outcome {
    const THREADS: u32 = 64;
    call.check(n >= 0 && lda >= 1 && 1 <= first && first <= last && step != 0, a.is_given(&[n]) && !pivots.is_null())?;
    if n == 0 {
        return Ok(());
    }
    let kernel = Kernel { module: "solver/rows", name: "laswp", variant: T::NAME };
    let grid = [(n as u32).div_ceil(THREADS), 1, 1];
    Ok(call.stream.launch(
        kernel,
        grid,
        [THREADS, 1, 1],
        &[&n, &a.address, &lda, &first, &last, &pivots.address, &step],
    )?)
}

#[rocsolver(s, d, c, z, only_single)]
fn lasr<T: Number>(
    call: &Call,
    side: Side,
    pivot: rocblas_pivot,
    direction: Direction,
    m: Int,
    n: Int,
    cosines: Strided<T::Real>,
    sines: Strided<T::Real>,
    a: Output<T>,
    lda: Int,
) -> Outcome {
    let pivot = match pivot {
        rocblas_pivot_variable => b'V',
        rocblas_pivot_top => b'T',
        rocblas_pivot_bottom => b'B',
        _ => return Err(Failure::InvalidValue),
    };
    let rotations = side.order_of([m, n]) - 1;
    call.check(
        are_sizes(&[m, n]) && lda >= m,
        a.is_given(&[m, n]) && cosines.is_given(&[rotations]) && sines.is_given(&[rotations]),
    )?;
    if m == 0 || n == 0 {
        return Ok(());
    }
    let mut job = call.job("lasr", 1);
    let cosines = job.vectors(Use::Read, cosines, rotations)?;
    let sines = job.vectors(Use::Read, sines, rotations)?;
    let a = job.matrices(Use::Updated, a, [m, n], lda)?;
    job.run(move |member| {
        let (cosines, sines, a) = (cosines.of(member), sines.of(member), a.of(member));
        // SAFETY: the sizes agree.
        unsafe { lapack!(T: lasr(side.letter(), pivot, direction.letter(), a.rows(), a.columns(), cosines, sines, a)) };
        Ok(())
    })
}

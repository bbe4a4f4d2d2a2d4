//! Eigenvalues and eigenvectors of symmetric tridiagonal matrices.

use std::sync::Arc;
use std::sync::atomic::{AtomicI32, Ordering};

use rosehip_lapack::spectral::{self, Bisection};

use crate::prelude::*;
use crate::spectrum::{Selection, are_diagonals_given, declare_diagonals, each_of};

/// [`spectral::steqr`] or [`spectral::stedc`].
type Method<T> = fn(u8, [Vector<Real<T>>; 2], Matrix<T>) -> Result<i32, Fault>;

fn diagonalise<T: Number>(
    call: &Call,
    (name, method): (&'static str, Method<T>),
    job: rocblas_evect,
    n: Int,
    diagonals: [Strided<T::Real>; 2],
    (c, ldc): (Output<T>, Int),
    info: Results<Int>,
) -> Outcome {
    let (letter, order, usage) = match job {
        rocblas_evect_none => (b'N', 0, Use::Written),
        rocblas_evect_tridiagonal => (b'I', n, Use::Written),
        rocblas_evect_original => (b'V', n, Use::Updated),
        _ => return Err(Failure::InvalidValue),
    };
    call.check(
        n >= 0 && (letter == b'N' || ldc >= n),
        are_diagonals_given(diagonals, n) && c.is_given(&[order]) && !info.is_null(),
    )?;
    let mut job = call.job(name, 1);
    let diagonals = declare_diagonals(&mut job, Use::Updated, diagonals, n)?;
    let c = job.matrices(usage, c, [order, order], ldc)?;
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| method(letter, each_of(diagonals, member), c.of(member)).map(|found| info.set(member, found)))
}

#[rocsolver(s, d, only_single)]
fn sterf<T: RealNumber>(call: &Call, n: Int, d: Strided<T>, e: Strided<T>, info: Results<Int>) -> Outcome {
    diagonalise::<T>(call, ("sterf", spectral::steqr), rocblas_evect_none, n, [d, e], (Arrays::new(0), 0), info)
}

#[rocsolver(s, d, c, z, only_single)]
fn steqr<T: Number>(
    call: &Call,
    job: rocblas_evect,
    n: Int,
    d: Strided<T::Real>,
    e: Strided<T::Real>,
    c: Output<T>,
    ldc: Int,
    info: Results<Int>,
) -> Outcome {
    diagonalise(call, ("steqr", spectral::steqr), job, n, [d, e], (c, ldc), info)
}

#[rocsolver(s, d, c, z, only_single)]
fn stedc<T: Number>(
    call: &Call,
    job: rocblas_evect,
    n: Int,
    d: Strided<T::Real>,
    e: Strided<T::Real>,
    c: Output<T>,
    ldc: Int,
    info: Results<Int>,
) -> Outcome {
    diagonalise(call, ("stedc", spectral::stedc), job, n, [d, e], (c, ldc), info)
}

#[rocsolver(s, d, only_single)]
fn stebz<T: RealNumber>(
    call: &Call,
    range: rocblas_erange,
    order: rocblas_eorder,
    n: Int,
    vl: Real<T>,
    vu: Real<T>,
    il: Int,
    iu: Int,
    abstol: Real<T>,
    d: Strided<T>,
    e: Strided<T>,
    found: Results<Int>,
    block_count: Results<Int>,
    w: Strided<T>,
    blocks: Strided<Int>,
    block_ends: Strided<Int>,
    info: Results<Int>,
) -> Outcome {
    let selection = Selection::of_eigenvalues(range, [vl, vu], [il, iu])?;
    require(matches!(order, rocblas_eorder_blocks | rocblas_eorder_entire), Failure::InvalidValue)?;
    let lists = [(found, 1), (block_count, 1), (blocks, n), (block_ends, n)];
    call.check(
        n >= 0 && selection.is_valid(n),
        are_diagonals_given([d, e], n)
            && w.is_given(&[n])
            && lists.iter().all(|&(list, length)| list.is_given(&[length]))
            && !info.is_null(),
    )?;
    let bisection = Bisection {
        range: match range {
            rocblas_erange_all => b'A',
            rocblas_erange_value => b'V',
            _ => b'I',
        },
        order: if order == rocblas_eorder_blocks { b'B' } else { b'E' },
        interval: [vl, vu],
        indices: [narrow(il)?, narrow(iu)?],
        // Zero asks rocSOLVER for all the precision that there is, and LAPACK for the usual amount.
        tolerance: if abstol == T::ZERO { T::min_positive_value() + T::min_positive_value() } else { abstol },
    };
    let mut job = call.job("stebz", 1);
    let diagonals = declare_diagonals(&mut job, Use::Read, [d, e], n)?;
    let w = job.vectors(Use::Written, w, n)?;
    let [found, block_count, blocks, block_ends] =
        lists.map(|(list, length)| job.vectors(Use::Written, list.cast(), length));
    let lists = [found?, block_count?, blocks?, block_ends?];
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| {
        spectral::stebz(bisection, each_of(diagonals, member), w.of(member), each_of(lists, member))
            .map(|found| info.set(member, found))
    })
}

#[rocsolver(
    s,
    d,
    c,
    z,
    only_single,
    partly = "outside a capture it waits for its stream, and within one `W` and `Z` need room for `n` vectors"
)]
fn stein<T: Number>(
    call: &Call,
    n: Int,
    d: Strided<T::Real>,
    e: Strided<T::Real>,
    wanted: Results<Int>,
    w: Strided<T::Real>,
    blocks: Strided<Int>,
    block_ends: Strided<Int>,
    z: Output<T>,
    ldz: Int,
    failures: Strided<Int>,
    info: Results<Int>,
) -> Outcome {
    call.check(
        n >= 0 && ldz >= n,
        [d, e, w].iter().all(|array| array.is_given(&[n]))
            && [blocks, block_ends, failures].iter().all(|list| list.is_given(&[n]))
            && z.is_given(&[n])
            && !wanted.is_null()
            && !info.is_null(),
    )?;
    // An operand's size must be known now, and the program need only have room for the vectors that it wants.
    let most = if call.stream.captures() { n } else { fetch(call, wanted)?.clamp(0, n) };
    let mut job = call.job("stein", 1);
    let diagonals = declare_diagonals(&mut job, Use::Read, [d, e], n)?;
    let wanted = job.integers(Use::Read, wanted, 1)?;
    let w = job.vectors(Use::PartlyRead, w, most)?;
    let blocks = job.vectors(Use::PartlyRead, blocks.cast(), most)?;
    let block_ends = job.vectors(Use::PartlyRead, block_ends.cast(), n)?;
    let z = job.matrices(Use::Written, z, [n, most], ldz)?;
    let failures = job.vectors(Use::Written, failures.cast(), n)?;
    let info = job.integers(Use::Written, info, 1)?;
    job.run(move |member| {
        let count = wanted.get(member).clamp(0, most as i32);
        let lists = [blocks.of(member).part(0..count), block_ends.of(member)];
        let values = w.of(member).part(0..count);
        let vectors = z.of(member).with_columns(0..count);
        spectral::stein(each_of(diagonals, member), values, lists, vectors, failures.of(member).part(0..count))
            .map(|found| info.set(member, found))
    })
}

/// Waits for the stream, and returns a number that lies on the device.
fn fetch(call: &Call, number: Results<Int>) -> Outcome<Int> {
    let mut job = call.job("stein", 1);
    let number = job.integers(Use::Read, number, 1)?;
    let fetched = Arc::new(AtomicI32::new(0));
    let place = fetched.clone();
    job.run(move |member| {
        place.store(number.get(member), Ordering::Release);
        Ok(())
    })?;
    call.stream.synchronize()?;
    Ok(fetched.load(Ordering::Acquire).into())
}

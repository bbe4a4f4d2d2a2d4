//! Makes an orthogonal or unitary matrix from its reflectors.

use crate::prelude::*;

/// The arguments have been checked. Only the reflectors need be set beforehand. The routine returns its `info`.
fn generate<T: Number>(
    call: &Call,
    name: &'static str,
    size: [Int; 2],
    (a, lda): (Output<T>, Int),
    (tau, length): (Strided<T>, Int),
    routine: impl Fn(Matrix<T>, Vector<T>, &Work<T>) -> i32 + Send + Sync + 'static,
) -> Outcome {
    if size.contains(&0) {
        return Ok(());
    }
    let mut job = call.job(name, 1);
    let a = job.matrices(Use::Written, a, size, lda)?;
    let tau = job.vectors(Use::Read, tau, length)?;
    job.run(move |member| Work::lend(|work| routine(a.of(member), tau.of(member), work)).map(drop))
}

/// The reflectors have the given order, and make so many rows or columns.
fn check<T>(
    call: &Call,
    [order, lines]: [Int; 2],
    k: Int,
    has_room: bool,
    a: Output<T>,
    tau: Strided<T>,
) -> Outcome<i32> {
    call.check(0 <= k && k <= lines && lines <= order && has_room, a.is_given(&[lines]) && tau.is_given(&[k]))?;
    narrow(k)
}

#[rocsolver(s, d, c, z, name = "orgqr|ungqr org2r|ung2r", only_single)]
pub fn orgqr<T: Number>(call: &Call, m: Int, n: Int, k: Int, a: Output<T>, lda: Int, tau: Strided<T>) -> Outcome {
    let count = check(call, [m, n], k, lda >= m, a, tau)?;
    let mut job = call.job("orgqr", if n == 0 { 0 } else { 1 });
    let a = job.matrices(Use::Written, a, [m, n], lda)?;
    let tau = job.vectors(Use::Read, tau, k)?;
    super::qr::schedule_product(&mut job, a, tau, count)?;
    job.finish()
}

#[rocsolver(s, d, c, z, name = "orgql|ungql org2l|ung2l", only_single)]
fn orgql<T: Number>(call: &Call, m: Int, n: Int, k: Int, a: Output<T>, lda: Int, tau: Strided<T>) -> Outcome {
    let count = check(call, [m, n], k, lda >= m, a, tau)?;
    // SAFETY: the sizes have been checked.
    generate(call, "orgql", [m, n], (a, lda), (tau, k), move |a, tau, work| unsafe {
        lapack!(T: orgql | ungql(a.rows(), a.columns(), count, a, tau, *work) -> info)
    })
}

#[rocsolver(s, d, c, z, name = "orglq|unglq orgl2|ungl2", only_single)]
fn orglq<T: Number>(call: &Call, m: Int, n: Int, k: Int, a: Output<T>, lda: Int, tau: Strided<T>) -> Outcome {
    let count = check(call, [n, m], k, lda >= m, a, tau)?;
    // SAFETY: the sizes have been checked.
    generate(call, "orglq", [m, n], (a, lda), (tau, k), move |a, tau, work| unsafe {
        lapack!(T: orglq | unglq(a.rows(), a.columns(), count, a, tau, *work) -> info)
    })
}

/// The letter by which LAPACK names the side of a bidiagonal reduction whose reflectors are stored so.
pub fn bidiagonal_side(storage: Storage) -> u8 {
    if storage == Storage::Columns { b'Q' } else { b'P' }
}

/// How many reflectors of this order count, in the reduction of a matrix whose other size is `k`. Those that start beside
/// the diagonal are one fewer.
pub fn bidiagonal_reflectors(storage: Storage, order: Int, k: Int) -> Int {
    if order > k || (order == k && storage == Storage::Columns) { k } else { (order - 1).max(0) }
}

#[rocsolver(s, d, c, z, name = "orgbr|ungbr", only_single)]
pub fn orgbr<T: Number>(
    call: &Call,
    storage: Storage,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
) -> Outcome {
    let [order, lines] = if storage == Storage::Columns { [m, n] } else { [n, m] };
    check(call, [order, lines], order.min(k), lda >= m, a, tau)?;
    let tau = (tau, bidiagonal_reflectors(storage, order, k));
    let k = narrow(k)?;
    // SAFETY: the sizes have been checked.
    generate(call, "orgbr", [m, n], (a, lda), tau, move |a, tau, work| unsafe {
        lapack!(T: orgbr | ungbr(bidiagonal_side(storage), a.rows(), a.columns(), k, a, tau, *work) -> info)
    })
}

#[rocsolver(s, d, c, z, name = "orgtr|ungtr", only_single)]
pub fn orgtr<T: Number>(call: &Call, fill: Fill, n: Int, a: Output<T>, lda: Int, tau: Strided<T>) -> Outcome {
    call.check(n >= 0 && lda >= n, a.is_given(&[n]) && tau.is_given(&[n - 1]))?;
    // SAFETY: the sizes have been checked.
    generate(call, "orgtr", [n, n], (a, lda), (tau, n - 1), move |a, tau, work| unsafe {
        lapack!(T: orgtr | ungtr(fill.letter(), a.order(), a, tau, *work) -> info)
    })
}

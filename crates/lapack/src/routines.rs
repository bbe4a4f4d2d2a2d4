//! Safe forms of LAPACK's and BLAS's routines. Sizes come from the arguments, and a mismatch is a panic.
//!
//! Options are LAPACK's letters. Where a routine describes its matrix with `info`, that is returned.

use crate::{Buffer, Fault, Matrix, Number, Result, Vector, Work, accepted, lapack};

/// Up to this order, LAPACK's unblocked factorisations are quickest. Beyond it, its recursive ones suit our products best.
const MOST_UNBLOCKED: i32 = 32;

fn operated_size<T: Copy>(operation: u8, a: Matrix<T>) -> [i32; 2] {
    if operation == b'N' { [a.rows(), a.columns()] } else { [a.columns(), a.rows()] }
}

/// The order of a matrix that multiplies this one on that side.
pub fn order_on_side<T: Copy>(side: u8, c: Matrix<T>) -> i32 {
    if side == b'L' { c.rows() } else { c.columns() }
}

/// `C = alpha op(A) op(B) + beta C`.
pub fn gemm<T: Number>([op_a, op_b]: [u8; 2], alpha: T, a: Matrix<T>, b: Matrix<T>, beta: T, c: Matrix<T>) {
    let [m, k] = operated_size(op_a, a);
    let n = c.columns();
    assert!(m == c.rows() && operated_size(op_b, b) == [k, n]);
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: gemm(op_a, op_b, m, n, k, alpha, a, b, beta, c)) };
}

/// Subtracts `A A^H`, or `A^H A`, from a triangle of `C`.
pub fn subtract_square<T: Number>(fill: u8, operation: u8, a: Matrix<T>, c: Matrix<T>) {
    let [n, k] = operated_size(operation, a);
    assert_eq!(n, c.order());
    let one = T::ONE.real();
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: syrk | herk(fill, operation, n, k, -one, a, one, c)) };
}

/// The options are the side, the triangle, the operation and the diagonal.
pub fn trsm<T: Number>([side, fill, operation, diagonal]: [u8; 4], a: Matrix<T>, b: Matrix<T>) {
    assert_eq!(a.order(), order_on_side(side, b));
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: trsm(side, fill, operation, diagonal, b.rows(), b.columns(), T::ONE, a, b)) };
}

/// Fails unless each pivot names one of so many rows.
pub fn check_pivots(pivots: Vector<i32>, rows: i32) -> Result {
    if pivots.values().all(|pivot| (1..=rows).contains(&pivot)) { Ok(()) } else { Err(Fault::Refused) }
}

/// Swaps each of the first rows with the one that its pivot names, in order or in reverse.
pub fn laswp<T: Number>(a: Matrix<T>, pivots: Vector<i32>, is_forward: bool) -> Result {
    assert!(pivots.length() <= a.rows());
    check_pivots(pivots, a.rows())?;
    let step: i32 = if is_forward { 1 } else { -1 };
    // SAFETY: the rows are the matrix's.
    unsafe { lapack!(T: laswp(a.columns(), a, 1, pivots.length(), pivots, step)) };
    Ok(())
}

pub fn getrf<T: Number>(a: Matrix<T>, pivots: Vector<i32>) -> Result<i32> {
    assert_eq!(pivots.length(), a.diagonal_length());
    let [m, n] = [a.rows(), a.columns()];
    // SAFETY: the sizes agree.
    accepted(unsafe {
        if m.max(n) <= MOST_UNBLOCKED {
            lapack!(T: getf2(m, n, a, pivots) -> info)
        } else {
            lapack!(T: getrf2(m, n, a, pivots) -> info)
        }
    })
}

pub fn getrs<T: Number>(operation: u8, a: Matrix<T>, pivots: Vector<i32>, b: Matrix<T>) -> Result {
    let n = a.order();
    assert!(pivots.length() == n && b.rows() == n);
    check_pivots(pivots, n)?;
    // SAFETY: the sizes agree, and the pivots name rows.
    accepted(unsafe { lapack!(T: getrs(operation, n, b.columns(), a, pivots, b) -> info) }).map(drop)
}

pub fn potrf<T: Number>(fill: u8, a: Matrix<T>) -> Result<i32> {
    let n = a.order();
    // SAFETY: the matrix is square.
    accepted(unsafe {
        if n <= MOST_UNBLOCKED { lapack!(T: potf2(fill, n, a) -> info) } else { lapack!(T: potrf2(fill, n, a) -> info) }
    })
}

pub fn potrs<T: Number>(fill: u8, a: Matrix<T>, b: Matrix<T>) -> Result {
    assert_eq!(a.order(), b.rows());
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: potrs(fill, a.order(), b.columns(), a, b) -> info) }).map(drop)
}

/// The place of the first zero on the diagonal, counted from one, or else zero.
pub fn first_zero_on_diagonal<T: Number>(a: Matrix<T>) -> i32 {
    (0..a.diagonal_length()).find(|&index| a.get(index, index) == T::ZERO).map_or(0, |index| index + 1)
}

/// LU with no pivoting, which LAPACK lacks. It halves the matrix as `getrf2` does, and does not divide by zero.
pub fn getrf_unpivoted<T: Number>(a: Matrix<T>) -> i32 {
    let [m, n] = [a.rows(), a.columns()];
    let half = a.diagonal_length() / 2;
    if half == 0 {
        let info = first_zero_on_diagonal(a);
        if info == 0 && m > 1 && n > 0 {
            trsm(*b"RUNN", a.block(0..1, 0..1), a.block(1..m, 0..1));
        }
        return info;
    }
    let left_info = getrf_unpivoted(a.with_columns(0..half));
    eliminate(a.with_columns(0..half), a.with_columns(half..n));
    match (left_info, getrf_unpivoted(a.block(half..m, half..n))) {
        (0, right_info) if right_info > 0 => half + right_info,
        _ => left_info,
    }
}

/// Applies the inverse of a factored panel's `L` to the columns beside it, whose rows have been swapped.
pub fn eliminate<T: Number>(panel: Matrix<T>, beside: Matrix<T>) {
    let [top, rest] = [0..panel.columns(), panel.columns()..panel.rows()];
    let u = beside.with_rows(top.clone());
    trsm(*b"LLNU", panel.with_rows(top), u);
    gemm(*b"NN", -T::ONE, panel.with_rows(rest.clone()), u, T::ONE, beside.with_rows(rest));
}

pub fn getrs_unpivoted<T: Number>(a: Matrix<T>, b: Matrix<T>) {
    trsm(*b"LLNU", a, b);
    trsm(*b"LUNN", a, b);
}

pub fn geqr2<T: Number>(a: Matrix<T>, tau: Vector<T>) -> Result {
    assert_eq!(tau.length(), a.diagonal_length());
    let work = Buffer::<T>::new(a.columns() as usize)?;
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: geqr2(a.rows(), a.columns(), a, tau, work) -> info) }).map(drop)
}

/// QR of a matrix that is not wide. It gives the triangular factor of its reflectors, with their `tau` on its diagonal.
pub fn geqrt3<T: Number>(a: Matrix<T>, t: Matrix<T>) -> Result {
    assert_eq!(t.order(), a.columns());
    // SAFETY: the sizes agree.
    accepted(unsafe { lapack!(T: geqrt3(a.rows(), a.columns(), a, t) -> info) }).map(drop)
}

pub fn orgqr<T: Number>(a: Matrix<T>, tau: Vector<T>) -> Result {
    let [m, n, k] = [a.rows(), a.columns(), tau.length()];
    // SAFETY: LAPACK refuses more reflectors than columns.
    Work::<T>::lend(|work| unsafe { lapack!(T: orgqr | ungqr(m, n, k, a, tau, *work) -> info) }).map(drop)
}

pub fn gelqf<T: Number>(a: Matrix<T>, tau: Vector<T>) -> Result {
    assert_eq!(tau.length(), a.diagonal_length());
    // SAFETY: the sizes agree.
    Work::<T>::lend(|work| unsafe { lapack!(T: gelqf(a.rows(), a.columns(), a, tau, *work) -> info) }).map(drop)
}

/// The order of some reflectors, and their number.
fn reflectors_size<T: Copy>(storage: u8, v: Matrix<T>) -> [i32; 2] {
    let [order, count] = operated_size(if storage == b'C' { b'N' } else { b'T' }, v);
    assert!(count <= order);
    [order, count]
}

/// The options are the direction and the storage. It sets one triangle of `t`.
pub fn larft<T: Number>([direction, storage]: [u8; 2], v: Matrix<T>, tau: Vector<T>, t: Matrix<T>) {
    let [n, k] = reflectors_size(storage, v);
    assert!(tau.length() == k && t.order() == k);
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: larft(direction, storage, n, k, v, tau, t)) };
}

/// The options are the side, the operation, the direction and the storage.
pub fn larfb<T: Number>(options: [u8; 4], v: Matrix<T>, t: Matrix<T>, c: Matrix<T>) -> Result {
    let [side, operation, direction, storage] = options;
    let k = t.order();
    assert_eq!(reflectors_size(storage, v), [order_on_side(side, c), k]);
    let lines = if side == b'L' { c.columns() } else { c.rows() };
    let work = Buffer::<T>::for_matrix(lines, k)?;
    let work = work.matrix(lines, k);
    // SAFETY: the sizes agree.
    unsafe { lapack!(T: larfb(side, operation, direction, storage, c.rows(), c.columns(), k, v, t, c, work)) };
    Ok(())
}

/// As LAPACK's routine, but that changes `v` for a while, so that threads could not share it.
pub fn ormqr<T: Number>(side: u8, operation: u8, v: Matrix<T>, tau: Vector<T>, c: Matrix<T>) -> Result {
    let [order, count] = reflectors_size(b'C', v);
    // A block's factor costs as much to make as to apply to a quarter as many lines as the block is wide.
    let width = (if side == b'L' { c.columns() } else { c.rows() } / 2).clamp(1, 64);
    let factor = Buffer::<T>::for_matrix(width, width)?;
    let apply = |first: i32| {
        let block = first..count.min(first.saturating_add(width));
        let v = v.block(first..order, block.clone());
        let t = factor.matrix(v.columns(), v.columns());
        larft(*b"FC", v, tau.part(block), t);
        let c = if side == b'L' { c.with_rows(first..order) } else { c.with_columns(first..order) };
        larfb([side, operation, b'F', b'C'], v, t, c)
    };
    let mut firsts = (0..count).step_by(width as usize);
    if (side == b'L') == (operation == b'N') { firsts.rev().try_for_each(apply) } else { firsts.try_for_each(apply) }
}

/// It changes `v` for a while.
pub fn ormlq<T: Number>(side: u8, operation: u8, v: Matrix<T>, tau: Vector<T>, c: Matrix<T>) -> Result {
    let k = tau.length();
    assert_eq!(reflectors_size(b'R', v), [order_on_side(side, c), k]);
    let [m, n] = [c.rows(), c.columns()];
    // SAFETY: the sizes agree.
    let routine =
        |work: &Work<T>| unsafe { lapack!(T: ormlq | unmlq(side, operation, m, n, k, v, tau, c, *work) -> info) };
    Work::lend(routine).map(drop)
}

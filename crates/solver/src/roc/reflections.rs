//! Multiplies a matrix by an orthogonal or unitary one that is given by its reflectors.

use super::orthogonal::{bidiagonal_reflectors, bidiagonal_side};
use crate::panels::share_lines;
use crate::prelude::*;

/// What all these functions take.
struct Reflection<T> {
    side: Side,
    operation: Operation,
    size: [Int; 2],
    v: (Output<T>, Int),
    tau: Strided<T>,
    c: (Output<T>, Int),
}

/// The arguments as LAPACK takes them.
struct Operands<'a, T> {
    side: u8,
    operation: u8,
    v: Matrix<'a, T>,
    tau: Vector<'a, T>,
    c: Matrix<'a, T>,
}

impl<T: Number> Reflection<T> {
    fn order(&self) -> Int {
        self.side.order_of(self.size)
    }

    /// The reflectors take a matrix of this size, and so many elements of `tau` must be there.
    fn check(&self, call: &Call, v_size: [Int; 2], scalars: Int, is_valid: bool) -> Outcome {
        self.operation.letter_for::<T>()?;
        let Self { size, v: (v, ldv), tau, c: (c, ldc), .. } = *self;
        call.check(
            is_valid && are_sizes(&size) && are_sizes(&v_size) && ldv >= v_size[0] && ldc >= size[0],
            v.is_given(&v_size) && tau.is_given(&[scalars]) && c.is_given(&size),
        )
    }

    fn declare(
        &self,
        call: &Call,
        name: &'static str,
        usage: Use,
        v_size: [Int; 2],
        count: Int,
    ) -> Outcome<(Job, [Matrices<T>; 2], Vectors<T>)> {
        let mut job = call.job(name, if self.size.contains(&0) || count <= 0 { 0 } else { 1 });
        let v = job.matrices(usage, self.v.0, v_size, self.v.1)?;
        let tau = job.vectors(Use::Read, self.tau, count.max(0))?;
        let c = job.matrices(Use::Updated, self.c.0, self.size, self.c.1)?;
        Ok((job, [v, c], tau))
    }

    /// LAPACK's routines change the reflectors for a while, as rocSOLVER's do.
    fn run(
        &self,
        call: &Call,
        name: &'static str,
        v_size: [Int; 2],
        count: Int,
        routine: impl Fn(&Operands<T>, &Work<T>) -> i32 + Send + Sync + 'static,
    ) -> Outcome {
        let (job, [v, c], tau) = self.declare(call, name, Use::Written, v_size, count)?;
        let [side, operation] = [self.side.letter(), self.operation.letter()];
        job.run(move |member| {
            let operands = Operands { side, operation, v: v.of(member), tau: tau.of(member), c: c.of(member) };
            Work::lend(|work| routine(&operands, work)).map(drop)
        })
    }
}

#[rocsolver(s, d, c, z, name = "ormqr|unmqr orm2r|unm2r", only_single)]
pub fn ormqr<T: Number>(
    call: &Call,
    side: Side,
    operation: Operation,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    let reflection = Reflection { side, operation, size: [m, n], v: (a, lda), tau, c: (c, ldc) };
    let order = reflection.order();
    reflection.check(call, [order, k], k, k <= order)?;
    let (mut job, [v, c], tau) = reflection.declare(call, "ormqr", Use::PartlyRead, [order, k], k)?;
    let [rows, columns] = c.size();
    share_lines(&mut job, if side == Side::Left { columns } else { rows }, v.size(), move |member, lines| {
        let c = if side == Side::Left { c.of(member).with_columns(lines) } else { c.of(member).with_rows(lines) };
        routines::ormqr(side.letter(), operation.letter(), v.of(member), tau.of(member), c)
    })?;
    job.finish()
}

#[rocsolver(s, d, c, z, name = "ormql|unmql orm2l|unm2l", only_single)]
fn ormql<T: Number>(
    call: &Call,
    side: Side,
    operation: Operation,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    let reflection = Reflection { side, operation, size: [m, n], v: (a, lda), tau, c: (c, ldc) };
    let order = reflection.order();
    reflection.check(call, [order, k], k, k <= order)?;
    // SAFETY: the sizes have been checked.
    reflection.run(call, "ormql", [order, k], k, |&Operands { side, operation, v, tau, c }, work| unsafe {
        lapack!(T: ormql | unmql(side, operation, c.rows(), c.columns(), tau.length(), v, tau, c, *work) -> info)
    })
}

#[rocsolver(s, d, c, z, name = "ormlq|unmlq orml2|unml2", only_single)]
fn ormlq<T: Number>(
    call: &Call,
    side: Side,
    operation: Operation,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    let reflection = Reflection { side, operation, size: [m, n], v: (a, lda), tau, c: (c, ldc) };
    let order = reflection.order();
    reflection.check(call, [k, order], k, k <= order)?;
    let (job, [v, c], tau) = reflection.declare(call, "ormlq", Use::Written, [k, order], k)?;
    job.run(move |member| {
        routines::ormlq(side.letter(), operation.letter(), v.of(member), tau.of(member), c.of(member))
    })
}

#[rocsolver(s, d, c, z, name = "ormbr|unmbr", only_single)]
fn ormbr<T: Number>(
    call: &Call,
    storage: Storage,
    side: Side,
    operation: Operation,
    m: Int,
    n: Int,
    k: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    let reflection = Reflection { side, operation, size: [m, n], v: (a, lda), tau, c: (c, ldc) };
    let order = reflection.order();
    let v_size = storage.size_of(order, order.min(k));
    reflection.check(call, v_size, order.min(k), true)?;
    let count = bidiagonal_reflectors(storage, order, k);
    let (which, k) = (bidiagonal_side(storage), narrow(k)?);
    // SAFETY: the sizes have been checked.
    reflection.run(call, "ormbr", v_size, count, move |&Operands { side, operation, v, tau, c }, work| unsafe {
        lapack!(T: ormbr | unmbr(which, side, operation, c.rows(), c.columns(), k, v, tau, c, *work) -> info)
    })
}

#[rocsolver(s, d, c, z, name = "ormtr|unmtr", only_single)]
pub fn ormtr<T: Number>(
    call: &Call,
    side: Side,
    fill: Fill,
    operation: Operation,
    m: Int,
    n: Int,
    a: Output<T>,
    lda: Int,
    tau: Strided<T>,
    c: Output<T>,
    ldc: Int,
) -> Outcome {
    let reflection = Reflection { side, operation, size: [m, n], v: (a, lda), tau, c: (c, ldc) };
    let order = reflection.order();
    reflection.check(call, [order, order], order - 1, true)?;
    // SAFETY: the sizes have been checked.
    reflection.run(
        call,
        "ormtr",
        [order, order],
        order - 1,
        move |&Operands { side, operation, v, tau, c }, work| unsafe {
            lapack!(T: ormtr | unmtr(side, fill.letter(), operation, c.rows(), c.columns(), v, tau, c, *work) -> info)
        },
    )
}

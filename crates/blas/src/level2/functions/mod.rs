//! The functions of level 2, by the kind of their matrix.
//!
//! Like rocBLAS's, each checks its enumerations, then its sizes, then returns if there is nothing to do, and only then
//! looks at its pointers. Arrays are not checked while a scalar on the device could make them needless.

mod general;
mod symmetric_products;
mod symmetric_updates;
mod triangular;

use super::product::{Operator, Product};
use super::storage::{Stored, Strided};
use super::update::{Kind, Update};
use crate::prelude::*;

/// An array of vectors as the program gave it, with its increment.
type Given<T> = (Arrays<T>, Int);

/// The last check of sizes.
fn is_empty<T: Element>(a: &Stored<T>, count: BatchCount) -> Outcome<bool> {
    require(count >= 0, Failure::InvalidSize)?;
    Ok(a.band.rows == 0 || a.band.columns == 0 || count == 0)
}

fn multiply<In: Element, Sum: Element, Out: Element>(
    call: &Call,
    alpha: Scalar<Sum>,
    operator: Operator<In>,
    (x, incx): Given<In>,
    beta: Scalar<Sum>,
    (y, incy): Given<Out>,
    count: BatchCount,
) -> Outcome {
    let x = Strided::new(x, operator.inputs(), incx)?;
    let y = Strided::new(y, operator.outputs(), incy)?;
    if is_empty(&operator.a, count)? {
        return Ok(());
    }
    let alpha = alpha.take(call)?;
    let beta = beta.take(call)?;
    if alpha.is(Sum::ZERO) && beta.is(Sum::ONE) {
        return Ok(());
    }
    let lacks_input = !alpha.is(Sum::ZERO) && (operator.a.is_null() || x.is_null());
    require(!alpha.is_known() || !(lacks_input || y.is_null()), Failure::InvalidPointer)?;
    Product { alpha, operator, x, beta, y, count }.run(&call.stream)
}

fn update<T: Element, Alpha: Element>(
    call: &Call,
    kind: Kind,
    alpha: Scalar<Alpha>,
    (x, incx): Given<T>,
    (y, incy): Given<T>,
    a: Stored<T>,
    count: BatchCount,
) -> Outcome {
    let x = Strided::new(x, a.band.rows, incx)?;
    let y = Strided::new(y, a.band.columns, incy)?;
    if is_empty(&a, count)? {
        return Ok(());
    }
    let alpha = alpha.take(call)?;
    if alpha.is(Alpha::ZERO) {
        return Ok(());
    }
    require(!alpha.is_known() || !(a.is_null() || x.is_null() || y.is_null()), Failure::InvalidPointer)?;
    Update { kind, x, y, a, count }.run(&call.stream, alpha)
}

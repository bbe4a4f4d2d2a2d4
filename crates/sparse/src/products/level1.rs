//! The older functions on sparse vectors.

use super::vectors::{Pair, Places};
use crate::prelude::*;

/// These functions are not told the size of `y`.
fn pair(count: Int, x: Array, indices: Array, y: Array, base: Base) -> Outcome<Pair> {
    require_sizes(&[count])?;
    require_arrays(count, &[x, indices, y])?;
    Ok(Pair { places: Places { count, size: i64::MAX, indices: indices.indices(base) }, x, y })
}

#[sparse(hip = "?axpyi", roc = "?axpyi")]
fn axpyi(
    call: &Call,
    count: Int,
    alpha: Scalar<T>,
    x: Input<T>,
    indices: Input<Int>,
    y: Output<T>,
    base: Base,
) -> Outcome {
    if count == 0 {
        return Ok(());
    }
    pair(count, x, indices, y, base)?.add(call, alpha)
}

fn dot(call: &Call, pair: &Pair, is_conjugated: bool, result: Array) -> Outcome {
    pair.dot(call, is_conjugated, result)?;
    // hipSPARSE waits even for a result on the device.
    if call.library == Library::Hip && call.has_device_pointers && !call.stream.captures() {
        call.stream.synchronize()?;
    }
    Ok(())
}

#[sparse(hip = "?doti", roc = "?doti")]
fn doti(
    call: &Call,
    count: Int,
    x: Input<T>,
    indices: Input<Int>,
    y: Input<T>,
    result: Output<T>,
    base: Base,
) -> Outcome {
    dot(call, &pair(count, x, indices, y, base)?, false, result)
}

#[sparse(hip = "?dotci", roc = "?dotci", complex)]
fn dotci(
    call: &Call,
    count: Int,
    x: Input<T>,
    indices: Input<Int>,
    y: Input<T>,
    result: Output<T>,
    base: Base,
) -> Outcome {
    dot(call, &pair(count, x, indices, y, base)?, true, result)
}

#[sparse(hip = "?gthr", roc = "?gthr")]
fn gthr(call: &Call, count: Int, y: Input<T>, x: Output<T>, indices: Input<Int>, base: Base) -> Outcome {
    pair(count, x, indices, y, base)?.gather(call, false)
}

#[sparse(hip = "?gthrz", roc = "?gthrz")]
fn gthrz(call: &Call, count: Int, y: Output<T>, x: Output<T>, indices: Input<Int>, base: Base) -> Outcome {
    pair(count, x, indices, y, base)?.gather(call, true)
}

#[sparse(hip = "?sctr", roc = "?sctr")]
fn sctr(call: &Call, count: Int, x: Input<T>, indices: Input<Int>, y: Output<T>, base: Base) -> Outcome {
    pair(count, x, indices, y, base)?.scatter(call)
}

#[sparse(roc = "isctr")]
fn isctr(call: &Call, count: Int, x: Input<Int>, indices: Input<Int>, y: Output<Int>, base: Base) -> Outcome {
    sctr(call, count, x, indices, y, base)
}

#[sparse(hip = "?roti", roc = "?roti", real)]
fn roti(
    call: &Call,
    count: Int,
    x: Output<T>,
    indices: Input<Int>,
    y: Output<T>,
    cosine: Scalar<T>,
    sine: Scalar<T>,
    base: Base,
) -> Outcome {
    pair(count, x, indices, y, base)?.rotate(call, cosine, sine)
}

//! The exported functions. hipRAND's are rocRAND's under other names, with some enumerations of their own.

mod hiprand;
mod rocrand;

use crate::prelude::*;

/// rocRAND's in ROCm 7.2, which hipRAND reports too.
const VERSION: i32 = 400_200;

/// Checks the pointer before the value is made, so that a failure leaves nothing behind.
fn give<T: Copy>(result: Out<T>, make: impl FnOnce() -> Outcome<T>) -> Outcome {
    require(!result.is_null(), ROCRAND_STATUS_OUT_OF_RANGE)?;
    Ok(result.set(make()?)?)
}

//! hipFFT's functions.

mod advanced_plans;
mod execution;
mod handle;
mod plans;
mod refused;
mod request;

use crate::prelude::*;
use crate::roc::VERSION;

#[hip]
fn hipfftGetVersion(version: Out<i32>) -> Status<hipfftResult> {
    let [major, minor, patch] = VERSION;
    Ok(version.set(10_000 * major + 100 * minor + patch)?)
}

#[hip]
fn hipfftGetProperty(property: hipfftLibraryPropertyType, value: Out<i32>) -> Status<hipfftResult> {
    Ok(value.set(*VERSION.get(property.0 as usize).ok_or(HIPFFT_INVALID_VALUE)?)?)
}

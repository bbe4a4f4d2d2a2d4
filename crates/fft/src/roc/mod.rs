//! rocFFT's functions.

mod description;
mod execution;
mod plan;
mod refused;

use std::ffi::c_char;

use crate::prelude::*;

/// rocFFT's major, minor and patch numbers, which hipFFT reports too.
pub const VERSION: [i32; 3] = [1, 0, 36];

#[hip]
fn rocfft_setup() -> Status<rocfft_status> {
    Ok(())
}

#[hip]
fn rocfft_cleanup() -> Status<rocfft_status> {
    Ok(())
}

#[hip]
fn rocfft_get_version_string(buffer: Out<c_char>, capacity: usize) -> Status<rocfft_status> {
    // A build's own number would follow the last dot.
    let text: String = VERSION.map(|number| format!("{number}.")).concat();
    require(!buffer.is_null(), rocfft_status_failure)?;
    require(capacity > text.len(), rocfft_status_invalid_arg_value)?;
    Ok(buffer.set_text(&text, capacity)?)
}

fn create<T: Send + Sync + 'static, H: Copy>(
    all: &Handles<T>,
    object: T,
    handle: Out<H>,
    wrap: fn(usize) -> H,
) -> Outcome {
    Ok(handle.set_with(|| all.add(object).map(wrap))?)
}

/// Destroying a null handle does nothing.
fn destroy<T: Send + Sync + 'static>(all: &Handles<T>, handle: usize) -> Outcome {
    require(handle == 0 || all.remove(handle), rocfft_status_invalid_arg_value)
}

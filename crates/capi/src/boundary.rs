//! What happens around every exported function: panics stop, and errors become codes.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::prelude::*;

/// What most functions return. C sees a `hipError_t`.
pub type Status = Result<()>;

thread_local! {
    /// The last real error, kept until it is read.
    pub static LAST_ERROR: Cell<hipError_t> = const { Cell::new(hipError_t(0)) };
    /// What the last call returned.
    pub static LAST_STATUS: Cell<hipError_t> = const { Cell::new(hipError_t(0)) };
}

#[inline]
pub fn status(name: &'static str, function: impl FnOnce() -> Status) -> hipError_t {
    let code = match catch_unwind(AssertUnwindSafe(function)) {
        Ok(Ok(())) => hipError_t(0),
        Ok(Err(error)) => failed(name, error),
        Err(_) => failed(name, Error::Unknown),
    };
    LAST_STATUS.set(code);
    code
}

#[cold]
fn failed(_name: &str, error: Error) -> hipError_t {
    let code = hipError_t(error as u32);
    if error != Error::NotReady {
        LAST_ERROR.set(code);
    }
    code
}

pub fn value<T: Default>(_name: &'static str, function: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(function)).unwrap_or_default()
}

pub trait Refusal {
    const REFUSED: Self;
}
impl Refusal for Status {
    const REFUSED: Self = Err(Error::NotSupported);
}
impl Refusal for i32 {
    const REFUSED: Self = -1;
}
impl Refusal for Text {
    const REFUSED: Self = Text::lend(c"");
}

pub fn unsupported<T: Refusal>(_name: &str, _reason: &str) -> T {
    T::REFUSED
}

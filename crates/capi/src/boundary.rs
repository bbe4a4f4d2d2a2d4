//! What happens around every exported function: panics stop, and errors become codes.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use rosehip_core::{Level, log, observe};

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
    let _call = observe::call(name);
    let code = match catch_unwind(AssertUnwindSafe(function)) {
        Ok(Ok(())) => {
            log::trace_call(name, "hipSuccess");
            hipError_t(0)
        }
        Ok(Err(Error::NotReady)) => {
            log::trace_call(name, "hipErrorNotReady");
            hipError_t(Error::NotReady as u32)
        }
        Ok(Err(error)) => failed(name, error),
        Err(_) => failed(name, panicked(name)),
    };
    LAST_STATUS.set(code);
    code
}

/// For the few functions that return something other than their own status.
pub fn value<T: Default>(name: &'static str, function: impl FnOnce() -> T) -> T {
    let _call = observe::call(name);
    catch_unwind(AssertUnwindSafe(function)).unwrap_or_else(|_| {
        failed(name, panicked(name));
        T::default()
    })
}

#[cold]
fn failed(name: &str, error: Error) -> hipError_t {
    log::write(Level::Debug, format_args!("{name} returned {}", error.name().to_string_lossy()));
    observe::call_failed();
    LAST_ERROR.set(hipError_t(error as u32));
    LAST_ERROR.get()
}

fn panicked(name: &str) -> Error {
    log::explain(Error::Unknown, format_args!("{name} met a bug in rosehip itself"))
}

pub fn unsupported(name: &str, reason: &str) -> Status {
    Err(log::explain(Error::NotSupported, format_args!("{name} is not supported: {reason}")))
}

/// What an unsupported function returns if it has no way to fail.
pub fn nothing<T: Default>(name: &str, reason: &str) -> T {
    let _refusal = unsupported(name, reason);
    T::default()
}

/// Renames one error, where a function reports a common fault in a way of its own.
pub trait Recode {
    fn recode(self, from: Error, to: Error) -> Self;
}

impl<T> Recode for Result<T> {
    fn recode(self, from: Error, to: Error) -> Self {
        self.map_err(|error| if error == from { to } else { error })
    }
}

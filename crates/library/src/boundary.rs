//! What happens around every exported function: the runtime learns its name, and panics stop.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::explain;
use crate::runtime::interface;

/// What most functions return. C sees the code.
pub type Status<C> = Result<(), C>;

/// A library's type of status, in which zero is success.
pub trait Code: Copy {
    const NOT_SUPPORTED: Self;
    const INTERNAL_ERROR: Self;

    fn from_number(number: u32) -> Self;
    fn number(self) -> u32;
}

/// Implements [`Code`] for an enumeration.
#[macro_export]
macro_rules! status_code {
    ($name:ident { not_supported: $not_supported:expr, internal_error: $internal_error:expr $(,)? }) => {
        impl $crate::Code for $name {
            const NOT_SUPPORTED: Self = $not_supported;
            const INTERNAL_ERROR: Self = $internal_error;

            fn from_number(number: u32) -> Self {
                Self(number)
            }

            fn number(self) -> u32 {
                self.0
            }
        }
    };
}

/// It takes no generic function, since a library has thousands of exports.
pub fn library_status<C: Code>(name: &'static str, function: &mut dyn FnMut() -> Status<C>) -> C {
    let mut guarded = || guard(name, &mut *function).unwrap_or(Err(C::INTERNAL_ERROR)).map_or_else(C::number, |()| 0);
    C::from_number(within_call(name, &mut guarded).unwrap_or(C::INTERNAL_ERROR.number()))
}

/// For the few functions that return something other than a status.
pub fn value<T: Default>(name: &'static str, function: impl FnOnce() -> T) -> T {
    guard(name, function).unwrap_or_default()
}

pub fn unsupported<C: Code>(name: &str, reason: &str) -> Status<C> {
    explain(format_args!("{name} is not supported: {reason}"));
    Err(C::NOT_SUPPORTED)
}

/// For an unsupported function that has no way to fail.
pub fn nothing<T: Default>(name: &str, reason: &str) -> T {
    explain(format_args!("{name} is not supported: {reason}"));
    T::default()
}

pub(crate) fn guard<T>(name: &str, function: impl FnOnce() -> T) -> Option<T> {
    let outcome = catch_unwind(AssertUnwindSafe(function));
    outcome.inspect_err(|_| explain(format_args!("{name} met a bug in rosehip itself"))).ok()
}

fn within_call(name: &'static str, mut function: &mut dyn FnMut() -> u32) -> Option<u32> {
    unsafe extern "C" fn body(function: *mut c_void) -> u32 {
        // SAFETY: it is the pointer below.
        unsafe { (*function.cast::<&mut dyn FnMut() -> u32>())() }
    }
    // SAFETY: the function outlives the call.
    Some(unsafe { (interface().ok()?.within_call)(name.into(), body, (&raw mut function).cast()) })
}

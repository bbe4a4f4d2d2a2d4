//! Finds the runtime's interface.

use std::ffi::c_void;
use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use rosehip_abi::interface::{Interface, Shared, VERSION};

use crate::{Error, Result};

unsafe extern "C" {
    safe fn rosehipGetInterface(version: u32) -> Option<&'static Interface>;
}

/// It fails if `libamdhip64` is of another version, which that has then said.
pub fn interface() -> Result<&'static Interface> {
    static FOUND: LazyLock<Option<&'static Interface>> = LazyLock::new(|| rosehipGetInterface(VERSION));
    FOUND.ok_or(Error::NO_RUNTIME)
}

/// Tells the user, once, what a status cannot.
pub fn explain(message: impl Display) {
    if let Ok(runtime) = interface() {
        (runtime.explain)(message.to_string().as_str().into());
    }
}

/// A reference for the runtime to own. Its object is a `T`, as from [`Arc::into_raw`].
pub fn share<T: Send + Sync>(object: Arc<T>) -> Shared {
    unsafe extern "C" fn retain<T>(object: *const c_void) {
        // SAFETY: the runtime passes the pointer below, and holds a reference.
        unsafe { Arc::increment_strong_count(object.cast::<T>()) };
    }
    unsafe extern "C" fn release<T>(object: *const c_void) {
        // SAFETY: as above.
        unsafe { Arc::decrement_strong_count(object.cast::<T>()) };
    }
    Shared { object: Arc::into_raw(object).cast(), retain: retain::<T>, release: release::<T> }
}

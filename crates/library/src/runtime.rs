//! Finds the runtime's interface.

use std::fmt::Display;
use std::sync::LazyLock;

use rosehip_abi::interface::{Interface, VERSION};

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

/// The `gcnArchName` that the devices have, or would have. Asking does not start them.
pub fn architecture() -> Result<String> {
    Ok((interface()?.architecture)().get().into())
}

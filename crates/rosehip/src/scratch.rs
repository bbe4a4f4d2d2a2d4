//! Temporary files that Ctrl-C does not leave behind.

use anyhow::{Context, Result};
use tempfile::TempDir;

/// From here on this process outlives Ctrl-C. Its children do not, so it sees them fail and tidies up.
pub fn directory() -> Result<TempDir> {
    extern "C" fn carry_on(_signal: libc::c_int) {}
    // SAFETY: the handler does nothing. Unlike ignoring the signal, it is not inherited.
    unsafe {
        if libc::signal(libc::SIGINT, carry_on as *const () as libc::sighandler_t) == libc::SIG_IGN {
            libc::signal(libc::SIGINT, libc::SIG_IGN);
        }
    }
    tempfile::Builder::new().prefix("hipcc-").tempdir().context("cannot make a temporary directory")
}

//! Ctrl-C. This process outlives it and its children do not, so it sees them end, tidies up, and then follows them.

use std::fmt;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use anyhow::{Result, anyhow};

/// The error that carries the news up to `main`.
#[derive(Debug)]
pub struct Interrupted;

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

pub fn outlive() {
    extern "C" fn carry_on(_signal: libc::c_int) {}
    // SAFETY: the handler does nothing. Unlike ignoring the signal, it is not inherited.
    unsafe {
        if libc::signal(libc::SIGINT, carry_on as *const () as libc::sighandler_t) == libc::SIG_IGN {
            libc::signal(libc::SIGINT, libc::SIG_IGN);
        }
    }
}

/// Fails if it ended the child.
pub fn check(status: ExitStatus) -> Result<()> {
    if status.signal() == Some(libc::SIGINT) { Err(anyhow!(Interrupted)) } else { Ok(()) }
}

/// A shell goes on with its loop or script unless the command dies of the signal too.
pub fn follow() {
    // SAFETY: neither call has requirements.
    unsafe {
        libc::signal(libc::SIGINT, libc::SIG_DFL);
        libc::raise(libc::SIGINT);
    }
}

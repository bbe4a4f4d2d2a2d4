//! What every signal handler of ours does with a signal that is not for it.

use std::ffi::{c_int, c_void};
use std::mem;

/// Does what the displaced action would have done.
///
/// # Safety
/// The other arguments are a handler's own.
pub unsafe fn pass_signal_on(
    displaced: &libc::sigaction,
    signal: c_int,
    info: *mut libc::siginfo_t,
    context: *mut c_void,
) {
    type Plain = extern "C" fn(c_int);
    type Informed = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
    // SAFETY: the flags give the displaced handler's type, and these calls are safe in a handler.
    unsafe {
        let was_sent = (*info).si_code <= 0;
        match displaced.sa_sigaction {
            libc::SIG_IGN if was_sent => {}
            libc::SIG_DFL | libc::SIG_IGN => {
                // A real fault happens again on return, and so leaves a true core dump.
                libc::signal(signal, libc::SIG_DFL);
                if was_sent || signal == libc::SIGTRAP {
                    libc::raise(signal);
                }
            }
            handler => {
                if displaced.sa_flags & libc::SA_RESETHAND != 0 {
                    libc::signal(signal, libc::SIG_DFL);
                }
                if displaced.sa_flags & libc::SA_SIGINFO != 0 {
                    mem::transmute::<usize, Informed>(handler)(signal, info, context);
                } else {
                    mem::transmute::<usize, Plain>(handler)(signal);
                }
            }
        }
    }
}

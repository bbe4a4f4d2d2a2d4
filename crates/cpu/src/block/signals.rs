//! Turns a kernel's hardware faults into errors, and passes every other signal on.

use std::ffi::{c_int, c_void};
use std::sync::{Once, OnceLock};
use std::{mem, ptr};

use rosehip_device::{Result, pass_signal_on};

use super::fiber::{Fault, Running};
use crate::memory::{Mapping, moving, page_bytes};

const FAULTS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];
/// The program's own handlers may run on it too.
const SIGNAL_STACK_BYTES: usize = 1 << 20;

static PREVIOUS: OnceLock<[libc::sigaction; FAULTS.len()]> = OnceLock::new();

/// Called as late as possible, since a handler that the program installs afterwards comes before ours.
pub fn catch_faults() {
    static INSTALLED: Once = Once::new();
    // SAFETY: zeros are a valid action, and `handle` has the type that `SA_SIGINFO` asks for.
    INSTALLED.call_once(|| unsafe {
        let previous = PREVIOUS.get_or_init(|| {
            FAULTS.map(|signal| {
                let mut action = mem::zeroed();
                libc::sigaction(signal, ptr::null(), &mut action);
                action
            })
        });
        for (signal, mut action) in FAULTS.into_iter().zip(*previous) {
            // The mask and the other flags stay as the previous handler expects them.
            action.sa_sigaction = handle as *const () as usize;
            action.sa_flags = action.sa_flags & !libc::SA_RESETHAND | libc::SA_SIGINFO | libc::SA_ONSTACK;
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    });
}

/// A fault whose signal is blocked ends the process.
pub fn reach_this_thread() -> bool {
    // SAFETY: zeros are an empty set.
    unsafe {
        let mut blocked = mem::zeroed();
        libc::pthread_sigmask(libc::SIG_BLOCK, ptr::null(), &mut blocked);
        FAULTS.iter().all(|&signal| libc::sigismember(&blocked, signal) == 0)
    }
}

unsafe extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the system passes valid pointers. Leaving the handler for the fiber's parent is like `siglongjmp`: only the
    // mask needs putting back.
    unsafe {
        let was_sent = (*info).si_code <= 0;
        if signal == libc::SIGSEGV && !was_sent && moving::should_retry() {
            return;
        }
        let Some(running) = Running::current().filter(|_| !was_sent) else {
            let previous = FAULTS.iter().zip(PREVIOUS.get().into_iter().flatten()).find(|(fault, _)| **fault == signal);
            return previous.map_or((), |(_, previous)| pass_signal_on(previous, signal, info, context));
        };
        let address = (*info).si_addr() as usize;
        libc::pthread_sigmask(libc::SIG_SETMASK, &(*context.cast::<libc::ucontext_t>()).uc_sigmask, ptr::null_mut());
        running.fail(match signal {
            libc::SIGILL | libc::SIGFPE => Fault::BadInstruction,
            _ if running.stack_guard.contains(&address) => Fault::StackOverflow,
            _ => Fault::BadAddress(((*info).si_code != libc::SI_KERNEL).then_some(address)),
        })
    }
}

/// Where this thread's handler runs, since a kernel may have used up its stack. It is empty if the thread had one.
pub struct SignalStack(Option<Mapping>);

impl SignalStack {
    pub fn install() -> Result<Self> {
        if exchange_stack(None).ss_flags & libc::SS_DISABLE == 0 {
            return Ok(Self(None));
        }
        let mapping = Mapping::guarded(SIGNAL_STACK_BYTES, page_bytes())?;
        exchange_stack(Some(&libc::stack_t { ss_sp: mapping.start() as _, ss_flags: 0, ss_size: mapping.bytes() }));
        Ok(Self(Some(mapping)))
    }
}

impl Drop for SignalStack {
    fn drop(&mut self) {
        let current = exchange_stack(None);
        if current.ss_flags & libc::SS_ONSTACK != 0 {
            // A handler is calling `exit`, and stands on it.
            mem::forget(self.0.take());
        } else if self.0.as_ref().is_some_and(|mapping| mapping.start() == current.ss_sp as usize) {
            exchange_stack(Some(&libc::stack_t { ss_flags: libc::SS_DISABLE, ..current }));
        }
    }
}

fn exchange_stack(new: Option<&libc::stack_t>) -> libc::stack_t {
    let mut old = libc::stack_t { ss_sp: ptr::null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };
    // SAFETY: a `SignalStack` takes its mapping out of use before it drops it.
    unsafe { libc::sigaltstack(new.map_or(ptr::null(), ptr::from_ref), &mut old) };
    old
}

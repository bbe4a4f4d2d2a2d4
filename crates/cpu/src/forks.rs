//! Keeps our own threads out of the loader while the program forks.
//!
//! The program cannot know when such a thread loads a kernel, and its child would get the loader's lists half changed.

use std::sync::Once;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

const NAP: Duration = Duration::from_micros(100);
/// A call that takes longer is waiting for the loader's lock, perhaps the forking thread's, and has changed nothing yet.
const MAX_NAPS: u32 = 5000;

static CALLS: AtomicU32 = AtomicU32::new(0);
static FORKS: AtomicU32 = AtomicU32::new(0);

/// It comes before any such thread starts.
pub fn watch() {
    extern "C" fn before() {
        FORKS.fetch_add(1, SeqCst);
        for _ in (0..MAX_NAPS).take_while(|_| CALLS.load(SeqCst) > 0) {
            sleep(NAP);
        }
    }
    extern "C" fn in_parent() {
        FORKS.fetch_sub(1, SeqCst);
    }
    extern "C" fn in_child() {
        FORKS.store(0, SeqCst);
        CALLS.store(0, SeqCst);
    }
    static WATCHING: Once = Once::new();
    // SAFETY: the handlers are removed if their library is unloaded.
    WATCHING.call_once(|| _ = unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) });
}

/// Runs a call to the loader while no thread forks.
pub fn hold_off<T>(call: impl FnOnce() -> T) -> T {
    CALLS.fetch_add(1, SeqCst);
    while FORKS.load(SeqCst) > 0 {
        CALLS.fetch_sub(1, SeqCst);
        sleep(NAP);
        CALLS.fetch_add(1, SeqCst);
    }
    let result = call();
    CALLS.fetch_sub(1, SeqCst);
    result
}

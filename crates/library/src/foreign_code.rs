//! NVIDIA's libraries load code when they first need it, which hangs while a kernel waits for the host. Our own kernels
//! can run even then. So a library makes each first call through these, and does without NVIDIA's if they refuse.

use std::ffi::c_void;

use crate::Stream;
use crate::boundary::guard;

impl Stream {
    /// For a call that gives a stream no work, such as one that makes a plan.
    pub fn load_foreign_code<T>(&self, mut load: impl FnMut() -> Option<T>) -> Option<T> {
        let mut loaded = None;
        self.with_permit(false, &mut |_| loaded = load());
        loaded
    }

    /// Loads the code that [`Stream::issue`] will need for this function, and runs none of it.
    pub fn rehearse(&self, issue: impl Fn(usize) -> bool) -> bool {
        let mut has_succeeded = false;
        self.with_permit(true, &mut |stream| has_succeeded = issue(stream)) && has_succeeded
    }

    fn with_permit(&self, rehearses: bool, mut load: &mut dyn FnMut(usize)) -> bool {
        unsafe extern "C" fn enter(state: *mut c_void, stream: usize) {
            // SAFETY: the runtime passes the state that came with this function.
            let load = unsafe { &mut *state.cast::<&mut dyn FnMut(usize)>() };
            guard("loading NVIDIA's code", || load(stream));
        }
        // SAFETY: the state outlives the call, and the runtime does not keep it.
        unsafe { (self.runtime.load_foreign_code)(self.handle().0, rehearses, enter, (&raw mut load).cast()) }
    }
}

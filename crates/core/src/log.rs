//! The lines that the runtime writes to standard error.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::Write;
use std::mem::ManuallyDrop;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashSet;

use crate::process::PerProcess;
use crate::sync::Mutex;
use crate::{Error, Level, platform};

/// A program that ignores error codes may repeat one failure without end.
const MAX_ERRORS: usize = 200;

pub fn write(level: Level, message: impl Display) {
    static SAID: PerProcess<Mutex<FxHashSet<String>>> = PerProcess::new(Mutex::default);
    if level > platform::settings().map_or(Level::Error, |settings| settings.log) {
        return;
    }
    let line = format!("rosehip: {message}\n");
    if level == Level::Error {
        let mut said = SAID.get().lock();
        if said.len() >= MAX_ERRORS || !said.insert(line.clone()) {
            return;
        }
    }
    // A closed standard error is no reason to fail the call.
    let _ = std::io::stderr().write_all(line.as_bytes());
}

/// Tells the user what the code cannot, once, and returns the code.
pub fn explain(error: Error, message: impl Display) -> Error {
    if DIVERTED.with(|slot| slot.borrow_mut().as_mut().map(|text| *text = message.to_string())).is_none() {
        write(Level::Error, format_args!("error: {message}"));
    }
    error
}

/// Adds to the explanation just given, in a line of its own.
pub(crate) fn elaborate(message: impl Display) {
    let append = |text: &mut String| *text += &format!("{}{message}", if text.is_empty() { "" } else { "\n" });
    if DIVERTED.with(|slot| slot.borrow_mut().as_mut().map(append)).is_none() {
        write(Level::Error, format_args!("error: {message}"));
    }
}

/// Tells the user, once, of something that works but is far slower than they would expect.
pub(crate) fn warn(message: impl Display) {
    write(Level::Error, format_args!("warning: {message}"));
}

/// A copy of the setting. Asking for the settings would read them, and a program may set them up to its first use of
/// a device.
static TRACES_CALLS: AtomicBool = AtomicBool::new(false);

pub(crate) fn trace_calls(is_on: bool) {
    TRACES_CALLS.store(is_on, Relaxed);
}

/// For a call from the program that did not fail.
#[inline]
pub fn trace_call(name: &str, outcome: &str) {
    #[cold]
    fn trace(name: &str, outcome: &str) {
        write(Level::Trace, format_args!("{name} returned {outcome}"));
    }
    if TRACES_CALLS.load(Relaxed) {
        trace(name, outcome);
    }
}

thread_local! {
    /// Registering a destructor would need the loader's lock, and errors are explained under locks of our own.
    static DIVERTED: ManuallyDrop<RefCell<Option<String>>> = const { ManuallyDrop::new(RefCell::new(None)) };
}

/// Runs the call, and returns its last explanation, which may be empty, instead of writing it.
pub fn with_explanation<T>(call: impl FnOnce() -> T) -> (T, String) {
    let swap = |text| DIVERTED.with(|slot| slot.replace(text));
    let outer = swap(Some(String::new()));
    (call(), swap(outer).unwrap_or_default())
}

impl From<rosehip_device::Error> for Error {
    #[cold]
    fn from(error: rosehip_device::Error) -> Self {
        use rosehip_device::Error as Cause;
        let code = match error {
            Cause::OutOfMemory => return Self::OutOfMemory,
            Cause::Absent(_) => Self::NoDevice,
            Cause::NoCode(_) => Self::NoBinaryForGpu,
            Cause::OutOfResources(_) => Self::LaunchOutOfResources,
            Cause::Unsupported(_) => Self::NotSupported,
            Cause::IllegalAddress(_) => Self::IllegalAddress,
            // On an AMD GPU a failed assertion is a trap like any other.
            Cause::Trap(_) | Cause::Assertion(_) => Self::LaunchFailure,
            Cause::TimedOut(_) => Self::LaunchTimeOut,
            Cause::DamagedMemory(_) => Self::ECCNotCorrectable,
            Cause::System(_) => Self::OperatingSystem,
        };
        explain(code, error)
    }
}

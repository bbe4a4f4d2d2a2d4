//! Work that exchanges data with other streams or processes, and so has to wait for them.
//!
//! A task must never wait, since it holds a worker. An exchange takes its turn in a stream as a task does, but runs on
//! a thread that may block, as a callback's may, and hands what takes time to the device through an [`Assistant`].
//! Nothing ever skips it, since its partners would then wait for ever.

use std::ffi::c_void;

use super::{Shared, Slice, Str};
use crate::task::Operand;

/// Stands for the ticket of an exchange in another process.
pub const FOREIGN_TICKET: u64 = 0;

/// A graph may run it many times. Each function is given the state.
#[repr(C)]
pub struct Exchange<'a> {
    pub name: Str<'static>,
    pub operands: Slice<'a, Operand>,
    pub state: Shared,
    /// A `hipEvent_t`. Each run first waits for it and then records it, so exchanges that share one take turns.
    pub turns: usize,
    /// Returns false if it fails. The next wait for the stream then fails too, once.
    pub run: unsafe extern "C" fn(state: *const c_void, assistant: &Assistant) -> bool,
    /// Returns true if the program has learnt of the failure from the library, so that the wait need not fail.
    pub is_failure_known: unsafe extern "C" fn(state: *const c_void) -> bool,
}

/// Returns false if it fails.
pub type RunUnits = unsafe extern "C" fn(data: *const c_void, first: u64, end: u64) -> bool;

/// The device, as a running exchange sees it. Its work is done when a function returns, and false means a fault.
#[repr(C)]
pub struct Assistant {
    /// The first argument of each function.
    pub object: *const c_void,
    /// It is false if the device has faulted, or the checker has reported an operand.
    pub may_use_operands: bool,
    /// Names the start of this run to the partners in this process.
    pub ticket: u64,
    /// Tells the checker that this run has heard from that one, and so ends after that began.
    pub follow: unsafe extern "C" fn(object: *const c_void, ticket: u64),
    /// Runs at least one unit, as a task's are run. A GPU has no workers, so there the caller's thread runs them.
    pub share: unsafe extern "C" fn(object: *const c_void, units: u64, run: RunUnits, data: *const c_void) -> bool,
    /// Between any two kinds of memory.
    pub copy: unsafe extern "C" fn(object: *const c_void, to: usize, from: usize, bytes: usize) -> bool,
}

//! Work that waits for other streams or processes. [`rosehip_abi::interface::exchange`] says how it runs.

use std::ffi::c_void;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use rosehip_abi::interface::{Interface, Shared, exchange as interface};

use crate::boundary::guard;
use crate::error::check;
use crate::runtime::interface;
use crate::{Operand, Result, Stream};

pub trait Exchange: Send + Sync + 'static {
    fn name(&self) -> &'static str;
    /// It may block, and must call no function of HIP's. If it returns false, the next wait for the stream fails.
    fn run(&self, assistant: &Assistant) -> bool;
    /// Returns true if the library has told the program of the failure, so that the wait need not.
    fn is_failure_known(&self) -> bool;
}

/// A call of the library's, whose work a later call submits.
#[derive(Clone, Copy, Debug)]
pub struct Caller(pub(crate) u32);

impl Caller {
    pub fn present() -> Self {
        Self(interface().map_or(0, |runtime| (runtime.note_caller)()))
    }
}

/// Names the start of an exchange's run, within its process.
#[repr(transparent)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Ticket(u64);

impl Ticket {
    pub const FOREIGN: Self = Self(interface::FOREIGN_TICKET);
}

/// The device has failed, which the program's next wait for it will say.
pub struct Fault;

/// The device, as a running exchange sees it.
pub struct Assistant<'a> {
    runtime: &'static Interface,
    inner: &'a interface::Assistant,
}

impl Assistant<'_> {
    /// Returns false if the device has faulted, or the checker has reported an operand.
    pub fn may_use_operands(&self) -> bool {
        self.inner.may_use_operands
    }

    pub fn ticket(&self) -> Ticket {
        Ticket(self.inner.ticket)
    }

    /// Tells the checker that this run has heard from that one.
    pub fn follow(&self, partner: Ticket) {
        // SAFETY: the object is the assistant's own.
        unsafe { (self.inner.follow)(self.inner.object, partner.0) };
    }

    /// Where the exchange finds the byte of an operand that the program knows by this address.
    pub fn reach(&self, address: usize) -> usize {
        (self.runtime.reach)(address)
    }

    /// As [`Stream::run`], but the units are done when it returns. One that uses a bad address is abandoned, so it must
    /// hold no lock.
    pub fn share(&self, units: usize, run: &(dyn Fn(Range<usize>) + Sync)) -> Result<(), Fault> {
        unsafe extern "C" fn enter(run: *const c_void, first: u64, end: u64) -> bool {
            // SAFETY: it is the pointer below.
            let run = unsafe { *run.cast::<&dyn Fn(Range<usize>)>() };
            guard("an exchange", || run(first as usize..end as usize)).is_some()
        }
        let run: &dyn Fn(Range<usize>) = run;
        // SAFETY: the function is `Sync`, and outlives the call.
        let share = || unsafe { (self.inner.share)(self.inner.object, units as u64, enter, (&raw const run).cast()) };
        if units == 0 || share() { Ok(()) } else { Err(Fault) }
    }

    /// Copies between any two kinds of memory, and waits for that.
    ///
    /// # Safety
    /// Both ranges are valid.
    pub unsafe fn copy(&self, to: usize, from: usize, bytes: usize) -> Result<(), Fault> {
        // SAFETY: as the caller promises.
        if bytes == 0 || unsafe { (self.inner.copy)(self.inner.object, to, from, bytes) } { Ok(()) } else { Err(Fault) }
    }
}

impl Stream {
    /// Exchanges that are given the same `hipEvent_t` run one after another, whatever their streams, and record it.
    pub fn exchange<E: Exchange>(&self, operands: &[Operand], turns: usize, exchange: E) -> Result<()> {
        unsafe extern "C" fn run<E: Exchange>(state: *const c_void, inner: &interface::Assistant) -> bool {
            // SAFETY: the runtime passes the state that came with this function.
            let exchange = unsafe { &*state.cast::<E>() };
            let run = || interface().is_ok_and(|runtime| exchange.run(&Assistant { runtime, inner }));
            guard(exchange.name(), run) == Some(true)
        }
        unsafe extern "C" fn is_failure_known<E: Exchange>(state: *const c_void) -> bool {
            // SAFETY: as above.
            unsafe { &*state.cast::<E>() }.is_failure_known()
        }
        // SAFETY: an operand is a transparent wrapper.
        let operands = unsafe { std::slice::from_raw_parts(operands.as_ptr().cast(), operands.len()) };
        let exchange = interface::Exchange {
            name: exchange.name().into(),
            operands: operands.into(),
            state: Shared::new(Arc::new(exchange)),
            turns,
            run: run::<E>,
            is_failure_known: is_failure_known::<E>,
        };
        // SAFETY: the program vouches for the memory that it gave the library.
        check(unsafe { (self.runtime.submit_exchange)(self.handle().0, &exchange) })
    }
}

//! Kernel code on a stack of its own, which can stop at any depth.

use std::cell::Cell;
use std::ops::Range;
use std::ptr;

use corosensei::stack::StackPointer;
use corosensei::{Coroutine, Yielder};
use rosehip_abi::kernel::Suspension;
use rosehip_device::Address;

use super::workspace::{Stack, Workspace};
use crate::system::now;

#[derive(Clone, Copy)]
pub enum Fault {
    /// The processor does not always say which.
    BadAddress(Option<Address>),
    BadFree(Address),
    StackOverflow,
    BadInstruction,
    Trap,
    Assertion,
    OutOfMemory,
}

#[derive(Clone, Copy)]
pub enum Stop {
    Suspended(Suspension),
    Fault(Fault),
}

/// How long a fiber may go on polling before it stops.
#[derive(Clone, Copy)]
pub enum Turn {
    Polls(u32),
    /// Nanoseconds from its first poll, so that code which never polls does not pay for reading the clock.
    Lasting(u64),
    Until(u64),
}

/// The inside of a fiber. It lies on the fiber's stack.
pub struct Running {
    yielder: *const Yielder<Turn, Stop>,
    /// What is left of it.
    turn: Cell<Turn>,
    workspace: *const Workspace,
    pub stack_guard: Range<Address>,
}

thread_local! {
    /// The innermost fiber, while this thread is on it.
    static RUNNING: Cell<*const Running> = const { Cell::new(ptr::null()) };
}

impl Running {
    /// # Safety
    /// The result is used only on the fiber, or by a signal handler that interrupted it.
    pub unsafe fn current<'a>() -> Option<&'a Self> {
        // SAFETY: the pointer is set only while its fiber runs.
        unsafe { RUNNING.get().as_ref() }
    }

    pub fn workspace(&self) -> &Workspace {
        // SAFETY: as the caller of `Fiber::new` promised.
        unsafe { &*self.workspace }
    }

    /// Stops only when the turn is used up.
    pub fn poll(&self) {
        match self.turn.get() {
            Turn::Polls(left @ 2..) => self.turn.set(Turn::Polls(left - 1)),
            Turn::Lasting(time) => self.turn.set(Turn::Until(now() + time)),
            Turn::Until(end) if now() < end => {}
            Turn::Polls(_) | Turn::Until(_) => self.stop(Stop::Suspended(Suspension::Poll)),
        }
    }

    pub fn stop(&self, stop: Stop) {
        // SAFETY: the yielder lives as long as the fiber, and this thread is on it.
        self.turn.set(unsafe { (*self.yielder).suspend(stop) });
        RUNNING.set(self);
    }

    /// Whatever the fiber's stack owns is leaked.
    pub fn fail(&self, fault: Fault) -> ! {
        loop {
            self.stop(Stop::Fault(fault));
        }
    }
}

struct Bounds(Range<Address>);

// SAFETY: the bounds are a `Stack`'s with its guard, and `Fiber::new` demands that it outlive them.
unsafe impl corosensei::stack::Stack for Bounds {
    fn base(&self) -> StackPointer {
        StackPointer::new(self.0.end).unwrap_or(StackPointer::MIN)
    }

    fn limit(&self) -> StackPointer {
        StackPointer::new(self.0.start).unwrap_or(StackPointer::MIN)
    }
}

pub struct Fiber(Coroutine<Turn, Stop, (), Bounds>);

impl Fiber {
    /// # Safety
    /// The stack is this fiber's alone, and it and the workspace outlast the fiber's last turn. The body may be abandoned
    /// at any point.
    pub unsafe fn new(stack: &Stack, workspace: *const Workspace, body: impl FnOnce() + 'static) -> Self {
        let stack_guard = stack.mapping.lower_guard();
        Self(Coroutine::with_stack(Bounds(stack_guard.start..stack.mapping.end()), move |yielder, turn| {
            let running = Running { yielder, turn: Cell::new(turn), workspace, stack_guard };
            RUNNING.set(&running);
            body();
        }))
    }

    /// Nothing means that the body has returned.
    pub fn resume(&mut self, turn: Turn) -> Option<Stop> {
        let outer = RUNNING.get();
        let stop = self.0.resume(turn).as_yield();
        RUNNING.set(outer);
        stop
    }
}

impl Drop for Fiber {
    fn drop(&mut self) {
        // SAFETY: the body may be abandoned.
        unsafe { self.0.force_reset() };
    }
}

//! A library's native code, as a command.

use std::ops::Range;

use rosehip_abi::task::Operand;

use crate::Error;

/// It may run many times.
pub struct Task {
    pub name: &'static str,
    /// All of the program's memory that it touches, if it runs on the host.
    pub operands: Vec<Operand>,
    pub body: TaskBody,
}

/// Each function returns false if it fails.
pub enum TaskBody {
    /// At least one unit, which any threads may run in any order. A GPU's queue runs them all on a thread of the runtime.
    Host { units: u64, run: Box<dyn Fn(Range<u64>) -> bool + Send + Sync> },
    /// Gives work to a `CUstream`, whose context is current.
    Cuda(Box<dyn Fn(usize) -> bool + Send + Sync>),
    /// It may wait for other queues, so it runs as a [`crate::Command::Call`] does, even after a fault.
    Exchange(Box<RunExchange>),
}

/// A task that is valid only during one call.
#[derive(Clone, Copy)]
pub struct LentTask<'a> {
    pub name: &'static str,
    pub operands: &'a [Operand],
    pub body: LentBody<'a>,
}

/// The variants are those of [`TaskBody`]. An exchange never runs within the call that submits it.
#[derive(Clone, Copy)]
pub enum LentBody<'a> {
    Host { units: u64, run: &'a dyn Fn(Range<u64>) -> bool },
    Cuda(&'a dyn Fn(usize) -> bool),
    Exchange,
}

/// A call of one of NVIDIA's libraries that may load code.
#[derive(Clone, Copy)]
pub enum ForeignLoad<'a> {
    Call(&'a dyn Fn()),
    /// It is given a `CUstream` that runs nothing.
    Rehearse(&'a dyn Fn(usize)),
}

type RunExchange = dyn Fn(&dyn Observer) + Send + Sync;

/// What the checker tells an exchange, and learns from it. [`rosehip_abi::interface::exchange`] has the meanings.
pub trait Observer {
    fn permits_operands(&self) -> bool;
    fn ticket(&self) -> u64;
    fn follow(&self, ticket: u64);
}

struct Unobserved;

impl Observer for Unobserved {
    fn permits_operands(&self) -> bool {
        true
    }

    fn ticket(&self) -> u64 {
        0
    }

    fn follow(&self, _ticket: u64) {}
}

impl Task {
    pub fn units(&self) -> u64 {
        match self.body {
            TaskBody::Host { units, .. } => units,
            TaskBody::Cuda(_) | TaskBody::Exchange(_) => 1,
        }
    }

    pub fn is_exchange(&self) -> bool {
        matches!(self.body, TaskBody::Exchange(_))
    }

    pub fn run_exchange(&self) {
        if let TaskBody::Exchange(run) = &self.body {
            run(&Unobserved);
        }
    }

    pub fn lend(&self) -> LentTask<'_> {
        let body = match &self.body {
            TaskBody::Host { units, run } => LentBody::Host { units: *units, run },
            TaskBody::Cuda(issue) => LentBody::Cuda(issue),
            TaskBody::Exchange(_) => LentBody::Exchange,
        };
        LentTask { name: self.name, operands: &self.operands, body }
    }

    pub fn run_on_host(&self, units: Range<u64>) -> Result<(), Error> {
        self.lend().run_on_host(units)
    }
}

impl LentTask<'_> {
    pub fn run_on_host(&self, units: Range<u64>) -> Result<(), Error> {
        self.outcome(matches!(self.body, LentBody::Host { run, .. } if run(units)))
    }

    pub fn outcome(&self, has_succeeded: bool) -> Result<(), Error> {
        if has_succeeded { Ok(()) } else { Err(Error::System(format!("the library task {} failed", self.name))) }
    }
}

//! Mistakes in what a library's function is given. They read alike whether a kernel or a task of the library met them.

use super::host::{part_of, with_allocation};
use super::{Finding, verb};
use crate::CallSite;
use crate::host::Bytes;
use crate::memory::Record;
use crate::report::{Kind, Report};

/// A call of a library's function.
#[derive(Clone, Copy)]
pub(crate) struct Caller<'a> {
    pub function: &'static str,
    pub site: &'a CallSite,
}

/// The operand is the host's ordinary memory, which few GPUs can reach.
pub(crate) struct OrdinaryOperand<'a> {
    pub caller: Caller<'a>,
    pub writes: bool,
}

pub(crate) struct WildOperand<'a> {
    pub caller: Caller<'a>,
    pub writes: bool,
    pub address: usize,
}

pub(crate) struct UnsetOperand<'a> {
    pub caller: Caller<'a>,
    pub memory: &'a Record,
    pub bytes: Bytes,
}

/// The function's threads race, since it was given the same memory in two roles.
pub(crate) struct OverlappingOperands<'a> {
    pub caller: Caller<'a>,
    pub memory: &'a Record,
}

impl Finding for OrdinaryOperand<'_> {
    fn describe(&self) -> Report {
        let (Caller { function, site }, verb) = (self.caller, verb(self.writes));
        Report::warning(Kind::OutOfBounds, format!("{function} {verb} the host's ordinary memory"))
            .at(site, format!("this {verb} it"))
            .note("the CPU device can reach it, but most GPUs fault")
            .help("pass memory from hipMalloc, hipMallocManaged or hipHostMalloc, and check the pointer mode")
    }
}

impl Finding for WildOperand<'_> {
    fn describe(&self) -> Report {
        let (Caller { function, site }, verb) = (self.caller, verb(self.writes));
        Report::error(Kind::OutOfBounds, format!("{function} {verb} through a pointer to no allocation"))
            .at(site, format!("this {verb} address {:#x}", self.address))
    }
}

impl Finding for UnsetOperand<'_> {
    fn describe(&self) -> Report {
        let Caller { function, site } = self.caller;
        let report = Report::error(Kind::Uninitialized, format!("{function} reads memory where nothing was written"))
            .at(site, format!("this reads {}", part_of(self.memory, &self.bytes)));
        with_allocation(report, self.memory)
            .help("new memory is not zero: set all of it first, and mind that `hipMemset` and `hipMemcpy` count bytes")
    }
}

impl Finding for OverlappingOperands<'_> {
    fn describe(&self) -> Report {
        let Caller { function, site } = self.caller;
        let report = Report::error(Kind::DataRace, format!("{function} writes memory that it uses twice, in no order"))
            .at(site, "its threads race in this call");
        with_allocation(report, self.memory)
            .help("keep the output apart from the inputs, and give each of its elements and batches a place of its own")
    }
}

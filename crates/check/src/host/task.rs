//! Checks a library's task by what it declares.
//!
//! That waits until the task starts, since earlier work may still write its tables of pointers. A task with a bad
//! operand is reported and skipped. An exchange is told instead, since its partners wait for it.

use std::sync::{Arc, Mutex, OnceLock};

use rosehip_abi::task::{Axis, MAX_AXES, Operand, Part};
use rosehip_device::{Address, Observer, Task, TaskBody, Unpoisoned, is_mapped};

use super::exchange::ExchangeRecord;
use super::work::{Access, Effects};
use super::{Bytes, HostAccess};
use crate::finding::host::BadRange;
use crate::finding::library::{Caller, OrdinaryOperand, UnsetOperand, WildOperand};
use crate::kernel::Use;
use crate::memory::{self, Kind, Record};
use crate::{CallSite, session};

pub struct TaskRecord {
    task: Arc<Task>,
    site: CallSite,
    /// Memory that is freed later than this is live for the task.
    stamp: u64,
    is_sound: OnceLock<bool>,
    accesses: Mutex<Vec<Access>>,
}

impl TaskRecord {
    pub fn new(task: Arc<Task>, site: CallSite) -> Arc<Self> {
        let stamp = memory::next_stamp();
        Arc::new(Self { task, site, stamp, is_sound: OnceLock::new(), accesses: Mutex::default() })
    }

    /// What runs in the task's place.
    pub fn checked_task(self: &Arc<Self>) -> Arc<Task> {
        let this = self.clone();
        let run = move |units| !this.is_sound.get_or_init(|| this.examine()) || this.task.run_on_host(units).is_ok();
        let body = TaskBody::Host { units: self.task.units(), run: Box::new(run) };
        Arc::new(Task { name: self.task.name, operands: self.task.operands.clone(), body })
    }

    pub fn checked_exchange(self: &Arc<Self>, exchange: Arc<ExchangeRecord>) -> Arc<Task> {
        let this = self.clone();
        let run = move |_: &dyn Observer| {
            if let TaskBody::Exchange(run) = &this.task.body {
                run(&exchange.begin(this.examine()));
            }
        };
        let body = TaskBody::Exchange(Box::new(run));
        Arc::new(Task { name: self.task.name, operands: self.task.operands.clone(), body })
    }

    pub fn take_effects(&self) -> Effects {
        self.accesses.lock().unpoisoned().drain(..).collect()
    }

    pub fn take_reads(&self) -> Effects {
        self.accesses.lock().unpoisoned().extract_if(.., |access| !access.usage.writes).collect()
    }

    fn examine(&self) -> bool {
        let mut is_sound = true;
        for operand in &self.task.operands {
            is_sound &= match self.starts(operand) {
                Some(starts) => starts.into_iter().all(|start| self.record(operand, start)),
                None => false,
            };
        }
        // This comes last, since an input may be an output too.
        for access in self.accesses.lock().unpoisoned().iter().filter(|access| access.usage.writes) {
            for range in access.ranges() {
                memory::written(range.start, range.len());
            }
        }
        is_sound
    }

    /// The address of each of the operand's lattices, unless its table is bad.
    fn starts(&self, operand: &Operand) -> Option<Vec<Address>> {
        if operand.table_length == 0 {
            return Some(vec![operand.address]);
        }
        let mut axes = [Axis::UNUSED; MAX_AXES];
        axes[0] = Axis::new(operand.table_length, 1);
        let table = Operand {
            element_bytes: size_of::<Address>(),
            axes,
            part: Part::All,
            reads: true,
            writes: false,
            ..*operand
        };
        self.record(&table, table.address).then(|| {
            let first = memory::open_view(table.address) as *const Address;
            // SAFETY: the table lies in live memory, or else in ordinary memory, where a fault only fails the task.
            (0..operand.table_length).map(|index| unsafe { first.add(index).read_unaligned() }).collect()
        })
    }

    /// Returns false if the lattice lies outside its allocation, or in one that is freed.
    fn record(&self, operand: &Operand, start: Address) -> bool {
        let span = operand.span(start);
        // With a scalar of zero on the device, a factor may be null. If it is used after all, the task faults.
        if span.is_empty() || (start == 0 && !operand.writes) {
            return true;
        }
        let earlier_call = CallSite::numbered(operand.caller);
        let site = earlier_call.as_ref().unwrap_or(&self.site);
        let caller = site.library_caller().unwrap_or(Caller { function: self.task.name, site });
        let writes = operand.writes;
        let Some(memory) = memory::find(start) else {
            let is_ordinary = is_mapped(start, 1);
            if is_ordinary {
                session::report(&OrdinaryOperand { caller, writes });
            } else {
                session::report(&WildOperand { caller, writes, address: start });
            }
            return is_ordinary;
        };
        if !self.may_use(&memory, &span) {
            let access = &HostAccess { bytes: span, writes, site: site.clone() };
            let is_freed = !memory.is_live_for(self.stamp);
            session::report(&BadRange { access, call: Some(caller.function), memory: &memory, is_freed });
            return false;
        }
        let ranges = operand.ranges(start);
        if let Some(bytes) = first_unset_element(operand, start, &ranges, &memory) {
            session::report(&UnsetOperand { caller, memory: &memory, bytes });
        }
        let usage = Use { writes, is_atomic: false };
        self.accesses.lock().unpoisoned().push(Access::new(&memory, usage, None, ranges).given_to(earlier_call));
        true
    }

    fn may_use(&self, memory: &Record, span: &Bytes) -> bool {
        let is_inside = memory.address <= span.start && span.end <= memory.range().end;
        // What lies beside lent memory may be valid too.
        let is_beside_lent = || memory.kind == Kind::Lent && memory::find(span.end - 1).is_some();
        memory.is_live_for(self.stamp) && (is_inside || is_beside_lent())
    }
}

/// A task is opaque, so this errs on the side of silence. It passes over the library's own memory, an element that is
/// set in part, and the diagonal of a triangle, which may be taken to be one.
fn first_unset_element(operand: &Operand, start: Address, ranges: &[Bytes], memory: &Record) -> Option<Bytes> {
    if !operand.reads || memory.is_of_library() {
        return None;
    }
    memory.catch_up_with_host(false);
    let set = memory.set_bytes()?;
    let has =
        |bytes: &Bytes, is_set| set.first(bytes.start - memory.address..bytes.end - memory.address, is_set).is_some();
    let diagonal = if operand.part == Part::All { Vec::new() } else { operand.diagonal().ranges(start) };
    let is_on_diagonal = |address| {
        diagonal.get(diagonal.partition_point(|run| run.end <= address)).is_some_and(|run| run.start <= address)
    };
    let size = operand.element_bytes;
    let suspects = ranges.iter().filter(|range| has(range, false));
    let mut elements = suspects.flat_map(|range| range.clone().step_by(size)).map(|first| first..first + size);
    elements.find(|element| !has(element, true) && !is_on_diagonal(element.start))
}

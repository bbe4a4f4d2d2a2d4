//! Checks a library's task by what it declares.
//!
//! That waits until the task starts, since earlier work may still write its tables of pointers. A task with a bad
//! operand is reported and skipped.

use std::sync::{Arc, Mutex, OnceLock};

use rosehip_abi::task::{Axis, MAX_AXES, Operand, Part};
use rosehip_device::{Address, Task, TaskBody, Unpoisoned};

use super::work::{Access, Effects};
use super::{Bytes, HostAccess};
use crate::finding::host::{BadRange, OrdinaryOperand};
use crate::kernel::Use;
use crate::memory::{self, Kind, Record};
use crate::{CallSite, session};

pub struct TaskRecord {
    task: Arc<Task>,
    call: &'static str,
    site: CallSite,
    /// Memory that is freed later than this is live for the task.
    stamp: u64,
    is_sound: OnceLock<bool>,
    accesses: Mutex<Vec<Access>>,
}

impl TaskRecord {
    pub fn new(task: Arc<Task>, call: Option<&'static str>, site: CallSite) -> Arc<Self> {
        let call = call.unwrap_or(task.name);
        let stamp = memory::next_stamp();
        Arc::new(Self { task, call, site, stamp, is_sound: OnceLock::new(), accesses: Mutex::default() })
    }

    /// What runs in the task's place.
    pub fn checked_task(self: &Arc<Self>) -> Arc<Task> {
        let this = self.clone();
        let run = move |units| !this.is_sound.get_or_init(|| this.examine()) || this.task.run_on_host(units).is_ok();
        let body = TaskBody::Host { units: self.task.units(), run: Box::new(run) };
        Arc::new(Task { name: self.task.name, operands: self.task.operands.clone(), body })
    }

    pub fn take_effects(&self) -> Effects {
        self.accesses.lock().unpoisoned().drain(..).collect()
    }

    fn examine(&self) -> bool {
        let mut is_sound = true;
        for operand in &self.task.operands {
            is_sound &= match self.starts(operand) {
                Some(starts) => starts.into_iter().all(|start| self.record(operand, start)),
                None => false,
            };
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
        let table = Operand { element_bytes: size_of::<Address>(), axes, part: Part::All, writes: false, ..*operand };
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
        let access = HostAccess { bytes: span.clone(), writes: operand.writes, site: self.site.clone() };
        let Some(memory) = memory::find(start) else {
            session::report(&OrdinaryOperand { access: &access, call: self.call });
            return true;
        };
        if !self.may_use(&memory, &span) {
            let is_freed = !memory.is_live_for(self.stamp);
            session::report(&BadRange { access: &access, call: Some(self.call), memory: &memory, is_freed });
            return false;
        }
        let ranges = operand.ranges(start);
        for range in ranges.iter().filter(|_| operand.writes) {
            memory::written(range.start, range.len());
        }
        let usage = Use { writes: operand.writes, is_atomic: false };
        self.accesses.lock().unpoisoned().push(Access::new(&memory, usage, None, ranges));
        true
    }

    fn may_use(&self, memory: &Record, span: &Bytes) -> bool {
        let is_inside = memory.address <= span.start && span.end <= memory.range().end;
        // What lies beside lent memory may be valid too.
        let is_beside_lent = || memory.kind == Kind::Lent && memory::find(span.end - 1).is_some();
        memory.is_live_for(self.stamp) && (is_inside || is_beside_lent())
    }
}

//! The shadow of one block's shared memory.

use rosehip_abi::check::{Class, Plan};

use super::cell::{Format, View};
use super::cells::{Cells, Judge, Span};
use super::unset::NEVER_SET;
use crate::finding::kernel::Object;

/// Beyond this many, reads go into the cells.
const MAX_LOGGED_READS: usize = 8192;

pub struct Variable {
    /// Nothing for dynamic shared memory.
    name: Option<usize>,
    pub offset: usize,
    /// For each byte.
    pub taints: Box<[u8]>,
    /// Known at a barrier, and true until a tainted store.
    pub is_all_set: bool,
    cells: Cells,
    /// Since the last barrier.
    is_written: bool,
    /// Most reads come between two barriers with no write, and then cannot race. So they wait here, until one comes.
    reads: Vec<Span>,
    /// A bit for the sites whose reads a write did follow, and which therefore do not wait.
    eager_sites: u64,
}

/// In the order of their offsets, with dynamic shared memory last.
pub fn variables(plan: &Plan, dynamic_bytes: u32) -> Vec<Variable> {
    let fixed = plan.shared.iter().enumerate().map(|(index, (_, extent))| (Some(index), extent.offset, extent.bytes));
    let make = |(name, offset, bytes): (_, u64, u64)| Variable {
        name,
        offset: offset as usize,
        taints: vec![NEVER_SET; bytes as usize].into(),
        is_all_set: false,
        cells: Cells::new(bytes as usize),
        is_written: false,
        reads: Vec::new(),
        eager_sites: 0,
    };
    fixed.chain([(None, plan.dynamic_shared_offset, dynamic_bytes.into())]).map(make).collect()
}

impl Variable {
    pub fn describer<'a>(&self, plan: &'a Plan) -> impl Fn() -> Object + use<'a> {
        let (name, bytes) = (self.name, self.taints.len());
        move || Object::Shared { name: name.map(|index| plan.shared[index].0.clone()), bytes }
    }

    pub fn start_block(&mut self) {
        self.taints.fill(NEVER_SET);
        self.cells.clear();
        self.reads.clear();
        (self.is_all_set, self.is_written) = (false, false);
    }

    #[inline(always)]
    pub fn pass_barrier(&mut self) {
        if self.is_written && !self.is_all_set {
            self.is_all_set = self.taints.chunks(256).all(are_clean);
        }
        self.is_written = false;
        self.reads.clear();
        self.cells.retire();
    }

    /// As [`Cells::try_access`].
    #[inline(always)]
    pub fn try_access(&mut self, site: u32, span: Span, class: Class, view: View) -> bool {
        if class == Class::Read && self.may_wait(site) {
            let Some(room) = self.reads.spare_capacity_mut().first_mut() else { return false };
            room.write(span);
            // SAFETY: that element has just been written.
            unsafe { self.reads.set_len(self.reads.len() + 1) };
            return true;
        }
        if class != Class::Read {
            if !self.reads.is_empty() {
                return false;
            }
            self.is_written = true;
        }
        self.cells.try_access(span, class, view)
    }

    #[inline(always)]
    fn may_wait(&self, site: u32) -> bool {
        !self.is_written && self.eager_sites >> (site % 64) & 1 == 0
    }

    pub fn access(&mut self, format: Format, span: Span, class: Class, view: View, judge: Judge) {
        let writes = matches!(class, Class::Write | Class::Update);
        let may_wait = class == Class::Read && self.may_wait(format.site(span.cell));
        if may_wait && self.reads.len() < MAX_LOGGED_READS {
            return self.reads.push(span);
        }
        if writes || may_wait {
            self.is_written = true;
            for read in self.reads.drain(..) {
                self.eager_sites |= u64::from(writes) << (format.site(read.cell) % 64);
                // With no write before them, the view only bears on which of several readers are kept.
                self.cells.access(read, Class::Read, view.of_any_wave(), judge);
            }
        }
        self.cells.access(span, class, view, judge);
    }
}

#[inline(always)]
pub fn are_clean(taints: &[u8]) -> bool {
    taints.iter().fold(0, |any, taint| any | taint) == 0
}

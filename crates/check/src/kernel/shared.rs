//! The shadow of one block's shared memory.

use rosehip_abi::check::{Class, Plan};

use super::cell::View;
use super::cells::{Cells, Judge, Span};
use super::log::{Entry, Log};
use super::unset::NEVER_SET;
use crate::finding::kernel::Object;

pub struct Variable {
    /// Nothing for dynamic shared memory.
    name: Option<usize>,
    pub offset: usize,
    /// For each byte.
    pub taints: Box<[u8]>,
    /// Known at a barrier, and true until a tainted store.
    pub is_all_set: bool,
    /// Since the last barrier.
    is_written: bool,
    /// Accesses wait here until one may conflict. From then to the next barrier, they all go into the cells.
    log: Log,
    uses_cells: bool,
    /// In this block.
    has_used_cells: bool,
    cells: Cells,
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
        log: Log::new(bytes as usize),
        uses_cells: false,
        has_used_cells: false,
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
        if std::mem::take(&mut self.has_used_cells) {
            self.cells.clear();
        }
        self.log.clear();
        (self.is_all_set, self.is_written, self.uses_cells) = (false, false, false);
    }

    #[inline(always)]
    pub fn pass_barrier(&mut self) {
        if self.is_written && !self.is_all_set {
            self.is_all_set = self.taints.chunks(256).all(are_clean);
        }
        (self.is_written, self.uses_cells) = (false, false);
        self.log.clear();
        self.cells.retire();
    }

    /// As [`Cells::try_access`].
    #[inline(always)]
    pub fn try_access(&mut self, span: Span, class: Class, view: impl FnOnce() -> View) -> bool {
        self.is_written |= class != Class::Read;
        if self.uses_cells {
            return self.try_cells(span, class, view());
        }
        entry(span, class).is_some_and(|entry| self.log.try_push(entry))
    }

    #[inline(never)]
    fn try_cells(&mut self, span: Span, class: Class, view: View) -> bool {
        self.cells.try_access(span, class, view)
    }

    #[inline(always)]
    pub fn try_log(&mut self, entry: Entry) -> bool {
        self.is_written |= entry.writes != 0;
        !self.uses_cells && self.log.try_push(entry)
    }

    /// As [`Log::try_push_read`], if every byte is set.
    #[inline(always)]
    pub fn try_log_read(&mut self, read: Entry) -> bool {
        self.is_all_set && !self.uses_cells && self.log.try_push_read(read)
    }

    /// As [`Cells::updates_by_word`], if every byte is set.
    #[inline(always)]
    pub fn updates_by_word(&mut self, view: View) -> Option<impl FnMut(usize, u64) -> bool> {
        self.cells.updates_by_word(view).filter(|_| self.is_all_set)
    }

    pub fn access(&mut self, span: Span, class: Class, view: View, judge: Judge) {
        self.is_written |= matches!(class, Class::Write | Class::Update);
        if !self.uses_cells {
            if entry(span, class).is_some_and(|entry| self.log.push(entry)) {
                return;
            }
            (self.uses_cells, self.has_used_cells) = (true, true);
            for entry in self.log.entries() {
                // None of them conflict, so the view only bears on which of several readers are kept.
                let class = if entry.writes != 0 { Class::Write } else { Class::Read };
                entry.spans().for_each(|span| self.cells.access(span, class, view.of_any_wave(), judge));
            }
        }
        self.cells.access(span, class, view, judge);
    }
}

#[inline(always)]
fn entry(span: Span, class: Class) -> Option<Entry> {
    Entry::of(span, class == Class::Write).filter(|_| matches!(class, Class::Read | Class::Write))
}

#[inline(always)]
pub fn are_clean(taints: &[u8]) -> bool {
    taints.iter().fold(0, |any, taint| any | taint) == 0
}

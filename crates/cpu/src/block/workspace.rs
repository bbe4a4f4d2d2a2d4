//! The memory that one block runs in.

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;

use corosensei::stack::valgrind::ValgrindStackRegistration;
use rosehip_check::kernel::Watcher;
use rosehip_device::Result;

use crate::memory::Mapping;

/// Wide, so that a large frame lands in it and not beyond.
const GUARD_BYTES: usize = 1 << 20;
/// On both sides of shared memory. A GPU forgives an access a little outside it, and real programs make them.
const SLACK_BYTES: usize = 256 << 10;
const SMALLEST_PAGE_BYTES: usize = 4096;
/// Enough for most kernels, so that a workspace seldom has to grow.
const LEAST_SHARED_BYTES: usize = 64 << 10;
const GRANULE_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct Needs {
    pub stack_bytes: usize,
    pub shared_bytes: usize,
    pub frame_bytes: usize,
}

impl Needs {
    pub fn covers(self, other: Self) -> bool {
        self.stack_bytes >= other.stack_bytes
            && self.shared_bytes >= other.shared_bytes
            && self.frame_bytes >= other.frame_bytes
    }

    pub fn joined(self, other: Self) -> Self {
        let join = |a: usize, b: usize| a.max(b).next_multiple_of(GRANULE_BYTES);
        Self {
            stack_bytes: join(self.stack_bytes, other.stack_bytes),
            shared_bytes: join(self.shared_bytes, other.shared_bytes),
            frame_bytes: join(self.frame_bytes, other.frame_bytes),
        }
    }
}

pub struct Stack {
    _registration: ValgrindStackRegistration,
    pub mapping: Mapping,
}

impl Stack {
    pub fn new(bytes: usize) -> Result<Self> {
        let mapping = Mapping::guarded(bytes, GUARD_BYTES)?;
        Ok(Self { _registration: ValgrindStackRegistration::new(mapping.start() as _, mapping.bytes()), mapping })
    }
}

pub struct Workspace {
    pub size: Needs,
    pub stack: Stack,
    /// Made when first needed, for kernels whose waves each need a stack.
    pub wave_stacks: RefCell<Vec<Stack>>,
    pub has_printed: Cell<bool>,
    /// See [`rosehip_abi::kernel::Launch::unstarted_blocks`].
    pub unstarted_blocks: Cell<u32>,
    /// That of the checked blocks that are running. The workspace owns it, and their kernel points into it.
    watcher: Cell<Option<NonNull<Watcher<'static>>>>,
    /// Slack, shared memory, slack, frames.
    scratch: Mapping,
    /// How much has been written to, from the page before shared memory.
    touched_bytes: Cell<usize>,
}

impl Workspace {
    pub fn new(needs: Needs) -> Result<Self> {
        let size = needs.joined(Needs { stack_bytes: 0, shared_bytes: LEAST_SHARED_BYTES, frame_bytes: 1 << 20 });
        Ok(Self {
            size,
            stack: Stack::new(size.stack_bytes)?,
            wave_stacks: RefCell::default(),
            has_printed: false.into(),
            unstarted_blocks: 0.into(),
            watcher: None.into(),
            touched_bytes: 0.into(),
            scratch: Mapping::guarded(2 * SLACK_BYTES + size.shared_bytes + size.frame_bytes, GUARD_BYTES)?,
        })
    }

    /// For a block that is about to start. A masked vector access is very slow if its idle lanes fall on a page that has
    /// never been touched, so this touches a page beyond each end.
    pub fn shared(&self, bytes: usize) -> *mut u8 {
        let shared = (self.scratch.start() + SLACK_BYTES) as *mut u8;
        while self.touched_bytes.get() < bytes.min(self.size.shared_bytes) + 2 * SMALLEST_PAGE_BYTES {
            let offset = self.touched_bytes.replace(self.touched_bytes.get() + SMALLEST_PAGE_BYTES);
            // SAFETY: the slack is wider than a page, and no block is using this memory.
            unsafe { shared.sub(SMALLEST_PAGE_BYTES).add(offset).write_volatile(0) };
        }
        shared
    }

    pub fn watcher(&self) -> Option<NonNull<Watcher<'static>>> {
        self.watcher.get()
    }

    /// Drops the one before, whose blocks have ended.
    pub fn watch(&self, watcher: Option<Box<Watcher<'static>>>) -> Option<NonNull<Watcher<'static>>> {
        if let Some(old) = self.watcher.replace(watcher.map(|watcher| Box::leak(watcher).into())) {
            // SAFETY: it came from a box, and no kernel uses it any more.
            drop(unsafe { Box::from_raw(old.as_ptr()) });
        }
        self.watcher()
    }

    pub fn frames(&self) -> *mut u8 {
        (self.scratch.end() - self.size.frame_bytes) as _
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        self.watch(None);
    }
}

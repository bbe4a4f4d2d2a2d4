//! Memory that is mapped twice. The program gets addresses in a view that can be closed to it, while kernels and copies
//! go through one that is always open.
//!
//! Each allocation starts on a page, between two wide gaps, and its addresses are not used again for a long time.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::sync::Mutex;

use rosehip_device::{
    Address, Error, FileRange, Memory, MemoryKind, Result, SharedMapping, Ticket, Unpoisoned, is_memory_file,
    sized_memory_file,
};

use super::{Kind, Origin, state, table};

/// At least this much lies on each side of an allocation and belongs to no other. It is a multiple of any page size.
pub(super) const GAP_BYTES: usize = 64 << 10;
/// The largest of these that the system grants is used.
const ARENA_BYTES: [usize; 4] = [1 << 42, 1 << 39, 1 << 36, 1 << 33];
/// Freed addresses cost page tables, so the quarantine has both limits.
pub(super) const QUARANTINED_ALLOCATIONS: usize = 4096;
const QUARANTINED_BYTES: usize = 16 << 30;

/// Its first half is device memory, and its second is pinned and managed memory.
pub(super) struct Arena {
    file: File,
    program: SharedMapping,
    open: SharedMapping,
    halves: [Mutex<Slots>; 2],
}

/// Each slot's size is a power of two.
#[derive(Default)]
struct Slots {
    used_bytes: usize,
    /// Offsets and sizes, oldest first.
    quarantine: VecDeque<(usize, usize)>,
    quarantined_bytes: usize,
    spare: Vec<(usize, usize)>,
}

impl Slots {
    fn take(&mut self, bytes: usize, capacity: usize) -> Option<usize> {
        if let Some(index) = self.spare.iter().rposition(|&(_, size)| size == bytes) {
            return Some(self.spare.swap_remove(index).0);
        }
        let offset = self.used_bytes;
        self.used_bytes = offset.checked_add(bytes).filter(|&end| end <= capacity)?;
        Some(offset)
    }

    fn give_back(&mut self, offset: usize, bytes: usize) {
        // The newest stays whatever its size, so that a stale pointer never meets its successor.
        while self.quarantine.len() >= QUARANTINED_ALLOCATIONS || self.quarantined_bytes > QUARANTINED_BYTES {
            let Some(oldest) = self.quarantine.pop_front() else { break };
            self.quarantined_bytes -= oldest.1;
            self.spare.push(oldest);
        }
        self.quarantine.push_back((offset, bytes));
        self.quarantined_bytes += bytes;
    }
}

impl Arena {
    fn new(bytes: usize) -> Result<Self> {
        let file = sized_memory_file(bytes)?;
        let (program, open) =
            (SharedMapping::new(Some((&file, 0)), bytes)?, SharedMapping::new(Some((&file, 0)), bytes)?);
        for view in [&program, &open] {
            // SAFETY: the view is ours. A core dump would otherwise fill every hole in it.
            unsafe { libc::madvise(view.address() as _, bytes, libc::MADV_DONTDUMP) };
        }
        protect(program.address(), bytes / 2, libc::PROT_NONE);
        Ok(Self { file, program, open, halves: Default::default() })
    }

    fn offset(&self, address: Address) -> Option<usize> {
        Some(address.wrapping_sub(self.program.address())).filter(|&offset| offset < self.program.bytes())
    }

    fn half_bytes(&self) -> usize {
        self.program.bytes() / 2
    }
}

/// It fails only when the process has run out of mappings, and then merely hides the host's mistakes.
fn protect(address: Address, bytes: usize, protection: libc::c_int) {
    // SAFETY: only the program's view is protected, which nothing of ours reads.
    unsafe { libc::mprotect(address as _, bytes, protection) };
}

fn existing() -> Option<&'static Arena> {
    state().arena.get()?.as_ref()
}

/// The program's view, or an empty range.
pub(super) fn range() -> Range<Address> {
    existing().map_or(0..0, |arena| arena.program.address()..arena.program.address() + arena.program.bytes())
}

/// Where the runtime itself can always reach what the program knows by this address.
pub fn open_view(address: Address) -> Address {
    existing().and_then(|arena| Some(arena.open.address() + arena.offset(address)?)).unwrap_or(address)
}

/// The offsets of the pages that anything has read or written, if the system can tell.
pub(super) fn touched_parts(address: Address, bytes: usize) -> Option<Vec<Range<usize>>> {
    // The program may have closed the descriptor, and given its number to a file of its own.
    let arena = existing().filter(|arena| is_memory_file(&arena.file))?;
    let start = arena.offset(address)?;
    let next = |from: usize, what| {
        // SAFETY: it touches no memory, and nothing uses the file's position.
        match unsafe { libc::lseek(arena.file.as_raw_fd(), (start + from) as libc::off_t, what) } {
            -1 => (io::Error::last_os_error().raw_os_error() == Some(libc::ENXIO)).then_some(bytes),
            found => Some(bytes.min(found as usize - start)),
        }
    };
    let (mut parts, mut first) = (Vec::new(), next(0, libc::SEEK_DATA)?);
    while first < bytes {
        let end = next(first, libc::SEEK_HOLE)?;
        parts.push(first..end);
        first = next(end, libc::SEEK_DATA)?;
    }
    Some(parts)
}

struct Slot {
    arena: &'static Arena,
    half: usize,
    /// Within the half.
    offset: usize,
    bytes: usize,
}

impl Slot {
    fn start(&self) -> Address {
        self.arena.program.address() + self.half * self.arena.half_bytes() + self.offset
    }
}

/// Device memory is closed to the program, and so is all that has been freed. It is on record as [`Kind::Internal`]
/// until [`super::allocated`] says more.
pub fn allocate(kind: MemoryKind, bytes: usize) -> Result<Box<dyn Memory>> {
    let arena = state().arena.get_or_init(|| ARENA_BYTES.into_iter().find_map(|bytes| Arena::new(bytes).ok()));
    let arena = arena.as_ref().ok_or_else(|| Error::System("the checker cannot reserve its address space".into()))?;
    let size = bytes.checked_add(2 * GAP_BYTES).and_then(usize::checked_next_power_of_two).ok_or(Error::OutOfMemory)?;
    let half = usize::from(kind != MemoryKind::Device);
    let offset = arena.halves[half].lock().unpoisoned().take(size, arena.half_bytes()).ok_or(Error::OutOfMemory)?;
    let slot = Slot { arena, half, offset, bytes: size };
    if kind != MemoryKind::Device {
        protect(slot.start(), size, libc::PROT_READ | libc::PROT_WRITE);
    }
    table::allocated(slot.address(), bytes, Kind::Internal, Origin::Unknown);
    Ok(Box::new(slot))
}

impl Memory for Slot {
    fn address(&self) -> Address {
        self.start() + GAP_BYTES
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        table::freed(self.address(), Origin::Unknown);
        protect(self.start(), self.bytes, libc::PROT_NONE);
        let open = self.arena.open.address() + (self.start() - self.arena.program.address());
        // SAFETY: the slot is ours, and nothing needs its contents.
        unsafe { libc::madvise(open as _, self.bytes, libc::MADV_REMOVE) };
        self.arena.halves[self.half].lock().unpoisoned().give_back(self.offset, self.bytes);
    }
}

/// Lets another process map an allocation. What that one writes is not seen here, so all of it counts as set.
pub fn export(address: Address, bytes: usize, serial: u64) -> Result<Ticket> {
    let found = existing().and_then(|arena| Some((arena, arena.offset(address)?)));
    let (arena, offset) = found.ok_or_else(|| Error::Unsupported("only device memory can be shared".into()))?;
    table::written(address, bytes);
    FileRange::ticket(&arena.file, offset, bytes, serial)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_views_show_the_same_bytes() {
        let memory = allocate(MemoryKind::Pinned, 100).unwrap();
        let (own, open) = (memory.address() + 99, open_view(memory.address() + 99));
        assert_ne!(own, open);
        // SAFETY: both lie within the allocation.
        unsafe {
            (open as *mut u8).write_volatile(7);
            assert_eq!((own as *const u8).read_volatile(), 7);
        }
    }

    #[test]
    fn a_slot_comes_back_only_after_the_quarantine() {
        let mut slots = Slots::default();
        let mut cycle = || slots.take(1, usize::MAX).inspect(|&offset| slots.give_back(offset, 1));
        assert!((0..=QUARANTINED_ALLOCATIONS).all(|index| cycle() == Some(index)));
        assert_eq!(cycle(), Some(0));
    }
}

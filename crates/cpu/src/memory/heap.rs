//! Hands out huge-page memory, mostly without a system call.
//!
//! Programs overrun their buffers a little and a GPU forgives them. So this is not the C library's heap, its records lie
//! elsewhere, and each mapping has a margin at both ends.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs::File;
use std::ops::Range;
use std::sync::{Arc, Mutex};

use rosehip_device::{Address, Error, Result, Unpoisoned};

use super::mapping::{HUGE_PAGE_BYTES, Mapping};
use super::moving::move_to_file;

const ARENA_BYTES: usize = 32 << 20;
const MARGIN_BYTES: usize = 64 << 10;
/// Anything larger gets a mapping of its own.
const LARGEST_IN_ARENA: usize = 4 << 20;
/// Arrays whose sizes are powers of two would all fall in the same cache sets. Each is shifted by a page and some lines.
const STAGGER_BYTES: usize = 4096 + 256;
const STAGGER_STEPS: usize = 16;
const SMALLEST_STAGGERED: usize = 32 << 10;
const MAX_SPARE_MAPPINGS: usize = 32;

pub struct Heap {
    alignment: usize,
    /// How much freed memory is kept for reuse, which saves the system from zeroing it again.
    spare_limit_bytes: usize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Those in use, by their start.
    regions: BTreeMap<Address, Region>,
    arenas: usize,
    gaps: Gaps,
    /// Oldest first.
    spare: VecDeque<Mapping>,
    large_allocations: usize,
}

/// An arena, or one large allocation.
struct Region {
    mapping: Mapping,
    /// What backs it, once it has been shared.
    file: Option<File>,
}

/// Goes back to its heap when dropped.
pub struct Piece {
    heap: Arc<Heap>,
    range: Range<Address>,
    is_large: bool,
}

impl Heap {
    pub fn new(alignment: usize, spare_limit_bytes: usize) -> Arc<Self> {
        Arc::new(Self { alignment, spare_limit_bytes, state: Mutex::default() })
    }

    pub fn alignment(&self) -> usize {
        self.alignment
    }

    /// `bytes` is a multiple of the alignment, and no more than the machine has.
    pub fn allocate(self: &Arc<Self>, bytes: usize) -> Result<Piece> {
        let stagger = STAGGER_BYTES - STAGGER_BYTES % self.alignment;
        let mut state = self.state.lock().unpoisoned();
        if bytes > LARGEST_IN_ARENA {
            state.large_allocations += 1;
            let offset = MARGIN_BYTES + state.large_allocations % STAGGER_STEPS * stagger;
            let start = state.add_region(offset + bytes + MARGIN_BYTES)? + offset;
            return Ok(Piece { heap: self.clone(), range: start..start + bytes, is_large: true });
        }
        let bytes = if bytes >= SMALLEST_STAGGERED { bytes + stagger } else { bytes };
        loop {
            if let Some(range) = state.gaps.take(bytes) {
                return Ok(Piece { heap: self.clone(), range, is_large: false });
            }
            let start = state.add_region(ARENA_BYTES)?;
            let gap = interior(&state.regions[&start].mapping);
            state.gaps.insert(gap);
            state.arenas += 1;
        }
    }

    /// Puts the memory around an allocation in a file, and gives `describe` that and the allocation's offset in it.
    pub fn share<T>(&self, address: Address, describe: impl FnOnce(&File, usize) -> Result<T>) -> Result<T> {
        let mut state = self.state.lock().unpoisoned();
        let found =
            state.regions.range_mut(..=address).next_back().filter(|(_, region)| address < region.mapping.end());
        let (start, region) = found.ok_or_else(|| Error::Unsupported("only device memory can be shared".into()))?;
        let file = region.file.take().map_or_else(|| move_to_file(&region.mapping), Ok)?;
        describe(region.file.insert(file), address - start)
    }
}

fn interior(arena: &Mapping) -> Range<Address> {
    arena.start() + MARGIN_BYTES..arena.end() - MARGIN_BYTES
}

impl State {
    /// Returns its start.
    fn add_region(&mut self, bytes: usize) -> Result<Address> {
        let mapping = self.obtain(bytes)?;
        let start = mapping.start();
        self.regions.insert(start, Region { mapping, file: None });
        Ok(start)
    }

    fn obtain(&mut self, bytes: usize) -> Result<Mapping> {
        let fitting = bytes..=bytes + bytes / 8 + HUGE_PAGE_BYTES;
        let index = self.spare.iter().rposition(|mapping| fitting.contains(&mapping.bytes()));
        if let Some(mapping) = index.and_then(|index| self.spare.remove(index)) {
            return Ok(mapping);
        }
        Mapping::huge(bytes).or_else(|_| {
            self.spare.clear();
            Mapping::huge(bytes)
        })
    }

    /// Returns the piece's region, if that is now empty and not the last arena.
    fn release(&mut self, piece: &Piece) -> Option<Region> {
        let (&start, region) = self.regions.range(..=piece.address()).next_back()?;
        if !piece.is_large {
            let gap = self.gaps.merge(piece.range.clone());
            if self.arenas == 1 || gap != interior(&region.mapping) {
                self.gaps.insert(gap);
                return None;
            }
            self.arenas -= 1;
        }
        self.regions.remove(&start)
    }

    fn keep(&mut self, mapping: Mapping, limit_bytes: usize) {
        if mapping.bytes() <= limit_bytes {
            self.spare.push_back(mapping);
        }
        while self.spare.len() > MAX_SPARE_MAPPINGS
            || self.spare.iter().map(Mapping::bytes).sum::<usize>() > limit_bytes
        {
            self.spare.pop_front();
        }
    }
}

impl Piece {
    pub fn address(&self) -> Address {
        self.range.start
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        let mut state = self.heap.state.lock().unpoisoned();
        if let Some(Region { mapping, file: None }) = state.release(self) {
            state.keep(mapping, self.heap.spare_limit_bytes);
        }
    }
}

/// The free ranges of all arenas.
#[derive(Default)]
struct Gaps {
    end_by_start: BTreeMap<Address, Address>,
    by_length: BTreeSet<(usize, Address)>,
}

impl Gaps {
    fn insert(&mut self, gap: Range<Address>) {
        if !gap.is_empty() {
            self.end_by_start.insert(gap.start, gap.end);
            self.by_length.insert((gap.len(), gap.start));
        }
    }

    /// Returns the end of the gap that started there.
    fn remove(&mut self, start: Address) -> Option<Address> {
        let end = self.end_by_start.remove(&start)?;
        self.by_length.remove(&(end - start, start));
        Some(end)
    }

    /// From the smallest gap that is large enough.
    fn take(&mut self, bytes: usize) -> Option<Range<Address>> {
        let &(_, start) = self.by_length.range((bytes, 0)..).next()?;
        let end = self.remove(start)?;
        self.insert(start + bytes..end);
        Some(start..start + bytes)
    }

    /// Removes the gaps that touch this range, and returns the whole.
    fn merge(&mut self, mut range: Range<Address>) -> Range<Address> {
        if let Some((&start, &end)) = self.end_by_start.range(..range.start).next_back()
            && end == range.start
        {
            self.remove(start);
            range.start = start;
        }
        range.start..self.remove(range.end).unwrap_or(range.end)
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::FileExt;
    use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};

    use super::*;

    #[test]
    fn pieces_never_overlap_and_all_come_back() {
        let heap = Heap::new(256, 0);
        let (mut live, mut random) = (Vec::<Piece>::new(), 1_usize);
        for _ in 0..3000 {
            random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            if (random >> 60) < 7 && !live.is_empty() {
                live.swap_remove((random >> 20) % live.len());
                continue;
            }
            let bytes = (1 + (random >> 30) % 3) * (256 << ((random >> 40) % 15));
            let new = heap.allocate(bytes).unwrap();
            assert!(new.address() % 256 == 0 && new.range.len() >= bytes);
            assert!(live.iter().all(|old| old.range.end <= new.range.start || new.range.end <= old.range.start));
            live.push(new);
        }
        assert!(heap.state.lock().unwrap().arenas > 1);
        live.clear();
        let state = heap.state.lock().unwrap();
        assert_eq!((state.regions.len(), state.gaps.by_length.len(), state.spare.len()), (1, 1, 0));
    }

    #[test]
    fn sharing_loses_no_write_that_is_made_meanwhile() {
        let heap = Heap::new(256, 0);
        for bytes in [256, 8 << 20] {
            let piece = heap.allocate(bytes).unwrap();
            // SAFETY: the piece is aligned, and outlives this.
            let (counter, stop) = (unsafe { AtomicU64::from_ptr(piece.address() as _) }, AtomicBool::new(false));
            std::thread::scope(|scope| {
                let writer = scope.spawn(|| {
                    (0..).take_while(|_| !stop.load(SeqCst)).inspect(|_| _ = counter.fetch_add(1, SeqCst)).count()
                        as u64
                });
                while counter.load(SeqCst) == 0 {}
                let (file, at) = heap.share(piece.address(), |file, at| Ok((file.try_clone().unwrap(), at))).unwrap();
                stop.store(true, SeqCst);
                let (writes, mut seen) = (writer.join().unwrap(), [0; 8]);
                file.read_exact_at(&mut seen, at as u64).unwrap();
                assert_eq!([counter.load(SeqCst), u64::from_ne_bytes(seen)], [writes; 2]);
            });
        }
    }

    #[test]
    fn equal_arrays_start_in_different_cache_sets() {
        for bytes in [1 << 20, 64 << 20] {
            let heap = Heap::new(256, 0);
            let pieces: Vec<_> = (0..8).map(|_| heap.allocate(bytes).unwrap()).collect();
            assert_eq!(pieces.iter().map(|piece| piece.address() % 4096).collect::<BTreeSet<_>>().len(), 8);
        }
    }
}

//! Moves memory that is in use into a file, where other processes can map it.
//!
//! Allocations are not in files from the start, since those rarely get huge pages and a forked child would share them.
//! During the move the memory is read-only, and a thread that writes to it waits in the signal handler.

use std::cell::Cell;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::SeqCst};
use std::time::Duration;
use std::{process, slice, thread};

use rosehip_device::{Access, Result, SharedMapping, cannot_share, sized_memory_file};

use super::mapping::{Mapping, protect};
use crate::block::catch_faults;

const STEP_BYTES: usize = 64 << 10;
const PAUSE: Duration = Duration::from_micros(100);

/// The process in which a move is under way, so that a forked child waits for none.
static MOVER: AtomicU32 = AtomicU32::new(0);
static MOVES: AtomicU64 = AtomicU64::new(0);

pub fn move_to_file(mapping: &Mapping) -> Result<File> {
    let file = sized_memory_file(mapping.bytes())?;
    let shared = SharedMapping::new(Some((&file, 0)), mapping.bytes())?;
    let range = mapping.start()..mapping.end();
    catch_faults();
    while MOVER.swap(process::id(), SeqCst) == process::id() {
        thread::sleep(PAUSE);
    }
    // SAFETY: nothing changes the range while it is read-only, and it is replaced by the same contents.
    let outcome = unsafe {
        let outcome = protect(range.clone(), Access::Read)
            .and_then(|()| write_sparsely(&file, slice::from_raw_parts(range.start as *const u8, range.len())))
            .and_then(|()| shared.alias(0, range.len(), range.start));
        outcome.and(protect(range, Access::ReadWrite))
    };
    MOVES.fetch_add(1, SeqCst);
    MOVER.store(0, SeqCst);
    outcome.map(|()| file)
}

/// What was never touched takes no memory afterwards either.
fn write_sparsely(file: &File, contents: &[u8]) -> Result<()> {
    let zeros = vec![0; STEP_BYTES];
    let mut steps = (0..).step_by(STEP_BYTES).zip(contents.chunks(STEP_BYTES)).filter(|(_, step)| **step != zeros);
    steps.try_for_each(|(offset, step)| file.write_all_at(step, offset)).map_err(cannot_share)
}

/// For the signal handler: whether a move may have caused this thread's fault, and is now over.
pub fn should_retry() -> bool {
    thread_local! {
        static MOVES_SEEN: Cell<u64> = const { Cell::new(0) };
    }
    while MOVER.load(SeqCst) == process::id() {
        thread::sleep(PAUSE);
    }
    let moves = MOVES.load(SeqCst);
    moves != 0 && MOVES_SEEN.replace(moves) != moves
}

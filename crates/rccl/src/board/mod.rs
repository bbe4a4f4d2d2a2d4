//! The memory that the ranks of a communicator share.
//!
//! It is a file that has no name, so it goes when the last rank does, however that ends, and only the same user's
//! processes can open it. It starts as zeros, and takes memory only where it is touched. In order, it holds:
//!
//! | Part | How many | What for |
//! | --- | --- | --- |
//! | [`Header`] | One | Joining |
//! | [`Seat`] | One for each rank | Its state, and its place in the collectives |
//! | [`Lane`] | One from each rank to each | Sends and splits |
//! | [`Area`] | Four for each rank | The data of collectives |
//! | Slot | [`SLOTS`] for each lane | The data of sends |

mod bell;
mod lane;
mod plain;
mod process;
mod ranks;
mod seat;

use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::AtomicU32;

use rosehip_device::{SharedMapping, check_file_size, sized_memory_file};

pub use self::lane::{Envelope, Invitation, Lane, SLOTS};
use self::plain::Verdict;
pub use self::plain::Words;
pub use self::process::Process;
pub use self::ranks::{MAX_RANKS, Ranks};
pub use self::seat::{Identity, Notice, Seat, Signature, State};
use crate::prelude::*;

pub const HEADER_BYTES: usize = 4096;
/// Small enough to stay in the cache from one rank's write to another's read.
pub const AREA_BYTES: usize = 1 << 20;
const MAX_SLOT_BYTES: usize = 256 << 10;
/// The slots through which one rank sends take no more than this.
const MAX_OUTBOX_BYTES: usize = 8 << 20;

#[repr(C)]
pub struct Header {
    /// The first to come sets it.
    ranks: AtomicU32,
    /// Every rank has joined.
    pub is_complete: AtomicU32,
    /// Why they never will.
    pub refusal: Verdict,
}

#[derive(Clone, Copy)]
pub enum Area {
    /// What a rank shows to the others in a step of this number. Two take turns.
    Stage(u64),
    Result,
    Bias,
}

const AREAS: usize = 4;

/// A board before its size is known.
pub struct Doorway(SharedMapping);

impl Doorway {
    pub fn new_file() -> Result<File, Failure> {
        sized_memory_file(HEADER_BYTES).map_err(Failure::of_system)
    }

    pub fn of(file: &File) -> Result<Self, Failure> {
        map(file, HEADER_BYTES).map(Self)
    }

    pub fn header(&self) -> &Header {
        // SAFETY: the mapping is aligned and large enough, and any bytes are valid atomics.
        unsafe { &*(self.0.address() as *const Header) }
    }

    /// Returns true if nobody has a reason to open the file any more.
    pub fn is_closed(&self) -> bool {
        self.header().is_complete.load(SeqCst) != 0 || self.header().refusal.get().is_some()
    }

    pub fn enter(&self, file: &File, size: usize) -> Result<Board, Failure> {
        let agreed = self.header().ranks.compare_exchange(0, size as u32, SeqCst, SeqCst).err().unwrap_or(size as u32);
        if agreed as usize != size {
            let message = format_args!("one rank says that the communicator has {agreed} ranks, and another {size}");
            return Err(Failure::new(ncclInvalidUsage, message));
        }
        let layout = Layout::new(size);
        // Every rank sets the same length, so the file never shrinks.
        let grown = check_file_size(layout.end).and_then(|()| file.set_len(layout.end as u64));
        let id = grown.and_then(|()| file.metadata()).map_err(Failure::of_system)?.ino();
        Ok(Board { mapping: map(file, layout.end)?, layout, size, id })
    }
}

fn map(file: &File, bytes: usize) -> Result<SharedMapping, Failure> {
    let mapped = SharedMapping::new(Some((file, 0)), bytes);
    mapped.map_err(|_| Failure::of_system(format_args!("cannot map {bytes} bytes of shared memory")))
}

/// Where each part starts.
struct Layout {
    lanes: usize,
    areas: usize,
    slots: usize,
    end: usize,
    slot_bytes: usize,
}

impl Layout {
    fn new(size: usize) -> Self {
        let slot_bytes = MAX_SLOT_BYTES.min(MAX_OUTBOX_BYTES / SLOTS / size.next_power_of_two());
        let lanes = HEADER_BYTES + size * size_of::<Seat>();
        let areas = (lanes + size * size * size_of::<Lane>()).next_multiple_of(HEADER_BYTES);
        let slots = areas + size * AREAS * AREA_BYTES;
        Self { lanes, areas, slots, end: slots + size * size * SLOTS * slot_bytes, slot_bytes }
    }
}

pub struct Board {
    mapping: SharedMapping,
    layout: Layout,
    pub size: usize,
    /// It is the same for all ranks, and differs between communicators.
    pub id: u64,
}

impl Board {
    pub fn everyone(&self) -> Ranks {
        (0..self.size).collect()
    }

    pub fn seats(&self) -> &[Seat] {
        // SAFETY: the layout has room for them here, and any bytes are valid atomics.
        unsafe { std::slice::from_raw_parts((self.mapping.address() + HEADER_BYTES) as *const Seat, self.size) }
    }

    pub fn lane(&self, from: usize, to: usize) -> &Lane {
        let first = (self.mapping.address() + self.layout.lanes) as *const Lane;
        // SAFETY: as above.
        let lanes = unsafe { std::slice::from_raw_parts(first, self.size * self.size) };
        &lanes[from * self.size + to]
    }

    pub fn area(&self, rank: usize, area: Area) -> Address {
        let index = match area {
            Area::Stage(step) => step as usize % 2,
            Area::Result => 2,
            Area::Bias => 3,
        };
        self.mapping.address() + self.layout.areas + (rank * AREAS + index) * AREA_BYTES
    }

    pub fn slot_bytes(&self) -> usize {
        self.layout.slot_bytes
    }

    /// Where a lane holds the piece of this number.
    pub fn slot(&self, from: usize, to: usize, piece: u64) -> Address {
        let index = (from * self.size + to) * SLOTS + piece as usize % SLOTS;
        self.mapping.address() + self.layout.slots + index * self.layout.slot_bytes
    }

    pub fn ring_all(&self) {
        for seat in self.seats() {
            seat.bell.ring();
        }
    }
}

//! The contract between a checked kernel and the checker.
//!
//! Such a kernel touches no global or shared memory unwatched. For each access, a wave fills in the [`Exchange`] and
//! calls the site's [`Hook`], which checks the access and does it for the lanes that are in order.
//!
//! Each number that a kernel has loaded goes with a byte, its *taint*: zero, or else the checker's number for the read
//! of unset memory that it came from.

use serde::{Deserialize, Serialize};

use crate::image::Extent;

pub const MAX_LANES: usize = 64;
/// One access covers up to this many numbers of equal size that lie side by side, such as those of a `float4`.
pub const MAX_MEMBERS: usize = 4;
pub const MAX_ACCESS_BYTES: usize = 16;
/// How many low bits of a [`Hook`]'s `first` count threads.
pub const THREAD_BITS: u32 = 10;

/// `site` indexes [`Plan::sites`], and `lanes` has a bit for each active lane. `first` is the block's number, x first,
/// followed by the number of the thread in lane 0. `base` is the pointer from which the addresses were derived.
///
/// - A load fills in `values` and `loaded_taints`. Lanes that share an address by their [`Form`] get one value, in the
///   first lane of their row.
/// - A store takes `values`, `stored_taints` and `storing_lanes`.
/// - An access that is only admitted takes `stored_taints`, fills in `loaded_taints`, and puts in `details` what each
///   lane must add to its address.
/// - A copy takes `details` bytes from `sources`, and a fill takes its low byte. A copy's read is the next site. Both
///   always take `bases`, and an address for each lane.
/// - Any other site takes `details`.
pub type Hook =
    unsafe extern "C" fn(exchange: *mut Exchange, site: u32, lanes: u64, first: u64, base: usize, form: Form);

/// Each array but `addresses` and `values` is by lane.
#[repr(C, align(64))]
pub struct Exchange {
    /// The members of lane 0, then those of lane 1, and so on.
    pub values: [u8; MAX_LANES * MAX_ACCESS_BYTES],
    /// That of each row's first lane.
    pub addresses: [usize; MAX_LANES],
    pub bases: [usize; MAX_LANES],
    pub sources: [usize; MAX_LANES],
    pub source_bases: [usize; MAX_LANES],
    pub details: [u64; MAX_LANES],
    pub loaded_taints: [[u8; MAX_LANES]; MAX_MEMBERS],
    pub stored_taints: [[u8; MAX_LANES]; MAX_MEMBERS],
    /// The active lanes of a store, which a hook may pass on only some of.
    pub storing_lanes: u64,
    /// By site. Any call may change them.
    pub hooks: *const Hook,
}

/// Where a wave's addresses lie. It is passed as one little-endian word.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Form {
    /// From one lane's address to the next along a row.
    pub stride: i32,
    /// A power of two.
    pub row_length: u8,
    /// `bases` holds a base for each lane.
    pub has_bases: bool,
    /// Zero if no stored value is tainted. Otherwise [`HAS_TAINTS`], and a bit for each member that was computed and
    /// not merely copied.
    pub computed: u8,
    /// All lanes have one address, and store one value.
    pub is_uniform: bool,
}

pub const HAS_TAINTS: u8 = 1 << 7;

impl PartialEq for Form {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: it has no padding.
        let word = |form: &Self| unsafe { std::mem::transmute::<Self, u64>(*form) };
        word(self) == word(other)
    }
}

/// What the compiler tells the checker about a kernel.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Plan {
    pub wave_size: u32,
    pub sites: Vec<Site>,
    /// Each with the calls that it was inlined into, innermost first.
    pub places: Vec<Vec<Source>>,
    /// With their mangled names.
    pub shared: Vec<(String, Extent)>,
    pub dynamic_shared_offset: u64,
    /// The offsets of pointers in the arguments, if the kernel writes to no allocations but theirs.
    pub written_arguments: Option<Vec<u64>>,
    pub writes_variables: bool,
    /// It has no shared memory and nothing that orders threads, so blocks may run in any mixture.
    pub is_plain: bool,
    /// The pairs of [`Course::pointer`]s that may come from one base pointer. Each pair is in order, and so is the list.
    pub related_pointers: Vec<[u32; 2]>,
}

/// A line or column of zero is unknown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Source {
    pub file: String,
    pub line: u32,
    pub column: u32,
    pub function: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Site {
    /// In [`Plan::places`].
    pub place: u32,
    pub action: Action,
    /// That of an access.
    pub course: Course,
}

/// What decides whether a wave's lockstep orders an access with another lane's.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Course {
    /// Accesses with the same number come from the same base pointers.
    pub pointer: u32,
    /// Its place in two topological orders of the kernel's control flow, or zeros if that is not known. Where the orders
    /// disagree about two accesses, those lie on different sides of a branch.
    pub ranks: [u32; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Action {
    Access(Access),
    /// Comes just before the barrier.
    Barrier,
    /// The threads end. Only a kernel with barriers says so.
    Return,
    /// The lanes of the wave meet.
    WaveSync,
    Fence(Scope),
    /// Comes just before a `malloc` or a `free`.
    Heap,
    /// A tainted value decides something. The detail is its taint.
    TaintUsed,
    /// An access falls outside an array whose size the compiler knows. The detail is its offset.
    Overrun {
        array: Array,
        object_bytes: u64,
        /// Those of the access, if that is fixed.
        bytes: Option<u64>,
        writes: bool,
    },
    WaveSize(WaveMistake),
    /// The mask of a `_sync` function, which is the detail, is not the lanes that pass it.
    WrongLaneMask,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Array {
    Private,
    /// A constant, by its mangled name.
    Table(String),
    /// In a struct, with other members after it.
    Member,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scope {
    Block,
    Device,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaveMistake {
    /// The detail is the ballot, whose upper half is not empty.
    BallotCut,
    /// A 32-bit constant is shifted left by the detail, which is 32 or more.
    NarrowLaneBit,
    /// A shuffle's distance, which is the detail, is the wave size or more.
    ShuffleBeyondWave,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Access {
    pub class: Class,
    /// Zero for a copy or a fill.
    pub members: u8,
    pub member_bytes: u8,
    /// It is volatile or atomic, and the kernel does it itself.
    pub is_admitted: bool,
    pub is_volatile: bool,
    /// An atomic update whose result depends on what was there.
    pub combines: bool,
    /// It is part of a copy of a struct, which may have padding or members that are never set.
    pub is_piece: bool,
    /// It stores a number, or all of a small struct.
    pub is_whole: bool,
    /// The base is the very start of a variable, and so not the end of its neighbour.
    pub names_variable: bool,
    pub acquires: Acquire,
    /// A write with release order is its own fence.
    pub fence: Option<Scope>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    #[default]
    Read,
    /// A read that expects others to write: an atomic one, a volatile one that is tested, or the first guess of a
    /// compare-and-swap.
    Poll,
    Write,
    /// An atomic or volatile write.
    Update,
}

/// What the thread does with the result of an atomic or volatile access.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Acquire {
    #[default]
    Nothing,
    Uses,
    Tests,
}

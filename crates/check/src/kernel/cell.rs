//! One word that describes an access. From the top it holds the block, the time on that block's clock, the site, a flag,
//! and the thread. Zero is no access.

use rosehip_abi::check::THREAD_BITS;

pub const THREAD: u64 = (1 << THREAD_BITS) - 1;
/// Several threads wrote this same value.
pub const AGREED: u64 = 1 << THREAD_BITS;
const SITE_SHIFT: u32 = THREAD_BITS + 1;
const LEAST_TIME_BITS: u32 = 10;

/// How one launch divides a cell's bits.
#[derive(Clone, Copy)]
pub struct Format {
    time_shift: u32,
    block_shift: u32,
}

impl Format {
    pub fn new(sites: usize, blocks: u64) -> Self {
        let time_shift = SITE_SHIFT + sites.next_power_of_two().ilog2();
        let block_bits = blocks.next_power_of_two().ilog2().clamp(1, 64 - time_shift - LEAST_TIME_BITS);
        Self { time_shift, block_shift: 64 - block_bits }
    }

    pub fn last_time(self) -> u64 {
        (1 << (self.block_shift - self.time_shift)) - 1
    }

    /// `who` is a block's number followed by a thread's.
    #[inline(always)]
    pub fn cell(self, who: u64, time: u64, site: u32) -> u64 {
        (who >> THREAD_BITS << self.block_shift)
            | time << self.time_shift
            | u64::from(site) << SITE_SHIFT
            | who & THREAD
    }

    pub fn who(self, cell: u64) -> u64 {
        cell >> self.block_shift << THREAD_BITS | cell & THREAD
    }

    pub fn time(self, cell: u64) -> u64 {
        cell >> self.time_shift & self.last_time()
    }

    pub fn site(self, cell: u64) -> u32 {
        ((cell & ((1 << self.time_shift) - 1)) >> SITE_SHIFT) as u32
    }

    /// For a wave whose block's accesses before one time are ordered before it, as are its own before another.
    #[inline(always)]
    pub fn view(self, wave_size: u32, block_time: u64, wave_time: u64) -> View {
        let block = u64::MAX << self.block_shift;
        let wave = block | THREAD & !u64::from(wave_size - 1);
        View { block, wave, block_limit: block_time << self.time_shift, wave_limit: wave_time << self.time_shift }
    }
}

/// What barriers and the program's order alone have ordered, in a form that is quick to test.
#[derive(Clone, Copy)]
pub struct View {
    block: u64,
    wave: u64,
    block_limit: u64,
    wave_limit: u64,
}

impl View {
    /// It has no branches, so that a loop over lanes is vectorised.
    #[inline(always)]
    pub fn is_before(self, old: u64, new: u64) -> bool {
        let (differences, time) = (old ^ new, (old & !self.block) as i64);
        let limit = if differences & self.wave == 0 { self.wave_limit } else { self.block_limit } as i64;
        (old == 0) | (differences & self.block == 0) & ((time < limit) | (differences & THREAD == 0))
    }

    /// Not zero unless a barrier or the program's order puts the old access first. It knows nothing of a wave's order.
    #[inline(always)]
    pub fn doubt(self, old: u64, new: u64) -> u64 {
        let mask = |holds: bool| u64::from(holds).wrapping_neg();
        let is_recent = (old & !self.block) as i64 >= self.block_limit as i64;
        (old ^ new) & (self.block | THREAD & mask(is_recent)) & mask(old != 0)
    }

    /// Whether these two are as far apart as one of them and the new access could be, and neither is behind a barrier.
    #[inline(always)]
    pub fn span_all(self, [first, second]: [u64; 2], new: u64) -> bool {
        let is_current =
            |cell: u64| cell.wrapping_sub((new & self.block) | self.block_limit) <= !self.block - self.block_limit;
        match (first ^ second) & self.wave {
            0 => false,
            apart if apart & self.block != 0 => first != 0 && second != 0,
            _ => is_current(first) && is_current(second),
        }
    }

    /// Greater for another block than for another wave, and for that than for another lane.
    #[inline(always)]
    pub fn distance(self, a: u64, b: u64) -> u8 {
        u8::from((a ^ b) & self.block != 0) + u8::from((a ^ b) & self.wave != 0)
    }

    pub fn of_any_wave(self) -> Self {
        Self { wave_limit: self.block_limit, ..self }
    }

    pub fn is_same_block(self, a: u64, b: u64) -> bool {
        self.distance(a, b) < 2
    }

    pub fn is_same_wave(self, a: u64, b: u64) -> bool {
        self.distance(a, b) == 0
    }
}

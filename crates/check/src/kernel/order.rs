//! What orders the threads of a launch: barriers, the meetings of a wave's lanes, and hand-overs through memory.
//!
//! In a hand-over one wave *releases*, by an atomic or volatile write, and another then *acquires*, by such a read. All
//! that the first had done, and its block before the last barrier, is then before what the second does, and its block
//! after the next barrier. Releases are numbered, and a wave that acquires one counts as having seen all those with lower
//! numbers too, if they went to words that it has heard from, even at second hand. That keeps its knowledge small, and can
//! hide a race but never invent one.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use rosehip_abi::check::{Acquire, Scope, THREAD_BITS};
use rosehip_device::{Address, Unpoisoned};
use rustc_hash::FxHashMap;

use super::cell::{Format, View};
use super::hooks::each_lane;

pub const MAX_WAVES: usize = (1 << THREAD_BITS) / 32;
const SHARDS: usize = 16;
/// Beyond this a block's older releases are joined into one, which orders more.
const MAX_RELEASES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    None,
    /// There is a hand-over, but only by a volatile write with no fence before it.
    Volatile,
    /// There is one by an atomic write with no fence before it.
    Unfenced,
    Fenced,
}

#[derive(Clone, Copy)]
struct Release {
    /// Counts the releases of the whole launch.
    number: u64,
    /// Nothing stands for all.
    wave: Option<u8>,
    signal: Signal,
    times: Times,
}

/// The write by which a wave releases.
#[derive(Clone, Copy, Default)]
pub struct Signal {
    pub words: Words,
    pub is_global: bool,
    pub is_volatile: bool,
}

/// On one block's clock.
#[derive(Clone, Copy)]
struct Times {
    now: u64,
    barrier: u64,
    /// The last of either scope, and the last for the whole device.
    fences: [u64; 2],
}

/// A set of words of memory, hashed to a bit each.
#[derive(Clone, Copy, Default)]
pub struct Words(u64);

impl Words {
    pub fn insert(&mut self, address: Address, bytes: usize) {
        // Allocations lie at multiples of a large power of two.
        let first = (address >> 2).wrapping_add((address >> 18).wrapping_mul(11));
        self.0 |= (u64::MAX >> (64 - bytes.div_ceil(4).min(64))).rotate_left(first as u32 % 64);
    }
}

#[derive(Default)]
pub struct HandOvers {
    count: AtomicU64,
    /// For each of the [`Words`].
    channels: [[Channel; 8]; 8],
    /// By block, oldest first.
    releases: [Mutex<FxHashMap<u64, Vec<Release>>>; SHARDS],
}

#[derive(Default)]
struct Channel {
    /// The number of the last release.
    latest: AtomicU64,
    /// The [`Words`] that those who released had heard from.
    heard: AtomicU64,
}

impl HandOvers {
    fn channels(&self, words: Words) -> impl Iterator<Item = &Channel> {
        each_lane(words.0).map(|index| &self.channels.as_flattened()[index])
    }
}

/// What a wave has acquired.
#[derive(Clone, Copy, Default)]
struct Acquired {
    /// The number of the last release: in any memory and in global memory, and in each of those at all and by testing the
    /// value.
    numbers: [[u64; 2]; 2],
    heard: Words,
}

impl Acquired {
    fn join(&mut self, other: Self) {
        let pairs = self.numbers.as_flattened_mut().iter_mut().zip(other.numbers.as_flattened());
        pairs.for_each(|(own, &other)| *own = other.max(*own));
        self.heard.0 |= other.heard.0;
    }
}

/// That of the block which is running.
pub struct Clock {
    format: Format,
    wave_size: u32,
    times: Times,
    /// When each wave's lanes last met.
    meetings: [u64; MAX_WAVES],
    acquired: Vec<Acquired>,
    /// A wave that is about to read, with how, where, and whether in global memory. What it learns is known afterwards.
    acquiring: Option<(usize, Acquire, Words, bool)>,
}

impl Clock {
    const START: Times = Times { now: 1, barrier: 1, fences: [0; 2] };

    /// `acquiring_waves` is zero if the kernel never acquires.
    pub fn new(format: Format, wave_size: u32, acquiring_waves: usize) -> Self {
        let acquired = vec![Acquired::default(); acquiring_waves];
        Self { format, wave_size, times: Self::START, meetings: [0; MAX_WAVES], acquired, acquiring: None }
    }

    pub fn restart(&mut self) {
        (self.times, self.meetings, self.acquiring) = (Self::START, [0; MAX_WAVES], None);
        self.acquired.fill(Acquired::default());
    }

    #[inline(always)]
    pub fn wave(&self, who: u64) -> usize {
        (who as usize % (1 << THREAD_BITS)) >> self.wave_size.trailing_zeros()
    }

    #[inline(always)]
    pub fn cell(&self, who: u64, site: u32) -> u64 {
        self.format.cell(who, self.times.now, site)
    }

    #[inline(always)]
    pub fn view(&self, who: u64) -> View {
        let barrier = self.times.barrier;
        self.format.view(self.wave_size, barrier, barrier.max(self.meetings[self.wave(who) % MAX_WAVES]))
    }

    /// A clock that has run out stands still, and the rest of the block counts as ordered.
    #[inline(always)]
    fn tick(&mut self) -> u64 {
        self.times.now = self.format.last_time().min(self.times.now + 1);
        self.times.now
    }

    pub fn has_run_out(&self) -> bool {
        self.times.now == self.format.last_time()
    }

    #[inline(always)]
    pub fn pass_barrier(&mut self) {
        self.times.barrier = self.tick();
        let Some(mut all) = self.acquired.first().copied() else { return };
        self.acquired.iter().for_each(|&own| all.join(own));
        self.acquired.fill(all);
    }

    #[inline(always)]
    pub fn meet(&mut self, who: u64) {
        self.meetings[self.wave(who)] = self.tick();
    }

    pub fn fence(&mut self, who: u64, scope: Scope) {
        self.meet(who);
        let time = self.times.now + u64::from(self.has_run_out());
        self.times.fences[..=usize::from(scope == Scope::Device)].fill(time);
    }

    /// It covers the releasing write itself.
    pub fn release(&mut self, hand_overs: &HandOvers, who: u64, signal: Signal) {
        let block = self.format.who(self.cell(who, 0)) >> THREAD_BITS;
        let mut shard = hand_overs.releases[block as usize % SHARDS].lock().unpoisoned();
        let releases = shard.entry(block).or_default();
        if releases.len() == MAX_RELEASES {
            let (older, number) = (&releases[..MAX_RELEASES / 2], releases[0].number);
            let signal = older.iter().fold(Signal::default(), |all, Release { signal, .. }| Signal {
                words: Words(all.words.0 | signal.words.0),
                is_global: all.is_global || signal.is_global,
                ..all
            });
            let joined = Release { number, wave: None, signal, times: older[older.len() - 1].times };
            releases.splice(..MAX_RELEASES / 2, [joined]);
        }
        let number = hand_overs.count.fetch_add(1, SeqCst) + 1;
        for channel in hand_overs.channels(signal.words) {
            channel.latest.fetch_max(number, SeqCst);
            channel.heard.fetch_or(self.acquired[self.wave(who)].heard.0, SeqCst);
        }
        releases.push(Release { number, wave: Some(self.wave(who) as u8), signal, times: self.times });
        self.tick();
    }

    pub fn begin_acquiring(&mut self, who: u64, how: Acquire, words: Words, is_global: bool) {
        self.acquiring = Some((self.wave(who), how, words, is_global));
    }

    #[inline(always)]
    pub fn is_acquiring(&self) -> bool {
        self.acquiring.is_some()
    }

    /// Called whenever the block next comes to the checker.
    #[inline(always)]
    pub fn finish_acquiring(&mut self, hand_overs: &HandOvers) {
        let Some((wave, how, words, is_global)) = self.acquiring else { return };
        self.acquiring = None;
        let count = hand_overs.channels(words).map(|channel| channel.latest.load(SeqCst)).max().unwrap_or(0);
        let heard =
            Words(hand_overs.channels(words).fold(words.0, |heard, channel| heard | channel.heard.load(SeqCst)));
        let seen = [count, if how == Acquire::Tests { count } else { 0 }];
        let mut learnt = Acquired { numbers: [seen, if is_global { seen } else { [0; 2] }], heard };
        // Through shared memory it may hear of whatever its block has.
        for &Acquired { numbers: [_, global], heard } in self.acquired.iter().filter(|_| !is_global) {
            learnt.join(Acquired { numbers: [[0; 2], global], heard });
        }
        self.acquired[wave].join(learnt);
    }

    /// Whether an earlier access was handed over to the wave that now makes this one.
    pub fn order(&self, hand_overs: &HandOvers, old: u64, new: u64) -> Order {
        let (who, time) = (self.format.who(old), self.format.time(old));
        let is_foreign = (who ^ self.format.who(new)) >> THREAD_BITS != 0;
        let Acquired { numbers, heard } = self.acquired.get(self.wave(new)).copied().unwrap_or_default();
        let [used @ (1..), tested] = numbers[usize::from(is_foreign)] else { return Order::None };
        let shard = hand_overs.releases[(who >> THREAD_BITS) as usize % SHARDS].lock().unpoisoned();
        let releases = shard.get(&(who >> THREAD_BITS)).map_or(&[][..], Vec::as_slice);
        let seen = &releases[..releases.partition_point(|release| release.number <= used)];
        let mut order = Order::None;
        for release in seen.iter().rev().take_while(|release| release.times.now >= time) {
            let is_own = release.wave.is_none_or(|wave| usize::from(wave) == self.wave(who));
            let Signal { words, is_global, is_volatile } = release.signal;
            if (is_own || time < release.times.barrier) && (is_global || !is_foreign) && words.0 & heard.0 != 0 {
                if time < release.times.fences[usize::from(is_foreign)] {
                    return Order::Fenced;
                }
                if release.number <= tested {
                    order = order.max(if is_volatile { Order::Volatile } else { Order::Unfenced });
                }
            }
        }
        order
    }
}

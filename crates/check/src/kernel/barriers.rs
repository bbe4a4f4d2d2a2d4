//! Counts a block's threads at each barrier.
//!
//! As on a GPU, a barrier opens when every wave that has not ended is at one, whichever that is and however few of the
//! wave's lanes came.

use rosehip_abi::check::THREAD_BITS;

use super::order::MAX_WAVES;
use super::watcher::Reporter;
use crate::finding::kernel::{BarrierDivergence, Meanwhile};
use crate::report::{Kind, Severity};

/// A site, and a block's number followed by that of a thread there.
type Arrival = (u32, u64);

#[derive(Clone, Copy, Default)]
struct Wave {
    lanes: u64,
    present: u64,
    ended: u64,
    /// The lanes that were not at a barrier when it opened, and the first such barrier.
    absent: u64,
    missed: Arrival,
}

pub struct Barriers {
    waves: Vec<Wave>,
    wave_size: u32,
    /// The waves that have neither ended nor come to a barrier, a bit each.
    running: u32,
    unended: u32,
    first: Option<Arrival>,
    /// Some thread is not at the barrier.
    is_short: bool,
    /// Whatever follows from that is not worth a report.
    has_diverged: bool,
}

impl Barriers {
    pub fn new(threads: u32, wave_size: u32) -> Self {
        const { assert!(MAX_WAVES == u32::BITS as usize) };
        let wave = |first: u32| Wave { lanes: u64::MAX >> (64 - wave_size.min(threads - first)), ..Wave::default() };
        let waves = (0..threads).step_by(wave_size as usize).map(wave).collect();
        Self { waves, wave_size, running: 0, unended: 0, first: None, is_short: false, has_diverged: false }
    }

    pub fn start_block(&mut self) {
        self.waves.iter_mut().for_each(|wave| *wave = Wave { lanes: wave.lanes, ..Wave::default() });
        self.unended = u32::MAX >> (32 - self.waves.len());
        (self.running, self.first, self.is_short, self.has_diverged) = (self.unended, None, false, false);
    }

    /// Says whether a whole wave has simply joined others that wait there, with more to come.
    #[inline(always)]
    pub fn try_join(&mut self, site: u32, wave: usize, lanes: u64) -> bool {
        let (own, others) = (&mut self.waves[wave], self.running & !(1 << wave));
        let is_simple =
            lanes == own.lanes && own.absent == 0 && others != 0 && self.first.is_some_and(|first| first.0 == site);
        if is_simple {
            (own.present, self.running) = (lanes, others);
        }
        is_simple
    }

    /// Says whether the barrier opens. `first` is the block's number, followed by that of the wave's first thread.
    #[inline]
    pub fn arrive(&mut self, reporter: &mut Reporter, site: u32, wave: usize, first: u64, lanes: u64) -> bool {
        let own = &mut self.waves[wave];
        let arrival = |lanes: u64| (site, first + u64::from(lanes.trailing_zeros()));
        let (late, missed) = (own.absent & lanes, own.missed);
        own.present = lanes;
        self.is_short |= lanes != own.lanes;
        let leader = *self.first.get_or_insert(arrival(lanes));
        if late != 0 {
            self.diverge(reporter, missed, arrival(late));
        } else if leader.0 != site {
            self.diverge(reporter, leader, arrival(lanes));
        }
        self.stop(wave)
    }

    /// Says whether a barrier opens.
    #[inline]
    pub fn end(&mut self, wave: usize, lanes: u64) -> bool {
        let own = &mut self.waves[wave];
        own.ended |= lanes;
        if own.ended != own.lanes {
            return false;
        }
        own.present = 0;
        self.unended &= !(1 << wave);
        self.is_short = true;
        self.stop(wave)
    }

    #[inline]
    fn stop(&mut self, wave: usize) -> bool {
        self.running &= !(1 << wave);
        let Some(leader) = self.first.take_if(|_| self.running == 0) else { return false };
        self.running = self.unended;
        for wave in self.waves.iter_mut().filter(|_| self.is_short) {
            if wave.absent == 0 {
                wave.missed = leader;
            }
            wave.absent |= wave.lanes & !wave.present;
        }
        true
    }

    #[cold]
    fn diverge(&mut self, reporter: &mut Reporter, one: Arrival, other: Arrival) {
        let launch = reporter.launch;
        let key = (Kind::BarrierDivergence, Severity::Error, one.0.min(other.0), one.0.max(other.0));
        if !std::mem::replace(&mut self.has_diverged, true) && reporter.is_new(key) {
            let (waiting, other) = (launch.actor(one.0, one.1), launch.actor(other.0, other.1));
            let meanwhile = if key.2 == key.3 { Meanwhile::ComesLater } else { Meanwhile::WaitsElsewhere };
            crate::session::report(&BarrierDivergence { scene: launch.scene(), waiting, other, meanwhile });
        }
    }

    /// Those that missed a barrier and came to no other had returned.
    pub fn end_block(&self, reporter: &mut Reporter) {
        let Some((index, wave)) = self.waves.iter().enumerate().find(|(_, wave)| wave.absent != 0) else { return };
        let (launch, (site, who)) = (reporter.launch, wave.missed);
        if !self.has_diverged && reporter.is_new((Kind::BarrierDivergence, Severity::Warning, site, site)) {
            let thread = index as u32 * self.wave_size + wave.absent.trailing_zeros();
            let other = launch.actor(site, who >> THREAD_BITS << THREAD_BITS | u64::from(thread));
            let (scene, waiting) = (launch.scene(), launch.actor(site, who));
            crate::session::report(&BarrierDivergence { scene, waiting, other, meanwhile: Meanwhile::Returns });
        }
    }
}

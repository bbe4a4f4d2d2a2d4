//! Decides whether two accesses that no barrier orders are a race.

use rosehip_abi::check::{Access, Class, Exchange, Form, MAX_LANES};
use rosehip_device::Address;

use super::cell::{AGREED, THREAD, View};
use super::cells::Conflict;
use super::order::{Clock, Order};
use super::watcher::Reporter;
use crate::finding::kernel::Object;
use crate::finding::race::{Apart, DataRace, Nature, Side};
use crate::report::{Kind, Severity};

pub struct Case<'a, 'b> {
    pub reporter: &'a mut Reporter<'b>,
    pub clock: &'a Clock,
    pub view: View,
    pub stores: Stores<'a>,
}

/// What the wave's lanes are storing, if the new access is a store.
pub struct Stores<'a> {
    pub exchange: &'a Exchange,
    /// A copy has none.
    pub form: Option<Form>,
    /// The address that a conflict's offset counts from.
    pub start: Address,
}

impl Stores<'_> {
    fn reach(&self, lane: usize, access: Access, offset: usize) -> bool {
        let Exchange { addresses, details, storing_lanes, .. } = self.exchange;
        let (address, bytes) = match self.form {
            Some(Form { row_length, stride, .. }) => {
                let (row, within) = (lane / usize::from(row_length), lane % usize::from(row_length));
                let bytes = usize::from(access.members) * usize::from(access.member_bytes);
                (addresses[row].wrapping_add(within.wrapping_mul(stride as usize)), bytes)
            }
            None => (addresses[lane], details[lane] as usize),
        };
        storing_lanes >> lane & 1 != 0 && (self.start + offset).wrapping_sub(address) < bytes
    }
}

impl Case<'_, '_> {
    /// `stores_the_same` is asked only of two plain writes, and the answer is passed on.
    #[cold]
    pub fn judge(
        &mut self,
        conflict: Conflict,
        stores_the_same: impl Fn() -> bool,
        object: impl Fn() -> Object,
    ) -> bool {
        let (launch, Conflict { old, new, offset, .. }) = (self.reporter.launch, conflict);
        let sites = [old, new].map(|cell| launch.format.site(cell));
        let [earlier, later] = sites.map(|site| launch.kernel.accesses[site as usize]);
        let apart = match () {
            _ if self.view.is_same_wave(old, new) => Apart::Lanes,
            _ if self.view.is_same_block(old, new) => Apart::Waves,
            _ => Apart::Blocks,
        };
        let is_atomic_write = |access: Access| access.class == Class::Update && !access.is_volatile;
        let is_unrelated = apart == Apart::Lanes && !self.are_related(sites) && matches!(object(), Object::Memory(_));
        let is_harmless = (apart == Apart::Lanes && !is_unrelated && (earlier.is_volatile || later.is_volatile))
            || (apart != Apart::Blocks && self.clock.has_run_out())
            // Programs read with `volatile` what others update atomically.
            || [(earlier, later), (later, earlier)].iter().any(|&(read, write)| read.is_volatile && is_atomic_write(write))
            // It has been warned of, and this thread may well be among those that wrote.
            || (old & AGREED != 0 && matches!(later.class, Class::Read | Class::Poll) && (apart == Apart::Lanes || matches!(object(), Object::Memory(_))));
        if is_harmless {
            return false;
        }
        let order = self.clock.order(&launch.hand_overs, old, new);
        let is_signal = !earlier.is_volatile && earlier.class == Class::Update || earlier.class == Class::Poll;
        if order == Order::Fenced || (order != Order::None && is_signal) {
            return false;
        }
        let agrees = earlier.class == Class::Write && later.class == Class::Write && stores_the_same();
        let nature = match order {
            _ if agrees => Nature::SameValue,
            Order::Volatile if apart == Apart::Blocks && !earlier.is_volatile => Nature::Unfenced(Severity::Error),
            Order::Volatile | Order::Unfenced => Nature::Unfenced(Severity::Warning),
            _ if is_unrelated => Nature::Unrelated,
            _ if apart == Apart::Lanes && self.are_in_program_order(sites, old, offset) => Nature::Lockstep,
            _ => Nature::Unordered,
        };
        let key = (Kind::DataRace, nature.severity(), sites[0].min(sites[1]), sites[0].max(sites[1]));
        if self.reporter.is_new(key) && !(agrees && launch.has_raced(sites[1])) {
            let side = |site, cell, access| Side { actor: launch.actor(site, launch.format.who(cell)), access };
            let (earlier, later) = (side(sites[0], old, earlier), side(sites[1], new, later));
            let race = DataRace { scene: launch.scene(), earlier, later, apart, nature, object: object(), offset };
            match nature {
                Nature::Lockstep => self.reporter.held_back.push((key, race)),
                _ => crate::session::report(&race),
            }
        }
        agrees
    }

    /// Whether the compiler takes two sites' pointers to come from one base pointer.
    fn are_related(&self, sites: [u32; 2]) -> bool {
        let kernel = &self.reporter.launch.kernel;
        let mut pointers = sites.map(|site| kernel.plan.sites[site as usize].course.pointer);
        pointers.sort_unstable();
        pointers[0] == pointers[1]
            || kernel.plan.related_pointers.binary_search(&pointers).is_ok()
            || sites.iter().all(|&site| kernel.accesses[site as usize].is_admitted)
    }

    /// Two lanes' accesses have no order if they are one instruction, or lie on different sides of a branch.
    fn are_in_program_order(&self, sites: [u32; 2], old: u64, offset: usize) -> bool {
        let kernel = &self.reporter.launch.kernel;
        let [earlier, later] = sites.map(|site| kernel.accesses[site as usize]);
        // A lane that has read the cell and now stores to it as well loses its update, as in `++*count`.
        if later.class == Class::Write && (sites[0] == sites[1] || earlier.class == Class::Read) {
            let lane = (old & THREAD) as usize % kernel.plan.wave_size as usize % MAX_LANES;
            if self.stores.reach(lane, later, offset) {
                return false;
            }
        }
        let [first, second] = sites.map(|site| kernel.plan.sites[site as usize].course.ranks);
        first[0].cmp(&second[0]) == first[1].cmp(&second[1])
    }
}

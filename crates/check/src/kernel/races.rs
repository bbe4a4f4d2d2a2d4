//! Decides whether two accesses that no barrier orders are a race.

use rosehip_abi::check::{Access, Class};

use super::cell::{AGREED, View};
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
        let is_harmless = (apart == Apart::Lanes && (earlier.is_volatile || later.is_volatile))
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
            _ => Nature::Unordered,
        };
        let key = (Kind::DataRace, nature.severity(), sites[0].min(sites[1]), sites[0].max(sites[1]));
        if self.reporter.is_new(key) && !(agrees && launch.kernel.has_raced(sites[1])) {
            let side = |site, cell, access| Side { actor: launch.actor(site, launch.format.who(cell)), access };
            let (earlier, later) = (side(sites[0], old, earlier), side(sites[1], new, later));
            let race = DataRace { scene: launch.scene(), earlier, later, apart, nature, object: object(), offset };
            crate::session::report(&race);
        }
        agrees
    }
}

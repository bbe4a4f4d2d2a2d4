//! Decides whether two different lanes of a wave may touch the same bytes, one through each of two accesses.
//!
//! For each pair of lanes the coefficients are plain numbers, so the distance between the two addresses is a constant
//! plus multiples of unknowns. The GCD test and Banerjee's bounds then say which distances are possible.
//!
//! Take `if (t < span) s[t] += s[t + span]`. From the load of lane 2 to the store of lane 5 is `12 - 4·span` bytes. Lane
//! 5 has passed the guard, so `span` is at least 6, the distance is at most -12, and four bytes at each end cannot meet.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::forms::{Form, Forms, Monomial, SymbolId};
use super::guards::{Guard, Guards};
use super::interval::{Interval, greatest_common_divisor};
use super::threads::PerThread;
use crate::analysis::LoopId;
use crate::llvm::Value;

/// How many pairs of lanes may be tried for a function, and for each of its accesses. After that, all may overlap.
const BASE_BUDGET: usize = 1 << 20;
const BUDGET_PER_ACCESS: usize = 1 << 10;
/// An unknown with fewer values than this, such as the counter of a short loop, is tried as an interval.
const MAX_SHORT_RANGE: i64 = 256;

/// Accesses under the same guards whose addresses differ by a constant.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Family {
    address: Form,
    threads: PerThread,
    facts: Vec<Form>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Extent {
    family: usize,
    offset: i64,
    bytes: i64,
}

/// How an earlier access's trips of the loops relate to a later one's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Timing {
    /// Both are in the same trip of this loop.
    pub steady: LoopId,
    /// They are in different trips of this one, which is directly inside it.
    pub repeated: Option<LoopId>,
}

/// The numbers in `range` that lie in both lattices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Distances {
    range: Interval,
    fine: Lattice,
    /// This one takes the unknowns that have bounds as intervals, which tells `8·a + j` from `8·b` if 0 < j < 8.
    coarse: Lattice,
}

/// The numbers in `base`, plus any multiple of `modulus`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lattice {
    base: Interval,
    modulus: u64,
}

impl Lattice {
    fn add(&mut self, factor: i64, unknown: Interval, as_interval: bool) {
        if as_interval {
            self.base = self.base.plus(unknown.scaled(factor));
        } else {
            self.modulus = greatest_common_divisor(factor.unsigned_abs(), self.modulus);
        }
    }

    fn meets(self, window: Interval) -> bool {
        let multiples = window.plus(self.base.scaled(-1));
        match i64::try_from(self.modulus) {
            Ok(0) => multiples.least <= 0 && multiples.most >= 0,
            Ok(modulus) => multiples.most.div_euclid(modulus) * modulus >= multiples.least,
            Err(_) => true,
        }
    }
}

impl Distances {
    fn exactly(distance: i64) -> Self {
        let lattice = Lattice { base: Interval::exactly(distance), modulus: 0 };
        Self { range: lattice.base, fine: lattice, coarse: lattice }
    }

    fn add(&mut self, factor: i64, unknown: Interval) {
        if factor != 0 {
            self.range = self.range.plus(unknown.scaled(factor));
            self.fine.add(factor, unknown, unknown.least == unknown.most);
            self.coarse.add(factor, unknown, unknown.most - unknown.least < MAX_SHORT_RANGE);
        }
    }

    fn meet(self, window: Interval) -> bool {
        let window = window.intersect(self.range);
        !window.is_empty() && self.fine.meets(window) && self.coarse.meets(window)
    }
}

/// The distances from one family to another, which are worked out a wave at a time as they are needed.
#[derive(Default)]
struct Survey {
    distances: FxHashSet<Distances>,
    waves_done: usize,
    /// Most waves are like the first.
    seen: FxHashSet<[Vec<Option<Lane>>; 2]>,
    verdicts: FxHashMap<Interval, bool>,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// It is the same number for both accesses.
    Common,
    /// So is the monomial, which the trips of the repeated loop multiply.
    Stepping,
    Separate,
}

/// One lane's view of its access.
#[derive(PartialEq, Eq, Hash)]
struct Lane {
    constant: i64,
    /// A coefficient and the monomial's range, for each unknown of the pair.
    terms: Vec<(i64, Interval)>,
    trips: Interval,
    limit: Option<Limit>,
}

/// A bound on the repeated loop's trips by a common unknown: `step·trips ≤ constant + factor·unknown`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Limit {
    step: i64,
    constant: i64,
    factor: i64,
    unknown: usize,
}

pub struct Overlaps<'a> {
    pub forms: Forms<'a>,
    pub guards: Guards,
    families: Vec<Family>,
    numbers: FxHashMap<Family, usize>,
    surveys: FxHashMap<(usize, usize, Timing), Survey>,
    /// The symbols that any address has.
    indices: FxHashSet<SymbolId>,
    budget: usize,
}

impl<'a> Overlaps<'a> {
    pub fn new(mut forms: Forms<'a>, addresses: impl Iterator<Item = Value>) -> Self {
        let mut indices = FxHashSet::default();
        for address in addresses {
            indices.extend(forms.of(address).symbols());
        }
        let guards = Guards::new(&mut forms);
        let (families, numbers, surveys) = Default::default();
        Self { forms, guards, families, numbers, surveys, indices, budget: BASE_BUDGET }
    }

    pub fn extent(&mut self, address: &Form, bytes: u32, block: usize) -> Extent {
        self.budget += BUDGET_PER_ACCESS;
        let Guard { threads, facts } = &self.guards.of_blocks[block];
        // Other facts would only split families, as thousands of `if (t < limits[i])` do.
        let matters = |fact: &&Form| {
            let is_opposite = |other: &Form| other.constant.first == fact.constant.first.wrapping_neg();
            fact.symbols().any(|symbol| self.indices.contains(&symbol))
                || (fact.constant.as_constant().is_none()
                    && facts
                        .iter()
                        .any(|other| other != *fact && is_opposite(other) && other.symbols().eq(fact.symbols())))
        };
        // Shared addresses have 32 bits, and for others this errs on the safe side.
        let offset = i64::from(address.constant.first as i32);
        let address = address.offset(address.constant.first.wrapping_neg());
        let family = Family { address, threads: *threads, facts: facts.iter().filter(matters).cloned().collect() };
        let number = *self.numbers.entry(family.clone()).or_insert(self.families.len());
        if number == self.families.len() {
            self.families.push(family);
        }
        Extent { family: number, offset, bytes: bytes.into() }
    }

    /// Whether each thread has one and the same address in both.
    pub fn are_same(&self, earlier: Extent, later: Extent, timing: Timing) -> bool {
        let address = &self.families[earlier.family].address;
        earlier.offset == later.offset
            && *address == self.families[later.family].address
            && address.symbols().all(|symbol| self.forms.encloses(self.forms.symbols[symbol].home, timing.steady))
    }

    pub fn may_meet(&mut self, earlier: Extent, later: Extent, timing: Timing) -> bool {
        let shift = later.offset - earlier.offset;
        let window = Interval::new(1 - later.bytes - shift, earlier.bytes - 1 - shift);
        let survey = self.surveys.entry((earlier.family, later.family, timing)).or_default();
        if let Some(&known) = survey.verdicts.get(&window) {
            return known;
        }
        let families = [&self.families[earlier.family], &self.families[later.family]];
        let pair = Pair::new(&self.forms, &self.guards, families, timing);
        let verdict = pair.roughly().meets(window) && {
            let mut waves = self.forms.threads.waves().skip(survey.waves_done);
            loop {
                if survey.distances.iter().any(|distances| distances.meet(window)) {
                    break true;
                }
                let Some(wave) = waves.next() else { break false };
                if self.budget == 0 {
                    break true;
                }
                self.budget = self.budget.saturating_sub(pair.survey(wave, survey));
            }
        };
        survey.verdicts.insert(window, verdict);
        verdict
    }
}

/// An earlier and a later family, and the unknowns in the distance between them.
struct Pair<'a> {
    forms: &'a Forms<'a>,
    families: [&'a Family; 2],
    facts: [Vec<&'a Form>; 2],
    /// Each with its coefficients in the two addresses.
    unknowns: Vec<(Monomial, Role, [PerThread; 2])>,
    repeated: Option<LoopId>,
}

impl<'a> Pair<'a> {
    fn new(forms: &'a Forms<'a>, guards: &'a Guards, families: [&'a Family; 2], timing: Timing) -> Self {
        let mut facts = families.map(|family| Vec::from_iter(&family.facts));
        facts[1].extend(timing.repeated.iter().flat_map(|&id| &guards.of_later_trips[id]));
        let is_common =
            |&id: &SymbolId| forms.symbols[id].is_uniform && forms.encloses(forms.symbols[id].home, timing.steady);

        let terms = families.iter().flat_map(|family| family.address.terms.iter());
        let mut monomials: Vec<Monomial> = terms.map(|(monomial, _)| monomial.clone()).collect();
        // A symbol that is bounded from both sides may rule a pair of lanes out, as in `if (t == leader)`.
        let bounded = facts.iter().flatten().flat_map(|fact| fact.terms.iter());
        let has_sign = |monomial: &Monomial, sign: i64| {
            facts.iter().flatten().any(|fact| fact.coefficient(monomial).first.signum() == sign)
        };
        for (monomial, _) in bounded.filter(|(monomial, _)| matches!(&monomial[..], [only] if is_common(only))) {
            if has_sign(monomial, 1) && has_sign(monomial, -1) {
                monomials.push(monomial.clone());
            }
        }
        monomials.sort_unstable();
        monomials.dedup();

        let mut unknowns = Vec::new();
        for monomial in monomials {
            let coefficients = families.map(|family| family.address.coefficient(&monomial));
            let (common, others): (Monomial, Monomial) = monomial.iter().partition(|id| is_common(id));
            unknowns.push(match others[..] {
                [] => (monomial, Role::Common, coefficients),
                [trips] if Some(trips) == timing.repeated => (common, Role::Stepping, coefficients),
                _ => (monomial, Role::Separate, coefficients),
            });
        }
        Self { forms, families, facts, unknowns, repeated: timing.repeated }
    }

    /// For all pairs of lanes at once. This is enough to tell the members of structs apart.
    fn roughly(&self) -> Lattice {
        let threads = &self.forms.threads;
        let mut numbers = self.families.map(|family| family.address.constant).to_vec();
        for &(_, role, [earlier, later]) in &self.unknowns {
            if role != Role::Common || earlier != later || earlier.as_constant().is_none() {
                numbers.extend([earlier, later]);
            }
        }
        let modulus = numbers.into_iter().map(|number| threads.divisor(number)).fold(0, greatest_common_divisor);
        Lattice { base: Interval::exactly(0), modulus }
    }

    /// Adds the distances within one wave, and returns how much work that was.
    fn survey(&self, wave: Range<usize>, survey: &mut Survey) -> usize {
        survey.waves_done += 1;
        let origin = self.forms.threads.get(self.families[0].address.constant, wave.start);
        let lanes = [0, 1].map(|side| wave.clone().map(|thread| self.lane(side, thread, origin)).collect::<Vec<_>>());
        if survey.seen.contains(&lanes) {
            return 4 * wave.len();
        }
        for (first, earlier) in lanes[0].iter().enumerate() {
            for (second, later) in lanes[1].iter().enumerate() {
                if let (Some(earlier), Some(later), true) = (earlier, later, first != second) {
                    survey.distances.extend(self.distances(earlier, later));
                }
            }
        }
        survey.seen.insert(lanes);
        wave.len() * wave.len()
    }

    /// Nothing if the thread never makes the access.
    fn lane(&self, side: usize, thread: usize, origin: i64) -> Option<Lane> {
        let own = |number| self.forms.threads.get(number, thread);
        if own(self.families[side].threads) == 0 {
            return None;
        }
        let mut bounds = Vec::new();
        bounds.extend(self.forms.thread_limit().map(|size| (size, Interval::at_least(thread as i64 + 1))));
        let mut limit = None;
        for fact in &self.facts[side] {
            self.most_without(fact, thread, &[]).is_none_or(|most| most >= 0).then_some(())?;
            for (monomial, coefficient) in fact.terms.iter() {
                if let (&[symbol], Some(rest)) = (&monomial[..], self.most_without(fact, thread, &[monomial])) {
                    match own(*coefficient) {
                        0 => {}
                        factor @ 1.. => bounds.push((symbol, Interval::at_least(-rest.div_euclid(factor)))),
                        factor => bounds.push((symbol, Interval::at_most(rest.div_euclid(factor.saturating_neg())))),
                    }
                }
            }
            if side == 1 && limit.is_none() {
                limit = self.limit(fact, thread);
            }
        }
        let range = |symbol: SymbolId| {
            let own = bounds.iter().filter(|bound| bound.0 == symbol);
            own.fold(self.forms.symbols[symbol].range, |range, bound| range.intersect(bound.1))
        };
        let mut terms = Vec::new();
        for (monomial, _, coefficients) in &self.unknowns {
            let mut product = Interval::exactly(1);
            for &symbol in monomial {
                product = product.times(Some(range(symbol)).filter(|range| !range.is_empty())?);
            }
            terms.push((own(coefficients[side]), product));
        }
        let constant = own(self.families[side].address.constant).wrapping_sub(origin);
        Some(Lane { constant, terms, trips: self.repeated.map_or(Interval::ALL, range), limit })
    }

    /// The most that a form can be for a thread, without some of its terms.
    fn most_without(&self, form: &Form, thread: usize, left_out: &[&Monomial]) -> Option<i64> {
        let own = |number| self.forms.threads.get(number, thread);
        let mut range = Interval::exactly(own(form.constant));
        for (monomial, coefficient) in form.terms.iter().filter(|term| !left_out.contains(&&term.0)) {
            range = range.plus(self.forms.monomial_range(monomial).scaled(own(*coefficient)));
        }
        range.upper_bound()
    }

    /// A fact such as `j < n` is what keeps the threads' rows apart in `a[t * n + j]`.
    fn limit(&self, fact: &Form, thread: usize) -> Option<Limit> {
        let trips = vec![self.repeated?];
        let step = fact.coefficient(&trips).as_constant()?.checked_neg().filter(|&step| step > 0)?;
        self.unknowns.iter().enumerate().find_map(|(unknown, (monomial, role, _))| {
            let factor = fact.coefficient(monomial).as_constant().filter(|&by| by > 0 && *role == Role::Common)?;
            Some(Limit { step, constant: self.most_without(fact, thread, &[&trips, monomial])?, factor, unknown })
        })
    }

    /// From the earlier lane's address to the later one's. Nothing if the two cannot both have passed their guards.
    fn distances(&self, earlier: &Lane, later: &Lane) -> Option<Distances> {
        let mut distances = self.add_up(earlier, later, None)?;
        let counted = self.unknowns.iter().position(|(rest, role, _)| rest.is_empty() && *role == Role::Stepping);
        if let (Some(limit), Some(counted)) = (later.limit, counted) {
            let stride = later.terms[counted].0;
            if stride != 0 && stride % limit.step == 0 {
                let extreme = self.add_up(earlier, later, Some((counted, limit)))?.range;
                let bound =
                    if stride > 0 { Interval::at_most(extreme.most) } else { Interval::at_least(extreme.least) };
                distances.range = distances.range.intersect(bound);
            }
        }
        Some(distances)
    }

    /// With a limit, the trips that pass between the accesses are taken to be all that it allows, in that one unknown.
    fn add_up(&self, earlier: &Lane, later: &Lane, limit: Option<(usize, Limit)>) -> Option<Distances> {
        let mut distances = Distances::exactly((later.constant.wrapping_sub(earlier.constant) as i32).into());
        let passed = Interval::new(1, later.trips.most - earlier.trips.least);
        if passed.is_empty() {
            return None;
        }
        for (index, (_, role, _)) in self.unknowns.iter().enumerate() {
            let ((from, earlier_range), (to, later_range)) = (earlier.terms[index], later.terms[index]);
            if *role == Role::Separate {
                distances.add(from.wrapping_neg(), earlier_range);
                distances.add(to, later_range);
                continue;
            }
            let range = Some(earlier_range.intersect(later_range)).filter(|range| !range.is_empty())?;
            let difference = to.wrapping_sub(from);
            match (role, limit) {
                (Role::Common, Some((counted, limit))) if limit.unknown == index => {
                    let added = (later.terms[counted].0 / limit.step).wrapping_mul(limit.factor);
                    distances.add(difference.wrapping_add(added), range);
                }
                (Role::Common, _) => distances.add(difference, range),
                (_, Some((counted, limit))) if counted == index => {
                    distances.add(difference, earlier.trips);
                    distances.add(to / limit.step, Interval::exactly(limit.constant));
                }
                _ => {
                    distances.add(difference, range.times(earlier.trips));
                    distances.add(to, range.times(passed));
                }
            }
        }
        Some(distances)
    }
}

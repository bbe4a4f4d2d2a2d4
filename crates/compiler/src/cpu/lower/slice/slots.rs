//! Carries values between the parts of a function through slots: private memory with a place for each lane.
//!
//! A value is stored where it is defined, and loaded where another part uses it. A varying phi of the skeleton lives
//! in its slot alone, so that a loop's variables go from one region to the next with no copy by the whole wave.

use rustc_hash::FxHashMap;

use super::regions::{Parts, Region};
use crate::analysis::{Divergence, Flow, Lanes, Shape};
use crate::cpu::lower::private;
use crate::llvm::{Block, Builder, Layout, Opcode, Type, Value};

/// A load from a slot has the shape that its value has over a wave. These tags hold it, unless it is varying.
const STRIDE: &str = "rosehip.slot.stride";
const ZEROS: &str = "rosehip.slot.zeros";
/// The length of the rows that the stride runs along. A uniform value has none.
const ROW_LENGTH: &str = "rosehip.slot.row_length";

/// The shape of a load from a slot, in a vector that is as wide as the wave or narrower.
pub fn known_shape(load: Value, lanes: Lanes) -> Option<Shape> {
    let stride = load.tag(STRIDE)? as i64;
    let Some(zeros) = load.tag(ZEROS).map(|zeros| zeros as u8) else {
        return (lanes.width > 1).then_some(Shape::Wrapping { stride });
    };
    Some(match load.tag(ROW_LENGTH) {
        None => Shape::Uniform { zeros },
        Some(length) if length == lanes.row_length.into() => Shape::strided(stride, zeros, lanes),
        Some(_) => {
            let step = stride.wrapping_mul(lanes.row_length.into());
            Shape::strided(stride, zeros.min(step.trailing_zeros() as u8), lanes)
        }
    })
}

/// An array for each member of a value.
#[derive(Clone)]
pub enum Slot {
    Number { array: Value, ty: Type },
    Members { members: Vec<Slot>, ty: Type },
}

impl Slot {
    fn new(builder: &Builder, ty: Type, layout: Layout) -> Self {
        if ty.is_composite() {
            let members = ty.members().into_iter().map(|member| Self::new(builder, member, layout)).collect();
            return Slot::Members { members, ty };
        }
        // Conditions are words, since only those have masked accesses on every processor.
        let whole_bytes = |bits: u32| Type::int(if bits == 1 { 32 } else { bits.next_power_of_two().max(8) });
        Slot::Number { array: private::one_for_each_lane(builder, ty.int_bits().map_or(ty, whole_bytes), layout), ty }
    }

    fn store(&self, builder: &Builder, value: Value) {
        match *self {
            Slot::Number { array, .. } => {
                builder.store(builder.cast(Opcode::LLVMZExt, value, array.allocated_type()), array);
            }
            Slot::Members { ref members, .. } => {
                for (index, member) in (0..).zip(members) {
                    member.store(builder, builder.extract(value, index));
                }
            }
        }
    }

    pub fn load(&self, builder: &Builder, shape: Shape, row_length: u32) -> Value {
        match *self {
            Slot::Number { array, ty } => {
                let load = builder.load(array.allocated_type(), array);
                // A stride does not outlast an extension.
                if let Some(stride) = shape.stride().filter(|_| load.ty() == ty || shape.is_flat()) {
                    load.set_tag(STRIDE, stride as u64);
                    if shape.is_exact() {
                        load.set_tag(ZEROS, shape.zeros().into());
                    }
                    if !shape.is_uniform() {
                        load.set_tag(ROW_LENGTH, row_length.into());
                    }
                }
                builder.cast(Opcode::LLVMTrunc, load, ty)
            }
            Slot::Members { ref members, ty } => {
                let values: Vec<Value> = members.iter().map(|member| member.load(builder, shape, row_length)).collect();
                builder.compose(ty, &values)
            }
        }
    }
}

/// Makes a region with several exits leave the number of the one that each lane took in a slot.
pub fn record_exit(region: &Region, layout: Layout) -> Option<Slot> {
    let slot = (region.exits.len() > 1).then(|| Slot::new(&Builder::at_end(region.entry), Type::int(32), layout))?;
    for (number, exit) in (0..).zip(&region.exits) {
        slot.store(&Builder::before(exit.inside.terminator()), Value::i32(number));
    }
    Some(slot)
}

pub fn run(flow: &Flow, divergence: &Divergence, parts: &Parts, row_length: u32, layout: Layout) {
    let mut carrier = Carrier {
        flow,
        divergence,
        parts,
        row_length,
        layout,
        slots: FxHashMap::default(),
        first_copies: FxHashMap::default(),
        loads: FxHashMap::default(),
    };
    let demoted: Vec<Value> = flow.instructions(0).filter(|&value| carrier.is_demoted(value)).collect();
    carrier.demote(&demoted);

    let (phis, others): (Vec<Value>, Vec<Value>) = flow.instructions(0).partition(|user| user.is(Opcode::LLVMPHI));
    for user in others {
        for (index, operand) in (0..).zip(user.operands()) {
            user.set_operand(index, carrier.fetch(operand, user));
        }
    }
    // A phi's operand is needed at the end of a block, so it comes after that block's own uses.
    for phi in
        phis.into_iter().filter(|phi| !carrier.slots.get(phi).is_some_and(|home| home.is_only_home)).collect::<Vec<_>>()
    {
        for (index, (operand, from)) in (0..).zip(phi.incoming()) {
            phi.set_operand(index, carrier.fetch(operand, from.terminator()));
        }
    }
    for phi in demoted {
        phi.replace_with(phi.ty().poison());
    }
}

#[derive(Clone)]
struct Home {
    slot: Slot,
    /// The value is a demoted phi, so even its own part must load it.
    is_only_home: bool,
}

struct Carrier<'a> {
    flow: &'a Flow,
    divergence: &'a Divergence,
    parts: &'a Parts,
    row_length: u32,
    layout: Layout,
    /// The values whose stores are in place.
    slots: FxHashMap<Value, Home>,
    /// In each block that ends with stores to the slots of phis, the last instruction before those. Every load goes there
    /// at the latest, since phis change all at once.
    first_copies: FxHashMap<Block, Value>,
    loads: FxHashMap<(Block, Value), Value>,
}

impl Carrier<'_> {
    fn region_of(&self, value: Value) -> Option<usize> {
        value.is_instruction().then(|| self.parts.owner(value.block()))?
    }

    fn new_slot(&self, value: Value) -> Slot {
        Slot::new(&Builder::at_end(value.block()), value.ty(), self.layout)
    }

    fn is_demoted(&self, phi: Value) -> bool {
        phi.is(Opcode::LLVMPHI)
            && self.region_of(phi).is_none()
            && self.divergence.shape(phi) == Shape::Varying
            && phi.operands().into_iter().chain(phi.users()).any(|other| self.region_of(other).is_some())
    }

    fn demote(&mut self, phis: &[Value]) {
        let exits = self.parts.regions.iter().flat_map(|region| &region.exits);
        let insides: FxHashMap<Block, Block> = exits.map(|exit| (exit.outside, exit.inside)).collect();
        let mut copies: Vec<(Block, Slot, Value)> = Vec::new();
        for &phi in phis {
            let slot = match phi.operands()[..] {
                // Each lane's last value from a loop is in that value's slot already.
                [only] if self.region_of(only).is_some() => self.slot_of(only),
                _ => {
                    let slot = self.new_slot(phi);
                    for (value, from) in phi.incoming().into_iter().filter(|(value, _)| !value.is_undef()) {
                        let block = self.early_place(phi, value, from).inspect(|_| {
                            self.slots.insert(value, Home { slot: slot.clone(), is_only_home: false });
                        });
                        copies.push((block.or(insides.get(&from).copied()).unwrap_or(from), slot.clone(), value));
                    }
                    slot
                }
            };
            self.slots.insert(phi, Home { slot, is_only_home: true });
        }
        for (block, slot, value) in copies {
            let builder = Builder::before(block.terminator());
            // A marker that does nothing, which later passes delete.
            self.first_copies.entry(block).or_insert_with(|| builder.freeze(Value::i32(0)));
            slot.store(&builder, value);
        }
    }

    /// If a loop's variable is dead once the region that gives its next value has run, the two share a slot. Returns the
    /// end of that region.
    fn early_place(&self, phi: Value, next: Value, from: Block) -> Option<Block> {
        let flow = self.flow;
        let id = flow.headed_by(flow.number(phi.block())?).filter(|&id| flow.contains(id, from))?;
        let index = self.region_of(next).filter(|_| !self.slots.contains_key(&next))?;
        let region = &self.parts.regions[index];
        let &[exit] = &region.exits[..] else { return None };
        let is_in_time =
            |block: Block| self.parts.owner(block) == Some(index) || flow.number(block) < flow.number(region.entry);
        let uses_in_time = |user: Value| {
            if user.is(Opcode::LLVMPHI) {
                user.incoming().into_iter().all(|(value, from)| value != phi || is_in_time(from))
            } else {
                is_in_time(user.block())
            }
        };
        let runs_once_a_trip = flow.loop_of[flow.number(region.entry)?] == id;
        (runs_once_a_trip && phi.users().into_iter().all(uses_in_time)).then_some(exit.inside)
    }

    fn slot_of(&mut self, value: Value) -> Slot {
        if let Some(home) = self.slots.get(&value) {
            return home.slot.clone();
        }
        let slot = self.new_slot(value);
        let after = value.next().filter(|_| !value.is(Opcode::LLVMPHI)).unwrap_or(value.block().first_ordinary());
        slot.store(&Builder::before(after), value);
        self.slots.insert(value, Home { slot: slot.clone(), is_only_home: false });
        slot
    }

    /// Gives a value as `user` should take it: itself, or a load from its slot.
    fn fetch(&mut self, value: Value, user: Value) -> Value {
        let is_at_hand = !value.is_instruction()
            || value.is(Opcode::LLVMAlloca)
            || (self.region_of(value) == self.region_of(user)
                && !self.slots.get(&value).is_some_and(|home| home.is_only_home));
        if is_at_hand {
            return value;
        }
        let block = self.parts.place_of_fetch(self.flow, user.block());
        if let Some(&load) = self.loads.get(&(block, value)) {
            return load;
        }
        let latest = self.first_copies.get(&block).copied();
        let before = match latest {
            Some(marker) if block != user.block() || !precedes(user, marker) => marker,
            _ if block == user.block() => user,
            _ => block.terminator(),
        };
        let load = self.slot_of(value).load(&Builder::before(before), self.divergence.shape(value), self.row_length);
        self.loads.insert((block, value), load);
        load
    }
}

fn precedes(first: Value, second: Value) -> bool {
    std::iter::successors(Some(first), |instruction| instruction.next()).any(|later| later == second)
}

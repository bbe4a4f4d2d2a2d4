//! What has no vector form runs once for each active lane, in a loop.

use std::cell::Cell;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Widener;
use super::values::wide;
use crate::analysis::{Divergence, Flow, Shape};
use crate::cpu::lower::slice;
use crate::llvm::{Builder, Opcode, Type, Unrolling, Value};

/// How many copies of accesses a kernel gets in place of loops. More take long to compile.
const MAX_UNROLLED_LANES: u32 = 256;

/// A function's accesses at scattered addresses, each with the number of loops around it.
pub fn scattered_accesses(function: Value, flow: &Flow, divergence: &Divergence) -> Vec<(Value, usize)> {
    let outer_depth = slice::region_depth(function).unwrap_or(0);
    let mut found = Vec::new();
    for (block, &id) in flow.blocks.iter().zip(&flow.loop_of) {
        for access in block.instructions() {
            if access.address().is_some_and(|address| divergence.shape(address).is_scattered()) {
                found.push((access, outer_depth + flow.loops[id].depth));
            }
        }
    }
    found
}

/// Numbers such accesses, innermost first.
pub fn rank(mut accesses: Vec<(Value, usize)>) -> FxHashMap<Value, u32> {
    accesses.sort_by_key(|&(_, depth)| Reverse(depth));
    accesses.into_iter().map(|(access, _)| access).zip(0..).collect()
}

/// Stack space for a varying value, whose lanes can be reached by number.
enum Buffer {
    /// `stored` is `ty`, or a whole number of bytes if that is an odd integer.
    Lanes {
        address: Value,
        ty: Type,
        stored: Type,
    },
    Members {
        members: Vec<Buffer>,
        ty: Type,
    },
}

impl Buffer {
    fn new(builder: &Builder, ty: Type, width: u32) -> Self {
        if ty.is_composite() {
            return Buffer::Members {
                members: ty.members().into_iter().map(|ty| Self::new(builder, ty, width)).collect(),
                ty,
            };
        }
        let stored = ty.int_bits().map_or(ty, |bits| Type::int(bits.next_power_of_two().max(8)));
        Buffer::Lanes { address: builder.local(stored.array(width.into())).set_alignment(64), ty, stored }
    }

    /// Writes one lane's value, or with no lane the whole vector.
    fn write(&self, builder: &Builder, lane: Option<Value>, value: Value) {
        match *self {
            Buffer::Lanes { address, stored, .. } => {
                let ty = if lane.is_some() { stored } else { stored.vector(value.ty().member_count()) };
                let address = lane.map_or(address, |lane| builder.gep(stored, address, &[lane]));
                builder.store(builder.cast(Opcode::LLVMZExt, value, ty), address).set_alignment(1);
            }
            Buffer::Members { ref members, .. } => {
                (0..)
                    .zip(members)
                    .for_each(|(index, member)| member.write(builder, lane, builder.extract(value, index)));
            }
        }
    }

    fn read_lane(&self, builder: &Builder, lane: Value) -> Value {
        match *self {
            Buffer::Lanes { address, ty, stored } => {
                builder.cast(Opcode::LLVMTrunc, builder.load(stored, builder.gep(stored, address, &[lane])), ty)
            }
            Buffer::Members { ref members, ty } => {
                builder.compose(ty, &members.iter().map(|member| member.read_lane(builder, lane)).collect::<Vec<_>>())
            }
        }
    }

    fn read_all(&self, builder: &Builder, wide: Type) -> Value {
        match *self {
            Buffer::Lanes { address, stored, .. } => {
                let loaded = builder.load(stored.vector(wide.member_count()), address).set_alignment(1);
                builder.cast(Opcode::LLVMTrunc, loaded, wide)
            }
            Buffer::Members { ref members, .. } => {
                let parts = members.iter().zip(wide.members()).map(|(member, wide)| member.read_all(builder, wide));
                builder.compose(wide, &parts.collect::<Vec<_>>())
            }
        }
    }
}

/// How to get a value for one lane. An address is cheaper to compute from its index than to keep as a vector.
enum Recipe {
    Strided(Value, i64),
    Computed(Value, Vec<Recipe>),
    Buffered(Buffer),
    Reloaded(Reloaded),
    /// A base, and the bytes from there.
    Offset(Value, Box<Recipe>),
}

/// Part of an address, which LLVM must really load from its buffer. Zen 4 mistakes one that comes straight from a
/// vector's lane for that of the last store, and then takes twenty times as long.
struct Reloaded {
    address: Value,
    ty: Type,
    /// Lanes of 32 bits are loaded in pairs. This holds the odd one.
    next: Cell<Option<Value>>,
}

impl Reloaded {
    /// Lanes must be read in order.
    fn read_lane(&self, builder: &Builder, lane: Value) -> Value {
        let load = |ty| builder.load(ty, builder.gep(self.ty, self.address, &[lane])).set_volatile(true);
        if self.ty != Type::int(32) {
            return load(self.ty);
        }
        self.next.take().unwrap_or_else(|| {
            let pair = load(Type::int(64));
            self.next.set(Some(builder.resize(builder.binary(Opcode::LLVMLShr, pair, Value::i64(32)), self.ty)));
            builder.resize(pair, self.ty)
        })
    }
}

impl Recipe {
    fn reloaded(self) -> Self {
        match self {
            Recipe::Buffered(Buffer::Lanes { address, ty, stored }) if ty == stored => {
                Recipe::Reloaded(Reloaded { address, ty, next: Cell::new(None) })
            }
            Recipe::Computed(step, operands) => {
                Recipe::Computed(step, operands.into_iter().map(Self::reloaded).collect())
            }
            Recipe::Offset(base, offsets) => Recipe::Offset(base, Box::new(offsets.reloaded())),
            other => other,
        }
    }
}

impl Widener<'_> {
    pub(super) fn replicate(&mut self, instruction: Value) -> Value {
        self.each_lane(instruction, |this, operands| this.scalar_operation(instruction, operands))
    }

    /// Runs `body` on an instruction's operands in each active lane, lowest first, and collects the results.
    pub(super) fn each_lane(&mut self, instruction: Value, body: impl Fn(&Self, &[Value]) -> Value) -> Value {
        let (builder, width) = (self.builder, self.lanes.width);
        let is_unrolled = self.is_unrolled(instruction);
        let reloads = is_unrolled && width > 1;
        let recipe = |operand| {
            let recipe = self.recipe(operand, instruction);
            if reloads && instruction.address() == Some(operand) { recipe.reloaded() } else { recipe }
        };
        let operands: Vec<Recipe> = instruction.operands().into_iter().map(recipe).collect();
        let results = instruction.is_used().then(|| Buffer::new(builder, instruction.ty(), width));
        let in_lane = |lane| {
            let result = body(self, &self.cook(&operands, lane));
            results.iter().for_each(|results| results.write(builder, Some(lane), result));
        };
        if is_unrolled {
            (0..width).for_each(|lane| in_lane(Value::i64(lane.into())));
        } else {
            self.for_active_lanes(in_lane);
        }
        results.map_or(Value::i32(0), |results| results.read_all(builder, wide(instruction.ty(), self.lanes)))
    }

    /// Makes several loads, or several stores, in each active lane, with as little code as it can. Returns what each loads.
    ///
    /// `address` gets a lane's `inputs`, which `user` could have as operands, and the number of an access.
    pub(super) fn access_in_cold_loop(
        &mut self,
        accesses: &[Value],
        user: Value,
        inputs: &[Value],
        address: impl Fn(&Self, &[Value], usize) -> Value,
    ) -> Vec<Value> {
        let builder = self.builder;
        let (loads, stores): (Vec<Value>, Vec<Value>) = accesses.iter().partition(|access| access.is(Opcode::LLVMLoad));
        let stored: Vec<Recipe> = stores.iter().map(|&store| self.recipe(store.operand(0), store)).collect();
        // A vector that only this loop needs must be made here, and not in the code that always runs.
        self.vectors.clear();
        let inputs: Vec<Recipe> = inputs.iter().map(|&input| self.recipe(input, user)).collect();
        let results: Vec<Buffer> = loads.iter().map(|load| Buffer::new(builder, load.ty(), self.lanes.width)).collect();
        self.for_lanes_of(self.mask_vector(self.mask), |lane| {
            let inputs = self.cook(&inputs, lane);
            for (index, (&load, result)) in loads.iter().zip(&results).enumerate() {
                result.write(builder, Some(lane), self.scalar_access(load, &[address(self, &inputs, index)]));
            }
            for (index, (&store, value)) in stores.iter().zip(self.cook(&stored, lane)).enumerate() {
                self.scalar_access(store, &[value, address(self, &inputs, index)]);
            }
        })
        .set_unrolling(Unrolling::Never);
        loads.iter().zip(results).map(|(load, result)| result.read_all(builder, wide(load.ty(), self.lanes))).collect()
    }

    pub(super) fn is_unrolled(&self, instruction: Value) -> bool {
        self.mask.is_none() && self.is_within_budget(instruction, MAX_UNROLLED_LANES)
    }

    /// Whether this access, and those that are more worth unrolling, have at most that many lanes in all.
    pub(super) fn is_within_budget(&self, access: Value, lanes: u32) -> bool {
        self.ranks.get(&access).is_some_and(|&rank| rank < lanes / self.lanes.width)
    }

    /// An operand of `user` as a scalar for each lane.
    pub(super) fn in_each_lane(&mut self, value: Value, user: Value) -> Vec<Value> {
        let recipe = [self.recipe(value, user)];
        (0..self.lanes.width).flat_map(|lane| self.cook(&recipe, Value::i64(lane.into()))).collect()
    }

    fn recipe(&mut self, value: Value, user: Value) -> Recipe {
        let is_address_step =
            matches!(value.opcode(), Some(Opcode::LLVMGetElementPtr | Opcode::LLVMSExt | Opcode::LLVMZExt));
        let is_recomputed = matches!(self.shape(value), Shape::Wrapping { .. }) && !value.is(Opcode::LLVMPHI);
        match self.shape(value) {
            shape if shape.is_uniform() => Recipe::Strided(self.held(value), 0),
            Shape::Strided { stride, .. } if self.lanes.rows() == 1 => Recipe::Strided(self.base(value, 0), stride),
            _ => {
                if let Some((base, offsets)) = self.local_offsets(value, user) {
                    Recipe::Offset(base, Box::new(Recipe::Buffered(self.buffer(offsets, Type::int(32)))))
                } else if is_recomputed || (is_address_step && value.block() == user.block()) {
                    let operands = value.operands().into_iter().map(|operand| self.recipe(operand, user));
                    Recipe::Computed(value, operands.collect())
                } else {
                    let lanes = self.vector(value);
                    Recipe::Buffered(self.buffer(lanes, value.ty()))
                }
            }
        }
    }

    fn buffer(&self, lanes: Value, ty: Type) -> Buffer {
        let buffer = Buffer::new(self.builder, ty, self.lanes.width);
        buffer.write(self.builder, None, lanes);
        buffer
    }

    fn cook(&self, recipes: &[Recipe], lane: Value) -> Vec<Value> {
        recipes.iter().map(|recipe| self.cook_one(recipe, lane)).collect()
    }

    fn cook_one(&self, recipe: &Recipe, lane: Value) -> Value {
        match *recipe {
            Recipe::Strided(same, 0) => same,
            Recipe::Strided(base, stride) => self.advance(base, lane, stride),
            Recipe::Computed(instruction, ref operands) => {
                self.scalar_operation(instruction, &self.cook(operands, lane))
            }
            Recipe::Offset(base, ref offsets) => self.builder.offset(base, self.cook_one(offsets, lane)),
            Recipe::Buffered(ref buffer) => buffer.read_lane(self.builder, lane),
            Recipe::Reloaded(ref reloaded) => reloaded.read_lane(self.builder, lane),
        }
    }

    fn for_active_lanes(&self, body: impl FnOnce(Value)) {
        match self.mask {
            Some(mask) => _ = self.for_lanes_of(mask, body),
            None => _ = self.builder.repeat(Value::i64(self.lanes.width.into()), body),
        }
    }

    /// Some lane of the mask is set. Returns the loop's branch back.
    fn for_lanes_of(&self, mask: Value, body: impl FnOnce(Value)) -> Value {
        let builder = self.builder;
        let all = builder.resize(self.bits(mask), Type::int(64));
        let (before, head, after) = (builder.block(), builder.new_block("lane"), builder.new_block("lanes_done"));
        builder.jump(head);
        builder.move_to_end(head);
        let remaining = builder.phi(all.ty(), &[(all, before)]);
        body(builder.intrinsic("llvm.cttz", &[all.ty()], &[remaining, Value::bool(true)]));
        let rest = builder.and(remaining, builder.sub(remaining, Value::i64(1)));
        remaining.add_incoming(rest, builder.block());
        let back = builder.branch(builder.non_zero(rest), head, after);
        builder.move_to_end(after);
        back
    }
}

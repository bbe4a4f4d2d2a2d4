//! How values are held, and changed from one form to another.

use rustc_hash::{FxHashMap, FxHashSet};

use super::agreement::is_transparent;
use super::{Mask, Widener};
use crate::analysis::{Divergence, Flow, Lanes, Shape};
use crate::cpu::lower::suspend::lasting_variable;
use crate::llvm::{Builder, Opcode, Type, Value};

/// The type that holds a varying value. A composite becomes a struct of its members' vectors.
pub fn wide(ty: Type, lanes: Lanes) -> Type {
    if ty.is_void() {
        ty
    } else if ty.is_composite() {
        Type::structure(&ty.members().into_iter().map(|member| wide(member, lanes)).collect::<Vec<_>>())
    } else {
        ty.vector(lanes.width)
    }
}

/// The values that are needed outside the block that computes them.
pub fn crossing_blocks(flow: &Flow, divergence: &Divergence) -> FxHashSet<Value> {
    let mut crossing = FxHashSet::default();
    for instruction in flow.blocks.iter().flat_map(|block| block.instructions()).rev() {
        // A wrapping address or a condition may be worked out again, from its operands, where it is used.
        let is_recomputed =
            |user: Value| matches!(divergence.shape(user), Shape::Wrapping { .. }) || is_transparent(user);
        let recomputed = |user: Value| crossing.contains(&user) && is_recomputed(user);
        let is_elsewhere =
            |user: Value| user.block() != instruction.block() || user.is(Opcode::LLVMPHI) || recomputed(user);
        if instruction.users().into_iter().any(is_elsewhere) {
            crossing.insert(instruction);
        }
    }
    crossing
}

impl Widener<'_> {
    pub(super) fn shape(&self, value: Value) -> Shape {
        self.divergence.shape(value)
    }

    pub(super) fn held_type(&self, value: Value) -> Type {
        match self.shape(value) {
            Shape::Unknown | Shape::Uniform { .. } => value.ty(),
            Shape::Strided { .. } => value.ty().array(self.lanes.rows().into()),
            Shape::Wrapping { .. } | Shape::Varying => wide(value.ty(), self.lanes),
        }
    }

    pub(super) fn define(&mut self, instruction: Value, held: Value) {
        // Kept as constants, lane numbers let a shuffle's pattern be known here.
        if held.is_constant() && !self.depends_on_mask(instruction) {
            self.everywhere.insert(instruction, held);
        }
        self.held.insert(instruction, held);
        if self.crosses_blocks.contains(&instruction) {
            self.builder.store(held, self.variable(instruction));
        }
    }

    /// Whether another copy of this instruction, under another mask, may give another value.
    fn depends_on_mask(&self, instruction: Value) -> bool {
        let is_fixed = |operand: &Value| !operand.is_instruction() || self.everywhere.contains_key(operand);
        crate::primitive::Primitive::called_by(instruction).is_some() || !instruction.operands().iter().all(is_fixed)
    }

    fn variable(&mut self, value: Value) -> Value {
        let (builder, ty) = (self.builder, self.held_type(value));
        *self.variables.entry(value).or_insert_with(|| lasting_variable(builder, ty))
    }

    pub(super) fn arrival(&mut self, phi: Value) -> Value {
        let (builder, ty) = (self.builder, self.held_type(phi));
        *self.arrivals.entry(phi).or_insert_with(|| lasting_variable(builder, ty))
    }

    /// Without this, a block that is skipped would seem to pass on its values from the iteration before.
    pub(super) fn forget_between_iterations(&self) {
        for &(id, start) in &self.iteration_starts {
            let builder = Builder::before(start.terminator());
            let range = self.flow.loops[id].blocks.clone();
            for block in range.clone().filter(|&block| self.flow.loop_of[block] == id) {
                for instruction in self.flow.blocks[block].instructions() {
                    let arrival = self.arrivals.get(&instruction).filter(|_| block != range.start);
                    for &variable in self.variables.get(&instruction).into_iter().chain(arrival) {
                        builder.store(variable.allocated_type().poison(), variable);
                    }
                }
            }
        }
    }

    pub(super) fn held(&mut self, value: Value) -> Value {
        if let Some(&held) = self.held.get(&value).or(self.everywhere.get(&value)) {
            return held;
        }
        if !value.is_instruction() {
            return value;
        }
        let held = self.builder.load(self.held_type(value), self.variable(value));
        self.held.insert(value, held);
        held
    }

    /// The held form of an exact value, from each row's base.
    pub(super) fn hold_rows(&mut self, value: Value, mut base: impl FnMut(&mut Self, u32) -> Value) -> Value {
        if self.shape(value).is_uniform() {
            return base(self, 0);
        }
        let bases: Vec<Value> = (0..self.lanes.rows()).map(|row| base(self, row)).collect();
        self.builder.compose(self.held_type(value), &bases)
    }

    /// What an exact value is in a row's first lane.
    pub(super) fn base(&mut self, value: Value, row: u32) -> Value {
        let held = self.held(value);
        if self.shape(value).is_uniform() { held } else { self.builder.extract(held, row) }
    }

    /// `value + steps * stride`, for numbers and pointers.
    pub(super) fn advance(&self, value: Value, steps: Value, stride: i64) -> Value {
        let builder = self.builder;
        let is_pointer = value.ty().scalar().is_pointer();
        let index = if steps.ty().is_vector() { Type::int(64).vector(self.lanes.width) } else { Type::int(64) };
        let ty = if is_pointer { index } else { value.ty() };
        let distance = builder.mul(builder.resize(steps, ty), ty.constant(stride));
        match (distance.is_zero(), is_pointer) {
            (true, _) => value,
            (false, true) => builder.offset(value, distance),
            (false, false) => builder.add(value, distance),
        }
    }

    /// A value that has a stride, in one lane of a row.
    pub(super) fn in_lane(&mut self, value: Value, row: u32, lane: Value) -> Value {
        self.compute_in_lane(value, row, lane, &mut FxHashMap::default())
    }

    fn compute_in_lane(&mut self, value: Value, row: u32, lane: Value, known: &mut FxHashMap<Value, Value>) -> Value {
        if let Some(&computed) = known.get(&value) {
            return computed;
        }
        let shape = self.shape(value);
        if shape.is_exact() {
            let base = self.base(value, row);
            return if shape.is_flat() { base } else { self.advance(base, lane, shape.stride().unwrap_or(0)) };
        }
        if value.is(Opcode::LLVMPHI) || value.is(Opcode::LLVMLoad) {
            let lane = self.builder.add(lane, Value::i32(row * self.lanes.row_length));
            return self.builder.extract_lane(self.held(value), lane);
        }
        let operands: Vec<Value> =
            value.operands().into_iter().map(|operand| self.compute_in_lane(operand, row, lane, known)).collect();
        *known.entry(value).or_insert(self.scalar_operation(value, &operands))
    }

    pub(super) fn vector(&mut self, value: Value) -> Value {
        if let Some(&vector) = self.vectors.get(&value) {
            return vector;
        }
        let vector = match self.shape(value) {
            Shape::Unknown | Shape::Uniform { .. } => {
                let held = self.held(value);
                self.splat(held)
            }
            Shape::Strided { stride, .. } => {
                let bases: Vec<Value> = (0..self.lanes.rows()).map(|row| self.base(value, row)).collect();

                self.advance(self.spread_rows(&bases), self.steps_along_rows(), stride)
            }
            Shape::Wrapping { .. } | Shape::Varying => self.held(value),
        };
        self.vectors.insert(value, vector);
        vector
    }

    /// Each lane's number within its row.
    pub(super) fn steps_along_rows(&self) -> Value {
        Value::vector(&(0..self.lanes.width).map(|lane| Value::i32(lane % self.lanes.row_length)).collect::<Vec<_>>())
    }

    /// Emits code on a side path, whose values the code after it cannot use.
    pub(super) fn aside<T>(&mut self, emit: impl FnOnce(&mut Self) -> T) -> T {
        let known = (self.held.clone(), self.vectors.clone());
        let result = emit(self);
        (self.held, self.vectors) = known;
        result
    }

    pub(super) fn splat(&self, value: Value) -> Value {
        let (builder, ty) = (self.builder, value.ty());
        if !ty.is_composite() {
            return builder.splat(value, self.lanes.width);
        }
        let members: Vec<Value> =
            (0..ty.member_count()).map(|index| self.splat(builder.extract(value, index))).collect();
        builder.compose(wide(ty, self.lanes), &members)
    }

    /// A vector that has each of these values all along its row.
    pub(super) fn spread_rows(&self, values: &[Value]) -> Value {
        self.concatenate(values.iter().map(|&value| self.builder.splat(value, self.lanes.row_length)).collect())
    }

    pub(super) fn concatenate(&self, mut parts: Vec<Value>) -> Value {
        while parts.len() > 1 {
            let pair = |pair: &[Value]| self.builder.shuffle(pair[0], pair[1], 0..2 * pair[0].ty().member_count());
            parts = parts.chunks(2).map(pair).collect();
        }
        parts[0]
    }

    pub(super) fn row(&self, vector: Value, row: u32) -> Value {
        let length = self.lanes.row_length;
        if self.lanes.rows() == 1 { vector } else { self.builder.pick(vector, row * length..(row + 1) * length) }
    }

    /// Chooses between two varying values, lane by lane or as a whole.
    pub(super) fn blend(&self, condition: Value, then: Value, otherwise: Value) -> Value {
        let (builder, ty) = (self.builder, then.ty());
        if !ty.is_struct() {
            return builder.select(condition, then, otherwise);
        }
        let member = |index| self.blend(condition, builder.extract(then, index), builder.extract(otherwise, index));
        builder.compose(ty, &(0..ty.member_count()).map(member).collect::<Vec<_>>())
    }

    /// Writes the active lanes of a varying variable.
    pub(super) fn assign(&self, variable: Value, value: Value, mask: Mask) {
        let old = || self.builder.load(value.ty(), variable);
        self.builder.store(mask.map_or(value, |mask| self.blend(mask, value, old())), variable);
    }

    pub(super) fn mask_vector(&self, mask: Mask) -> Value {
        mask.unwrap_or_else(|| Type::int(1).vector(self.lanes.width).constant(1))
    }

    pub(super) fn bits(&self, mask: Value) -> Value {
        self.builder.bitcast(mask, Type::int(mask.ty().member_count()))
    }

    pub(super) fn any(&self, mask: Value) -> Value {
        self.builder.non_zero(self.bits(mask))
    }

    pub(super) fn all(&self, mask: Value) -> Value {
        let bits = self.bits(mask);
        self.builder.equal(bits, bits.ty().constant(-1))
    }

    /// The number of the first lane that is set; of the one past the end if none is.
    pub(super) fn first_lane(&self, mask: Mask) -> Value {
        let Some(bits) = mask.map(|mask| self.bits(mask)) else { return Value::i32(0) };
        self.builder
            .resize(self.builder.intrinsic("llvm.cttz", &[bits.ty()], &[bits, Value::bool(false)]), Type::int(32))
    }

    pub(super) fn freeze(&self, value: Value) -> Value {
        let is_plain = |constant: Value| {
            !constant.is_undef() && (0..).map_while(|i| constant.member(i)).all(|lane| !lane.is_undef())
        };
        let needs_none =
            value.is_constant() && if value.ty().is_vector() { is_plain(value) } else { !value.is_undef() };
        if needs_none { value } else { self.builder.freeze(value) }
    }
}

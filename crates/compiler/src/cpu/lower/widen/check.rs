//! A checked kernel's hooks: one call for the whole wave, with its operands in the [`Exchange`].

use std::mem::offset_of;

use rosehip_abi::check::{Exchange, Form, HAS_TAINTS, MAX_LANES, THREAD_BITS};
use rosehip_abi::kernel::Launch;

use super::Widener;
use crate::cpu::check::{COMPUTED, Hook};
use crate::cpu::context::{Context, grid_size, load_fixed};
use crate::llvm::{Opcode, Type, Value};

/// A field of [`Form`], in the word that holds them all.
fn form_field(offset: usize, value: u64) -> u64 {
    value << (8 * offset)
}

impl Widener<'_> {
    pub(super) fn hook(&mut self, hook: Hook, call: Value) -> Value {
        let launch = Context::Launch.parameter(self.function);
        let exchange = load_fixed(self.builder, Type::pointer(), launch, offset_of!(Launch, exchange));
        match hook {
            Hook::Load => self.checked_load(exchange, call),
            Hook::Store => self.checked_store(exchange, call),
            Hook::Admit => self.admit(exchange, call),
            Hook::Copy => self.checked_copy(exchange, call),
            Hook::Event => self.event(exchange, call),
        }
    }

    fn put(&self, exchange: Value, offset: usize, value: Value) {
        self.builder.store(value, self.builder.offset(exchange, Value::i64(offset as u64))).set_alignment(1);
    }

    fn put_lanes(&mut self, exchange: Value, offset: usize, value: Value) {
        let lanes = self.vector(value);
        self.put(exchange, offset, lanes);
    }

    fn get(&self, exchange: Value, offset: usize, ty: Type) -> Value {
        self.builder.load(ty, self.builder.offset(exchange, Value::i64(offset as u64))).set_alignment(1)
    }

    /// A hook stores 32 bytes at a time, and a wider load would have to wait until they reach the cache.
    fn get_in_pieces(&self, exchange: Value, offset: usize, element: Type, count: u32) -> Value {
        const PIECE_BYTES: u32 = 32;
        let length = PIECE_BYTES / self.layout.size(element) as u32;
        if count <= length || !count.is_power_of_two() {
            return self.get(exchange, offset, element.vector(count));
        }
        let piece = |index| self.get(exchange, offset + (index * PIECE_BYTES) as usize, element.vector(length));
        self.concatenate((0..count / length).map(|index| piece(index).set_volatile(true)).collect())
    }

    /// From an array by lane, as the call's result is held.
    fn get_lanes(&self, exchange: Value, offset: usize, ty: Type, call: Value) -> Value {
        if self.shape(call).is_uniform() {
            self.get(self.builder.gep(ty, exchange, &[self.first_lane(self.mask)]), offset, ty)
        } else {
            self.get(exchange, offset, ty.vector(self.lanes.width))
        }
    }

    /// `rest` is the base and the form.
    fn call_hook(&self, exchange: Value, call: Value, lanes: Value, rest: [Value; 2]) -> Value {
        let (builder, word) = (self.builder, Type::int(64));
        let part = |part: Context| builder.resize(part.parameter(self.function), word);
        let size = |axis| builder.resize(grid_size(builder, Context::Launch.parameter(self.function), axis), word);
        let row = builder.add(builder.mul(part(Context::BlockZ), size(1)), part(Context::BlockY));
        let block = builder.add(builder.mul(row, size(0)), part(Context::BlockX));
        let thread = builder.mul(part(Context::Wave), Value::i64(self.lanes.width.into()));
        let first = builder.or(builder.shl(block, Value::i64(THREAD_BITS.into())), thread);
        let arguments = [exchange, call.operand(0), builder.resize(self.bits(lanes), word), first, rest[0], rest[1]];
        let hooks = load_fixed(builder, Type::pointer(), exchange, offset_of!(Exchange, hooks));
        let hook = builder.load(Type::pointer(), builder.gep(Type::pointer(), hooks, &[call.operand(0)]));
        builder.call_pointer(Type::void().function(&arguments.map(Value::ty)), hook, &arguments)
    }

    /// Writes the addresses and calls the hook. If the lanes of each row share an address, it gives the rows' length.
    fn access_hook(&mut self, exchange: Value, call: Value, more_form: Value) -> Option<u32> {
        let (address, base) = (call.operand(1), Hook::base(call));
        let stride = self.address_stride(address).and_then(|stride| i32::try_from(stride).ok());
        let stride = stride.filter(|&stride| stride != 0 || !self.may_wrap(address));
        let has_bases = !self.shape(base).is_uniform();
        let stored = if Hook::called_by(call) == Some(Hook::Store) { Hook::stored(call).0 } else { Vec::new() };
        let is_uniform = stored.iter().chain([&address, &base]).all(|&value| self.shape(value).is_uniform());
        let row_length = match stride {
            _ if self.shape(address).is_uniform() => self.lanes.width,
            Some(_) if !has_bases => self.lanes.row_length,
            _ => 1,
        };
        if row_length == 1 {
            self.put_lanes(exchange, offset_of!(Exchange, addresses), address);
        } else {
            for row in 0..self.lanes.width / row_length {
                let first = self.row_address(address, row);
                self.put(exchange, offset_of!(Exchange, addresses) + row as usize * size_of::<usize>(), first);
            }
        }
        let mut rows = Value::i64(form_field(offset_of!(Form, row_length), row_length.into()));
        if row_length > 1 && self.may_wrap(address) {
            let wraps = self.builder.not(self.test_rows(address));
            self.builder.when(wraps, || {
                self.aside(|this| this.put_lanes(exchange, offset_of!(Exchange, addresses), address));
            });
            rows = self.builder.select(wraps, Value::i64(form_field(offset_of!(Form, row_length), 1)), rows);
        }
        let base = if has_bases {
            self.put_lanes(exchange, offset_of!(Exchange, bases), base);
            Type::pointer().zero()
        } else {
            self.held(base)
        };
        let form = form_field(offset_of!(Form, stride), (stride.unwrap_or(0) as u32).into())
            | form_field(offset_of!(Form, has_bases), has_bases.into())
            | form_field(offset_of!(Form, is_uniform), is_uniform.into());
        let form = self.builder.or(self.builder.or(Value::i64(form), rows), more_form);
        self.call_hook(exchange, call, self.mask_vector(self.mask), [base, form]);
        (stride == Some(0) && (row_length > 1 || self.lanes.width == 1)).then_some(row_length)
    }

    fn checked_load(&mut self, exchange: Value, call: Value) -> Value {
        let (builder, width) = (self.builder, self.lanes.width);
        let (count, ty) = (call.ty().member_count() / 2, call.ty().member(0));
        let shared_by = self.access_hook(exchange, call, Value::i64(0));
        let values = offset_of!(Exchange, values);
        let value = |member: u32| {
            let in_lane = |lane: u32| {
                self.get(exchange, values + (lane * count + member) as usize * self.layout.size(ty) as usize, ty)
            };
            match shared_by {
                _ if self.shape(call).is_uniform() => in_lane(0),
                Some(length) => self
                    .concatenate((0..width / length).map(|row| builder.splat(in_lane(row * length), length)).collect()),
                None => {
                    let all = self.get_in_pieces(exchange, values, ty, width * count);
                    builder.pick(all, (0..width).map(|lane| lane * count + member))
                }
            }
        };
        let taint = |member: u32| {
            self.get_lanes(
                exchange,
                offset_of!(Exchange, loaded_taints) + member as usize * MAX_LANES,
                Type::int(8),
                call,
            )
        };
        builder.compose(self.held_type(call), &(0..count).map(value).chain((0..count).map(taint)).collect::<Vec<_>>())
    }

    /// Gives their part of the form.
    fn put_taints(&mut self, exchange: Value, call: Value) -> Value {
        let (builder, taints) = (self.builder, Hook::stored(call).1);
        if taints.iter().all(|taint| taint.is_zero()) {
            return Value::i64(0);
        }
        let taints: Vec<Value> = taints.into_iter().map(|taint| self.vector(taint)).collect();
        for (member, &taint) in taints.iter().enumerate() {
            self.put(exchange, offset_of!(Exchange, stored_taints) + member * MAX_LANES, taint);
        }
        let any = taints[1..].iter().fold(taints[0], |any, &taint| builder.or(any, taint));
        let has_taints = self.any(builder.and(builder.non_zero(self.freeze(any)), self.mask_vector(self.mask)));
        let computed = call.operand(COMPUTED).as_unsigned().unwrap_or(0) | u64::from(HAS_TAINTS);
        builder.select(has_taints, Value::i64(form_field(offset_of!(Form, computed), computed)), Value::i64(0))
    }

    fn checked_store(&mut self, exchange: Value, call: Value) -> Value {
        let mut members: Vec<Value> = Hook::stored(call).0.into_iter().map(|member| self.vector(member)).collect();
        let (count, width) = (members.len() as u32, self.lanes.width);
        members.resize(members.len().next_power_of_two(), members[0].ty().poison());
        let by_lane = (0..width * count).map(|index| index % count * width + index / count);
        self.put(exchange, offset_of!(Exchange, values), self.builder.pick(self.concatenate(members), by_lane));
        let lanes = self.builder.resize(self.bits(self.mask_vector(self.mask)), Type::int(64));
        self.put(exchange, offset_of!(Exchange, storing_lanes), lanes);
        let form = self.put_taints(exchange, call);
        self.access_hook(exchange, call, form);
        call
    }

    fn admit(&mut self, exchange: Value, call: Value) -> Value {
        let form = self.put_taints(exchange, call);
        self.access_hook(exchange, call, form);
        let distance = self.get_lanes(exchange, offset_of!(Exchange, details), Type::int(64), call);
        let taint = self.get_lanes(exchange, offset_of!(Exchange, loaded_taints), Type::int(8), call);
        self.builder.compose(self.held_type(call), &[distance, taint])
    }

    fn checked_copy(&mut self, exchange: Value, call: Value) -> Value {
        let arrays = [
            offset_of!(Exchange, addresses),
            offset_of!(Exchange, bases),
            offset_of!(Exchange, sources),
            offset_of!(Exchange, source_bases),
            offset_of!(Exchange, details),
        ];
        (1..).zip(arrays).for_each(|(index, array)| self.put_lanes(exchange, array, call.operand(index)));
        self.call_hook(exchange, call, self.mask_vector(self.mask), nothing())
    }

    fn event(&mut self, exchange: Value, call: Value) -> Value {
        let (builder, condition, detail) = (self.builder, call.operand(1), call.operand(2));
        let announce = |this: &Self, lanes| this.call_hook(exchange, call, lanes, nothing());
        if condition.is_zero() {
            return call;
        }
        if detail.is_undef() && condition == Value::bool(true) {
            return announce(self, self.mask_vector(self.mask));
        }
        let conditions = self.vector(condition);
        let lanes = builder.and(self.freeze(conditions), self.mask_vector(self.mask));
        // A narrow detail is extended only when it is needed.
        let is_extended = detail.is(Opcode::LLVMZExt) && detail.is_instruction() && detail.block() == call.block();
        let details = self.vector(if is_extended { detail.operand(0) } else { detail });
        builder.when(self.any(lanes), || {
            let details = builder.resize(details, Type::int(64).vector(self.lanes.width));
            self.put(exchange, offset_of!(Exchange, details), details);
            announce(self, lanes);
        });
        call
    }
}

/// The base and form of a hook that takes neither.
fn nothing() -> [Value; 2] {
    [Type::pointer().zero(), Value::i64(0)]
}

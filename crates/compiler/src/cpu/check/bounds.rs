//! Keeps accesses within private arrays and constant tables, whose sizes the compiler knows.

use std::cmp::Reverse;

use anyhow::Result;
use rosehip_abi::check::{Action, Array};
use rustc_hash::FxHashMap;

use super::Sites;
use super::provenance::{Bases, Root, split};
use crate::analysis::origins;
use crate::cpu::lower::bulk::is_bulk;
use crate::cpu::lower::extract::SHARED;
use crate::cpu::lower::private::offset_in;
use crate::llvm::{Builder, Layout, Module, Opcode, Type, Value};
use crate::semantics::offsets;

const KEEP: &str = "cpu.keep";

/// Also promotes variables to registers, which would otherwise delete an overrun at a constant index.
pub fn guard(module: &Module, sites: &mut Sites) -> Result<()> {
    // Structs of pointers go first, such as a lambda's captures: that shows which array each access is to.
    let keep = module.declare(KEEP, Type::void().function(&[Type::pointer()]));
    let instructions = || module.instructions();
    let is_kept = |ty: Type| !holds_pointer(ty) || (ty.is_composite() && !ty.is_struct());
    for array in instructions().filter(|i| i.is(Opcode::LLVMAlloca) && is_kept(i.allocated_type())) {
        array.next().into_iter().for_each(|next| _ = Builder::before(next).call(keep, &[array]));
    }
    module.run_passes("function(sroa)", None)?;
    keep.users().into_iter().for_each(Value::erase);

    let mut guard =
        Guard { module, layout: module.layout(), sites, spare_bytes: FxHashMap::default(), bases: Bases::default() };
    instructions().collect::<Vec<_>>().into_iter().for_each(|instruction| guard.instruction(instruction));
    for (array, spare_bytes) in guard.spare_bytes {
        let bytes = object_bytes(array, guard.layout).unwrap_or(0).next_multiple_of(array.alignment().into());
        let larger = Builder::before(array).alloca(Type::int(8).array(bytes + spare_bytes));
        array.replace_with(larger.set_alignment(array.alignment()));
    }
    module.run_passes("function(sroa)", None)
}

fn holds_pointer(ty: Type) -> bool {
    match ty.is_composite() {
        true if ty.is_struct() => ty.members().into_iter().any(holds_pointer),
        true => holds_pointer(ty.element()),
        false => ty.is_pointer(),
    }
}

pub fn object_bytes(object: Value, layout: Layout) -> Option<u64> {
    if object.is(Opcode::LLVMAlloca) {
        return Some(layout.size(object.allocated_type()) * object.operand(0).as_unsigned()?);
    }
    let is_table = object.is_variable() && !object.is_declaration() && object.tag(SHARED).is_none();
    (is_table && Root::of(object, layout) == Root::Unwatched).then(|| layout.size(object.value_type()))
}

/// An object, and its size in bytes.
type Object = (Value, u64);

struct Guard<'a> {
    module: &'a Module,
    layout: Layout,
    sites: &'a mut Sites,
    /// What each array needs beyond its end, where bad stores are sent.
    spare_bytes: FxHashMap<Value, u64>,
    bases: Bases,
}

impl Guard<'_> {
    fn instruction(&mut self, instruction: Value) {
        if is_bulk(instruction) {
            let pointers = (0..2).filter(|&index| instruction.operand(index).ty().is_pointer());
            pointers.for_each(|index| self.operand(instruction, index, instruction.operand(2), index == 0));
        } else if instruction.address().is_some() {
            let bytes = Value::i64(self.layout.bits(instruction.accessed_type()).div_ceil(8));
            let index = instruction.is(Opcode::LLVMStore).into();
            self.operand(instruction, index, bytes, !instruction.is(Opcode::LLVMLoad));
        }
    }

    fn operand(&mut self, access: Value, index: u32, length: Value, writes: bool) {
        let sized = |object| Some((object, object_bytes(object, self.layout)?));
        let objects: Option<Vec<_>> = origins(access.operand(index)).into_iter().map(sized).collect();
        match objects.as_deref() {
            None | Some([]) => {}
            Some(&[only]) => self.in_one(access, index, length, writes, only),
            Some(several) => self.in_one_of(access, index, length, writes, several),
        }
    }

    fn offset(&self, builder: &Builder, base: Value, address: Value, is_private: bool) -> Value {
        let offset = offset_in(builder, self.layout, base, address);
        builder.freeze(if is_private { offsets::wrap(builder, offset) } else { offset })
    }

    /// Reports the access if it is outside the object, and says whether it is.
    fn judge(
        &mut self,
        access: Value,
        [offset, length, applies]: [Value; 3],
        writes: bool,
        (object, object_bytes): Object,
    ) -> Value {
        let builder = Builder::before(access);
        let (size, wide_length) = (Value::i64(object_bytes), builder.resize(length, Type::int(64)));
        let is_outside =
            builder.or(builder.below(size, wide_length), builder.below(builder.sub(size, wide_length), offset));
        let is_bad = builder.and(builder.and(is_outside, builder.non_zero(wide_length)), applies);
        let array = if object.is_variable() { Array::Table(object.name()) } else { Array::Private };
        let overrun = Action::Overrun { array, object_bytes, bytes: length.as_unsigned(), writes };
        self.sites.event_if(self.module, access, overrun, is_bad, offset);
        is_bad
    }

    /// The object is chosen at run time, as when two buffers are swapped.
    fn in_one_of(&mut self, access: Value, index: u32, length: Value, writes: bool, objects: &[Object]) {
        let (address, builder) = (access.operand(index), Builder::before(access));
        let base = self.bases.of(address);
        let is_private = objects.iter().all(|(object, _)| object.is(Opcode::LLVMAlloca));
        let offset = self.offset(&builder, base, address, is_private);
        let (mut is_bad, mut is_open, mut objects) = (Value::bool(false), Value::bool(true), objects.to_vec());
        // Arrays that are never alive together may share an address, and then the largest counts.
        objects.sort_by_key(|&(_, bytes)| Reverse(bytes));
        for object in objects {
            let is_this = builder.and(is_open, builder.freeze(builder.equal(base, object.0)));
            is_bad = builder.or(is_bad, self.judge(access, [offset, length, is_this], writes, object));
            is_open = builder.xor(is_open, is_this);
        }
        if is_bulk(access) {
            access.set_operand(2, builder.select(is_bad, access.operand(2).ty().zero(), access.operand(2)));
        } else {
            let elsewhere = builder.local(access.accessed_type()).set_alignment(access.alignment());
            access.set_operand(index, builder.select(is_bad, elsewhere, address));
        }
    }

    fn in_one(&mut self, access: Value, index: u32, length: Value, writes: bool, (object, object_bytes): Object) {
        let (address, layout) = (access.operand(index), self.layout);
        let (start, constant) = split(address, layout);
        let end = length.as_unsigned().and_then(|length| u64::try_from(constant).ok()?.checked_add(length));
        if start == object && end.is_some_and(|end| end <= object_bytes) {
            return;
        }
        let builder = Builder::before(access);
        let offset = self.offset(&builder, object, address, object.is(Opcode::LLVMAlloca));
        let is_bad = self.judge(access, [offset, length, Value::bool(true)], writes, (object, object_bytes));
        let fitting = length.as_unsigned().filter(|&length| length <= object_bytes);
        if is_bulk(access) && fitting.is_none() {
            return access.set_operand(2, builder.select(is_bad, length.ty().zero(), length));
        }
        let mut elsewhere = 0;
        if (writes || fitting.is_none()) && object.is(Opcode::LLVMAlloca) {
            let spare = self.spare_bytes.entry(object).or_default();
            *spare = length.as_unsigned().unwrap_or(0).max(*spare);
            elsewhere = object_bytes.next_multiple_of(object.alignment().into());
        }
        access.set_operand(index, builder.offset(object, builder.select(is_bad, Value::i64(elsewhere), offset)));
    }
}

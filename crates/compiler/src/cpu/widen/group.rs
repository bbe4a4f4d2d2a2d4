//! Accesses to all the fields of an array of small structs, such as `float4`, become one access and some shuffles.

use rustc_hash::FxHashMap;

use super::Widener;
use crate::llvm::{Opcode, Value};

const MAX_FIELDS: i64 = 8;

/// For each access of a block that belongs to a group, the group's accesses in the order of their addresses.
pub type Groups = FxHashMap<Value, Vec<Value>>;

pub fn accessed_value(access: Value) -> Value {
    if access.is(Opcode::LLVMStore) { access.operand(0) } else { access }
}

impl Widener<'_> {
    /// Loads that no write parts, and stores that no other access parts.
    pub(super) fn find_groups(&self, instructions: &[Value]) -> Groups {
        let mut groups = Groups::default();
        let touches_memory = |instruction: &Value| {
            let is_pure_call = || {
                instruction
                    .callee()
                    .is_some_and(|f| f.number_attribute(crate::llvm::Place::Function, "memory") == Some(0))
            };
            instruction.address().is_some()
                || instruction.is_atomic()
                || (instruction.is(Opcode::LLVMCall) && !is_pure_call())
        };
        let is_plain = |access: Value, opcode| access.is(opcode) && !access.is_volatile() && !access.is_atomic();
        let base = |access: Value| self.field(access).map(|(base, _)| base);
        let accesses: Vec<Value> = instructions.iter().copied().filter(touches_memory).collect();
        let may_swap = |&first: &Value, &second: &Value| {
            [first, second].iter().all(|&access| is_plain(access, Opcode::LLVMLoad))
                || ([first, second].iter().all(|&access| is_plain(access, Opcode::LLVMStore))
                    && base(first) == base(second))
        };
        for run in accesses.chunk_by(may_swap).filter(|run| run.len() > 1) {
            let mut by_base: FxHashMap<Value, Vec<(i64, Value)>> = FxHashMap::default();
            for (&access, (base, offset)) in run.iter().filter_map(|access| Some((access, self.field(*access)?))) {
                by_base.entry(base).or_default().push((offset, access));
            }
            for mut fields in by_base.into_values() {
                fields.sort_by_key(|&(offset, _)| offset);
                if self.fill_their_stride(&fields) {
                    let members: Vec<Value> = fields.into_iter().map(|(_, access)| access).collect();
                    groups.extend(members.iter().map(|&member| (member, members.clone())));
                }
            }
        }
        groups
    }

    /// An access's address, as a base and a constant.
    fn field(&self, access: Value) -> Option<(Value, i64)> {
        let (mut base, mut offset) = (access.address()?, 0_i64);
        while base.is_instruction() && base.is(Opcode::LLVMGetElementPtr) {
            let (constant, terms) = self.layout.offsets(base);
            if !terms.is_empty() {
                break;
            }
            (base, offset) = (base.operand(0), offset.wrapping_add(constant));
        }
        Some((base, offset))
    }

    fn fill_their_stride(&self, fields: &[(i64, Value)]) -> bool {
        let ((first_offset, first), count) = (fields[0], fields.len() as i64);
        let Some(bytes) = self.element_bytes(accessed_value(first).ty()) else { return false };
        let is_in_place = |(index, &(offset, access)): (i64, &(i64, Value))| {
            let ty = accessed_value(access).ty();
            offset == first_offset.wrapping_add(index * bytes)
                && !ty.is_pointer()
                && self.element_bytes(ty) == Some(bytes)
        };
        (2..=MAX_FIELDS).contains(&count)
            && (0..).zip(fields).all(is_in_place)
            && first.address().and_then(|address| self.address_stride(address)) == Some(count * bytes)
    }

    /// Where a row's structs start, from the address of one field.
    fn structs(&mut self, group: &[Value], member: Value, row: u32) -> Value {
        let field = group.iter().position(|&access| access == member).unwrap_or(0) as u32;
        let there = self.row_address(member.operand(member.is(Opcode::LLVMStore).into()), row);
        self.advance(there, Value::i32(field), -(self.layout.size(accessed_value(member).ty()) as i64))
    }

    /// Loads the whole group when `first` is reached.
    pub(super) fn load_group(&mut self, group: &[Value], first: Value) {
        let (builder, count, length) = (self.builder, group.len() as u32, self.lanes.row_length);
        let rows = 0..self.lanes.rows();
        let row =
            |row| builder.load(first.ty().vector(count * length), self.structs(group, first, row)).set_alignment(1);
        let rows: Vec<Value> = rows.map(row).collect();
        for (field, &load) in (0..).zip(group) {
            let fields = rows.iter().map(|&row| builder.pick(row, (0..length).map(|lane| lane * count + field)));
            let lanes = builder.bitcast(self.concatenate(fields.collect()), load.ty().vector(self.lanes.width));
            self.define(load, lanes);
        }
    }

    /// Stores the whole group when `last` is reached.
    pub(super) fn store_group(&mut self, group: &[Value], last: Value) {
        let (builder, count, length) = (self.builder, group.len() as u32, self.lanes.row_length);
        let ty = last.operand(0).ty().vector(self.lanes.width);
        let mut fields: Vec<Value> =
            group.iter().map(|store| builder.bitcast(self.vector(store.operand(0)), ty)).collect();
        fields.resize(group.len().next_power_of_two(), ty.poison());
        for row in 0..self.lanes.rows() {
            let apart = self.concatenate(fields.iter().map(|&field| self.row(field, row)).collect());
            let together = builder.pick(apart, (0..count * length).map(|place| place % count * length + place / count));
            builder.store(together, self.structs(group, last, row)).set_alignment(1);
        }
    }
}

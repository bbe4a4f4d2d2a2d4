//! Accesses of one thread to neighbouring addresses, which are made together.
//!
//! Those to all the fields of an array of small structs, such as `float4`, become one access and some shuffles.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Widener;
use super::wrap::{Neighbours, SharedIndex};
use crate::analysis::families;
use crate::analysis::wave_points::is_marker;
use crate::llvm::{Opcode, Value};

const MAX_FIELDS: i64 = 8;

/// Accesses in the order of their addresses, with no gaps.
#[derive(Clone)]
pub struct Group {
    kind: Kind,
    members: Vec<Value>,
    /// It has to be tested, if there is one.
    index: Option<SharedIndex>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Each lane's follow those of the lane before.
    Structs,
    /// Loads, and each lane's lie anywhere.
    Pieces,
}

/// For each access of a block that belongs to a group, that group.
pub type Groups = FxHashMap<Value, Group>;

impl Widener<'_> {
    /// Loads that no write parts, and stores that no other access parts.
    pub(super) fn find_groups(&self, instructions: &[Value]) -> Groups {
        let mut groups = Groups::default();
        let touches_memory = |instruction: &Value| {
            instruction.address().is_some()
                || instruction.is_atomic()
                || (instruction.is(Opcode::LLVMCall) && !instruction.is_pure_call() && !is_marker(*instruction))
        };
        let is_plain = |access: Value, opcode| access.is(opcode) && !access.is_volatile() && !access.is_atomic();
        let families = |accesses: &[Value]| families(accesses, self.layout, true);
        let accesses: Vec<Value> = instructions.iter().copied().filter(touches_memory).collect();
        let may_swap = |&first: &Value, &second: &Value| {
            [first, second].iter().all(|&access| is_plain(access, Opcode::LLVMLoad))
                || ([first, second].iter().all(|&access| is_plain(access, Opcode::LLVMStore))
                    && families(&[first, second]).len() == 1)
        };
        for family in accesses.chunk_by(may_swap).filter(|run| run.len() > 1).flat_map(families) {
            let (kind, found) = if self.mask.is_none() && self.fill_their_stride(&family) {
                (Kind::Structs, vec![family.into_iter().map(|(_, access)| access).collect()])
            } else {
                (Kind::Pieces, self.find_pieces(&family))
            };
            for members in found {
                let index = match self.neighbours(&members) {
                    Neighbours::Always => None,
                    Neighbours::UnlessItWraps(index) => Some(index),
                    Neighbours::Unknown => continue,
                };
                let group = Group { kind, members, index };
                groups.extend(group.members.iter().map(|&member| (member, group.clone())));
            }
        }
        groups
    }

    /// Emits a group when its first load or its last store is reached. `passed` has those reached so far.
    pub(super) fn group_member(&mut self, group: &Group, access: Value, passed: &FxHashSet<Value>) {
        let Group { kind, members, index } = group;
        let is_load = access.is(Opcode::LLVMLoad);
        let reached = members.iter().filter(|member| passed.contains(*member)).count();
        if reached != if is_load { 1 } else { members.len() } {
            return;
        }
        let place = members.iter().position(|&member| member == access).unwrap_or(0);
        let mut holds = index.as_ref().map_or(Value::bool(true), |index| self.test_members(index, place));
        if *kind == Kind::Structs {
            holds = self.builder.and(self.test_rows(access.operand((!is_load).into())), holds);
        }
        let loaded = self.unless_wrapped(holds, (members, place), index.as_ref(), &|this| match kind {
            Kind::Pieces => this.load_pieces(members, access),
            Kind::Structs if is_load => this.load_group(members, access),
            Kind::Structs => {
                this.store_group(members, access);
                Vec::new()
            }
        });
        for (&load, lanes) in members.iter().zip(loaded) {
            self.define(load, lanes);
        }
    }

    fn fill_their_stride(&self, fields: &[(i64, Value)]) -> bool {
        let ((first_offset, first), count) = (fields[0], fields.len() as i64);
        let Some(bytes) = self.element_bytes(first.accessed_type()) else { return false };
        let is_in_place = |(index, &(offset, access)): (i64, &(i64, Value))| {
            let ty = access.accessed_type();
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
        self.advance(there, Value::i32(field), -(self.layout.size(member.accessed_type()) as i64))
    }

    /// Loads the whole group when `first` is reached, and returns each load's vector.
    fn load_group(&mut self, group: &[Value], first: Value) -> Vec<Value> {
        let (builder, count, length) = (self.builder, group.len() as u32, self.lanes.row_length);
        let rows = 0..self.lanes.rows();
        let row =
            |row| builder.load(first.ty().vector(count * length), self.structs(group, first, row)).set_alignment(1);
        let rows: Vec<Value> = rows.map(row).collect();
        let sort = |(field, load): (u32, &Value)| {
            let fields = rows.iter().map(|&row| builder.pick(row, (0..length).map(|lane| lane * count + field)));
            builder.bitcast(self.concatenate(fields.collect()), load.ty().vector(self.lanes.width))
        };
        (0..).zip(group).map(sort).collect()
    }

    /// Stores the whole group when `last` is reached.
    fn store_group(&mut self, group: &[Value], last: Value) {
        let (builder, count, length) = (self.builder, group.len() as u32, self.lanes.row_length);
        let ty = last.operand(0).ty().vector(self.lanes.width);
        let mut fields: Vec<Value> =
            group.iter().map(|store| builder.bitcast(self.vector(store.operand(0)), ty)).collect();
        fields.resize(group.len().next_power_of_two(), ty.poison());
        for row in 0..self.lanes.rows() {
            let apart = self.concatenate(fields.iter().map(|&field| self.row(field, row)).collect());
            let together = builder.pick(apart, (0..count * length).map(|place| place % count * length + place / count));
            let start = self.structs(group, last, row);
            self.store_whole(last, together, start);
        }
    }
}

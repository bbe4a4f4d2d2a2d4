//! Hands every access to global and shared memory over to the checker.

use rosehip_abi::check::{Access, Action, Class, MAX_ACCESS_BYTES, MAX_MEMBERS};

use super::hook::Hook;
use super::provenance::{Bases, Root, is_watched, roots, split};
use super::{Sites, intent};
use crate::cpu::lower::bulk::{Bulk, is_bulk};
use crate::cpu::lower::legalize;
use crate::llvm::{Builder, Layout, Module, Opcode, Place, Type, Value};

/// Marks a volatile or atomic access with the number of its site.
pub const ADMITTED: &str = "rosehip.admitted";
/// Marks the loads and stores that the program wrote. The others come from copies of structs.
const WRITTEN_BY_HAND: &str = "rosehip.scalar";
/// Marks the stores of a number, or of all of a small struct, and until they are cut up the copies of a whole struct.
const WHOLE: &str = "rosehip.whole";
/// A longer copy stays one, and the checker does it.
const MAX_EXPANDED_UNITS: u64 = 16;

/// Comes before any copy is cut into loads and stores.
pub fn mark_scalars(module: &Module) {
    for access in module.instructions() {
        if access.address().is_some() && !access.accessed_type().is_composite() {
            access.add_marker(WRITTEN_BY_HAND).add_marker(WHOLE);
        } else if is_bulk(access) {
            access.add_marker(WHOLE);
        }
    }
}

struct Rewriter<'a> {
    module: &'a Module,
    layout: Layout,
    sites: &'a mut Sites,
    bases: Bases,
    /// Accesses that hooks have replaced, each with its result. They stay until the end, as origins of pointers.
    replaced: Vec<(Value, Option<Value>)>,
}

/// Those of a function that the checker must see.
fn watched(function: Value, layout: Layout) -> Vec<Value> {
    let is_watched = |instruction: &Value| {
        let bulk_pointers = || (0..2).map(|index| instruction.operand(index)).filter(|p| p.ty().is_pointer());
        let is_watched = |address| is_watched(address, function, layout);
        instruction.address().is_some_and(is_watched) || (is_bulk(*instruction) && bulk_pointers().any(is_watched))
    };
    function.instructions().into_iter().filter(is_watched).collect()
}

pub fn cut_up_all(module: &Module) {
    for access in module.defined_functions().into_iter().flat_map(|function| watched(function, module.layout())) {
        cut_up(access, module.layout());
    }
}

/// The accesses have been cut up.
pub fn hand_over(module: &Module, function: Value, sites: &mut Sites) {
    let layout = module.layout();
    let mut rewriter = Rewriter { module, layout, sites, bases: Bases::default(), replaced: Vec::new() };
    let accesses = watched(function, layout);
    let describe = |&access: &Value| (access, rewriter.describe(access));
    let described: Vec<(Value, Access)> = accesses.iter().map(describe).collect();
    let mut rest = &described[..];
    while !rest.is_empty() {
        let (group, others) = rest.split_at(rewriter.group_length(rest));
        rewriter.group(group);
        rest = others;
    }
    for &(access, result) in &rewriter.replaced {
        result.into_iter().for_each(|result| access.replace_uses_with(result));
    }
    rewriter.replaced.into_iter().for_each(|(access, _)| access.erase());
}

/// Leaves accesses to single numbers, and long copies.
fn cut_up(access: Value, layout: Layout) {
    if let Some(bulk) = Bulk::of(access) {
        let alignment = access.number_attribute(Place::Parameter(0), "align").unwrap_or(1);
        let bytes = access.operand(2).as_unsigned().unwrap_or(0);
        // As the fields most likely are, so that each is tainted or not by itself.
        let unit = bulk.unit(if alignment == 8 && bytes > 8 { 8 } else { 4 });
        if (1..=MAX_EXPANDED_UNITS).contains(&(bytes / unit)) {
            let is_one_group = bytes / unit <= MAX_MEMBERS as u64 && bytes <= MAX_ACCESS_BYTES as u64;
            let (is_whole, block, next) = (is_one_group && access.has_metadata(WHOLE), access.block(), access.next());
            bulk.expand(unit);
            let before = block.instructions().into_iter().rev().skip_while(|&after| Some(after) != next).skip(1);
            let stores = before.filter(|store| store.is(Opcode::LLVMStore)).take((bytes / unit) as usize);
            stores.filter(|_| is_whole).for_each(|store| _ = store.add_marker(WHOLE));
        }
    } else if access.address().is_some() {
        legalize::split(access, layout);
    }
}

impl Rewriter<'_> {
    fn describe(&self, access: Value) -> Access {
        let Some(address) = access.address() else { return Access::default() };
        let member_bytes = self.layout.bits(access.accessed_type()).div_ceil(8);
        Access {
            members: 1,
            member_bytes: member_bytes.try_into().unwrap_or(u8::MAX),
            is_admitted: access.is_atomic() || access.is_volatile(),
            is_piece: !access.has_metadata(WRITTEN_BY_HAND) && !access.is_atomic(),
            is_whole: access.has_metadata(WHOLE),
            names_variable: names_variable(address, self.layout),
            ..intent::describe(access, self.layout)
        }
    }

    /// How many of the first accesses are neighbouring pieces of one copy.
    fn group_length(&self, accesses: &[(Value, Access)]) -> usize {
        let (first, described) = accesses[0];
        let bytes = usize::from(described.member_bytes);
        let Some(address) = first.address().filter(|_| described.is_piece && is_plain_number(first, self.layout))
        else {
            return 1;
        };
        let (start, offset) = split(address, self.layout);
        let follows = |&(index, &(next, its)): &(usize, &(Value, Access))| {
            (next.opcode(), next.block(), next.location()) == (first.opcode(), first.block(), first.location())
                && (its.is_piece, its.class, its.member_bytes) == (true, described.class, described.member_bytes)
                && is_plain_number(next, self.layout)
                && next.address().map(|a| split(a, self.layout)) == Some((start, offset + (index * bytes) as i64))
        };
        accesses.iter().enumerate().take(MAX_MEMBERS.min(MAX_ACCESS_BYTES / bytes)).take_while(follows).count()
    }

    fn group(&mut self, group: &[(Value, Access)]) {
        let (first, described) = group[0];
        let Some(address) = first.address() else { return self.bulk(first) };
        if first.is_atomic() || first.is_volatile() {
            return self.admit(first, address, described);
        }
        if !is_plain_number(first, self.layout) {
            return self.odd_size(first, address);
        }
        let site = self.sites.add(first, Action::Access(Access { members: group.len() as u8, ..described }));
        let start = [site, address, self.bases.of(address)];
        let members: Vec<Value> = group.iter().map(|&(access, _)| access).collect();
        let integer = Type::int(u32::from(described.member_bytes) * 8);
        if first.is(Opcode::LLVMLoad) {
            self.load(start, &members, integer)
        } else {
            self.store(start, &members, integer)
        }
    }

    fn load(&mut self, start: [Value; 3], loads: &[Value], integer: Type) {
        let builder = Builder::before(loads[0]);
        let result = Type::structure(&[vec![integer; loads.len()], vec![Type::int(8); loads.len()]].concat());
        let call = Hook::Load.call(self.module, &builder, &format!("{integer:?}x{}", loads.len()), result, &start);
        if intent::keeps_other_bits(loads[0]) {
            call.add_marker(super::taint::UNTAINTED);
        }
        for (index, &load) in (0..).zip(loads) {
            let cast = if load.ty().is_pointer() { Opcode::LLVMIntToPtr } else { Opcode::LLVMBitCast };
            self.replaced.push((load, Some(builder.cast(cast, builder.extract(call, index), load.ty()))));
        }
    }

    fn store(&mut self, start: [Value; 3], stores: &[Value], integer: Type) {
        let builder = Builder::before(stores[stores.len() - 1]);
        let mut arguments = [&start[..], &vec![Type::int(8).zero(); 1 + stores.len()]].concat();
        for &store in stores {
            let value = store.operand(0);
            let cast = if value.ty().is_pointer() { Opcode::LLVMPtrToInt } else { Opcode::LLVMBitCast };
            arguments.push(builder.cast(cast, value, integer));
            self.replaced.push((store, None));
        }
        Hook::Store.call(self.module, &builder, &format!("{integer:?}x{}", stores.len()), Type::void(), &arguments);
    }

    fn admit(&mut self, access: Value, address: Value, described: Access) {
        let (builder, byte) = (Builder::before(access), Type::int(8));
        let site = self.sites.add(access, Action::Access(described));
        let arguments = [site, address, self.bases.of(address), byte.zero(), byte.zero()];
        let call = Hook::Admit.call(self.module, &builder, "any", Type::structure(&[Type::int(64), byte]), &arguments);
        access.set_operand(access.is(Opcode::LLVMStore).into(), builder.offset(address, builder.extract(call, 0)));
        access.set_tag(ADMITTED, site.as_unsigned().unwrap_or(0));
    }

    /// Goes through a private copy.
    fn odd_size(&mut self, access: Value, address: Value) {
        let (builder, ty) = (Builder::before(access), access.accessed_type());
        let (copy, bytes) = (builder.local(ty), Value::i64(self.layout.bits(ty).div_ceil(8)));
        if access.is(Opcode::LLVMLoad) {
            self.copy(access, copy, address, bytes);
            self.replaced.push((access, Some(builder.load(ty, copy))));
        } else {
            builder.store(access.operand(0), copy);
            self.copy(access, address, copy, bytes);
            self.replaced.push((access, None));
        }
    }

    fn bulk(&mut self, call: Value) {
        self.copy(call, call.operand(0), call.operand(1), call.operand(2));
        self.replaced.push((call, None));
    }

    /// `from` is a pointer, or the byte to fill with.
    fn copy(&mut self, at: Value, to: Value, from: Value, bytes: Value) {
        let builder = Builder::before(at);
        let mut add_site = |class, address, is_piece| {
            let names_variable = names_variable(address, self.layout);
            let access =
                Access { class, is_piece, is_whole: at.has_metadata(WHOLE), names_variable, ..Access::default() };
            self.sites.add(at, Action::Access(access))
        };
        let site = add_site(Class::Write, to, from.ty().is_pointer());
        let source = if from.ty().is_pointer() {
            add_site(Class::Read, from, true);
            [from, self.bases.of(from)]
        } else {
            [builder.cast(Opcode::LLVMIntToPtr, from, Type::pointer()), Type::pointer().zero()]
        };
        let arguments = [site, to, self.bases.of(to), source[0], source[1], builder.resize(bytes, Type::int(64))];
        Hook::Copy.call(self.module, &builder, "any", Type::void(), &arguments);
    }
}

fn is_plain_number(access: Value, layout: Layout) -> bool {
    !access.is_atomic() && !access.is_volatile() && matches!(layout.bits(access.accessed_type()), 8 | 16 | 32 | 64)
}

fn names_variable(address: Value, layout: Layout) -> bool {
    roots(address, layout).all(|root| matches!(root, Root::Shared | Root::Variable))
}

//! Follows values that were read from unset memory, so that only one which matters is reported.
//!
//! Correct programs copy padding, and let idle lanes compute on garbage. So a value's taint goes with it through
//! arithmetic, shuffles, private arrays and stores, and the checker hears of it when it decides a branch or an address,
//! or leaves the kernel.

use rosehip_abi::check::{Action, Class};
use rustc_hash::FxHashMap;

use super::Sites;
use super::accesses::ADMITTED;
use super::bounds::object_bytes;
use super::hook::{COMPUTED, Hook};
use crate::analysis::origins;
use crate::cpu::lower::bulk::is_bulk;
use crate::cpu::lower::private::offset_in;
use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

/// Marks a load whose result counts as set.
pub const UNTAINTED: &str = "rosehip.untainted";

/// The most that may have been done to a value since it was read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// It is part of a struct that is being copied.
    Piece,
    Copied,
    Computed,
}

struct Follower<'a> {
    module: &'a Module,
    sites: &'a mut Sites,
    /// The values that may be tainted.
    levels: FxHashMap<Value, Level>,
    /// Each private array whose every access is in sight, with those. It can have a shadow, of a taint for each byte.
    arrays: FxHashMap<Value, Vec<Value>>,
    array_of: FxHashMap<Value, Value>,
    /// The hook of each volatile or atomic access, by its site.
    admissions: FxHashMap<u64, Value>,
    /// Of values, and the shadows of arrays.
    taints: FxHashMap<Value, Value>,
}

pub fn follow(module: &Module, function: Value, sites: &mut Sites) {
    let instructions = function.instructions();
    let in_sight = |&array: &Value| Some((array, accesses(array).filter(|_| array.operand(0).is_constant())?));
    let arrays: FxHashMap<_, _> =
        instructions.iter().filter(|i| i.is(Opcode::LLVMAlloca)).filter_map(in_sight).collect();
    let array_of = arrays.iter().flat_map(|(&array, all)| all.iter().map(move |&access| (access, array))).collect();
    let admits = instructions.iter().filter(|&&call| Hook::called_by(call) == Some(Hook::Admit));
    let admissions = admits.filter_map(|&call| Some((call.operand(0).as_unsigned()?, call))).collect();
    let (levels, taints) = Default::default();
    let mut follower = Follower { module, sites, levels, arrays, array_of, admissions, taints };
    follower.spread(&instructions);
    follower.build(&instructions);
}

/// The loads, stores and copies into an array, if its address goes nowhere else.
fn accesses(address: Value) -> Option<Vec<Value>> {
    let mut found = Vec::new();
    for user in address.users() {
        let is_marker = user.callee().is_some_and(|callee| callee.name().starts_with("llvm.lifetime"));
        match user.opcode()? {
            Opcode::LLVMGetElementPtr => found.extend(accesses(user)?),
            Opcode::LLVMLoad => found.push(user),
            Opcode::LLVMStore if user.operand(0) != address => found.push(user),
            _ if is_bulk(user) => found.extend((user.operand(0) == address).then_some(user)),
            _ => is_marker.then_some(())?,
        }
    }
    Some(found)
}

fn moves_between_lanes(call: Value) -> bool {
    use Primitive::{Fetch, ReadFirstLane, ReadLane, Shuffle};
    matches!(Primitive::called_by(call), Some(Shuffle | Fetch | ReadLane | ReadFirstLane))
}

impl Follower<'_> {
    /// The hook that read a value, and where its result has the taint.
    fn read_by(&self, value: Value) -> Option<(Value, u32)> {
        if value.is(Opcode::LLVMLoad) {
            return Some((*self.admissions.get(&value.tag(ADMITTED)?)?, 1));
        }
        let call = value.is(Opcode::LLVMExtractValue).then(|| value.operand(0))?;
        let is_load = Hook::called_by(call) == Some(Hook::Load) && !call.has_metadata(UNTAINTED);
        is_load.then(|| (call, value.indices()[0] + call.ty().member_count() / 2))
    }

    fn spread(&mut self, instructions: &[Value]) {
        let source = |&value: &Value| {
            let access = self.sites.access(self.read_by(value)?.0)?;
            Some((value, if access.is_piece && access.class == Class::Read { Level::Piece } else { Level::Copied }))
        };
        let mut pending: Vec<(Value, Level)> = instructions.iter().filter_map(source).collect();
        while let Some((value, level)) = pending.pop() {
            if value.ty().is_composite() || self.levels.get(&value) >= Some(&level) {
                continue;
            }
            self.levels.insert(value, level);
            if let Some(accesses) = self.arrays.get(&value) {
                pending.extend(accesses.iter().filter(|access| access.is(Opcode::LLVMLoad)).map(|&load| (load, level)));
            } else {
                pending.extend(value.users().into_iter().filter_map(|user| self.passed_on(value, level, user)));
            }
        }
    }

    /// What a user taints in turn: its result, or an array.
    fn passed_on(&self, value: Value, level: Level, user: Value) -> Option<(Value, Level)> {
        use Opcode::*;
        let level = match user.opcode()? {
            LLVMStore if user.operand(0) == value => return Some((*self.array_of.get(&user)?, level)),
            _ if user.ty().is_void() || user.address().is_some() || user.is(LLVMAlloca) => return None,
            LLVMPHI | LLVMFreeze | LLVMBitCast | LLVMIntToPtr | LLVMPtrToInt => level,
            LLVMSelect if user.operand(0) != value => level,
            // This is how neighbouring fields are joined and parted.
            LLVMOr if level == Level::Piece => return None,
            LLVMZExt | LLVMTrunc | LLVMShl | LLVMLShr | LLVMAnd if level == Level::Piece => level,
            LLVMCall if moves_between_lanes(user) => level,
            LLVMCall if !user.callee()?.is_intrinsic() => return None,
            _ => Level::Computed,
        };
        Some((user, level))
    }

    fn build(&mut self, instructions: &[Value]) {
        let byte = Type::int(8);
        let tainted: Vec<Value> = instructions.iter().copied().filter(|i| self.levels.contains_key(i)).collect();
        // Each gets a stand-in first, so that the order of the blocks does not matter.
        for &value in &tainted {
            let taint = match value.opcode() {
                Some(Opcode::LLVMAlloca) => self.shadow(value),
                Some(Opcode::LLVMPHI) => Builder::before(value).phi(byte, &[]),
                _ => Builder::before(value).freeze(byte.zero()),
            };
            self.taints.insert(value, taint);
        }
        for &value in tainted.iter().filter(|value| !value.is(Opcode::LLVMAlloca)) {
            let taint = self.taints[&value];
            if value.is(Opcode::LLVMPHI) {
                value.incoming().into_iter().for_each(|(from, block)| taint.add_incoming(self.taint(from), block));
            } else {
                taint.set_operand(0, self.derive(value, &Builder::before(taint)));
            }
        }
        instructions.iter().for_each(|&instruction| self.consume(instruction));
        for value in tainted.into_iter().filter(|value| self.taints[value].is(Opcode::LLVMFreeze)) {
            self.taints[&value].replace_with(self.taints[&value].operand(0));
        }
    }

    fn shadow(&self, array: Value) -> Value {
        let bytes = object_bytes(array, self.module.layout()).unwrap_or(0);
        let shadow = Builder::before(array).alloca(Type::int(8).array(bytes)).set_alignment(array.alignment());
        clear(&Builder::before(array), shadow, Value::i64(bytes));
        shadow
    }

    /// Where an array's shadow has what an access touches.
    fn in_shadow(&self, builder: &Builder, access: Value, address: Value) -> Option<Value> {
        let array = *self.array_of.get(&access).filter(|_| origins(address).len() == 1)?;
        let shadow = *self.taints.get(&array)?;
        Some(builder.offset(shadow, offset_in(builder, self.module.layout(), array, address)))
    }

    fn shadow_type(&self, access: Value) -> Type {
        Type::int(self.module.layout().bits(access.accessed_type()).next_multiple_of(8) as u32)
    }

    fn taint(&self, value: Value) -> Value {
        self.taints.get(&value).copied().filter(|_| !value.is(Opcode::LLVMAlloca)).unwrap_or(Type::int(8).zero())
    }

    fn any_of(&self, builder: &Builder, taints: impl IntoIterator<Item = Value>) -> Value {
        let either = |a: Value, b| if a == b { a } else { builder.intrinsic("llvm.umax", &[a.ty()], &[a, b]) };
        taints.into_iter().filter(|taint| !taint.is_zero()).reduce(either).unwrap_or(Type::int(8).zero())
    }

    fn derive(&self, value: Value, builder: &Builder) -> Value {
        let (byte, of) = (Type::int(8), |index| self.taint(value.operand(index)));
        if let Some((call, index)) = self.read_by(value) {
            builder.extract(call, index)
        } else if value.is(Opcode::LLVMLoad) {
            let load = |at| builder.load(self.shadow_type(value), at).set_alignment(value.alignment());
            self.in_shadow(builder, value, value.operand(0)).map_or(byte.zero(), |at| builder.resize(load(at), byte))
        } else if value.is(Opcode::LLVMSelect) {
            self.any_of(builder, [of(0), builder.select(value.operand(0), of(1), of(2))])
        } else if moves_between_lanes(value) {
            let mut arguments = value.arguments();
            arguments[0] = builder.resize(of(0), value.ty());
            let moved = builder.resize(builder.call(value.called(), &arguments), byte);
            self.any_of(builder, arguments[1..].iter().map(|&lane| self.taint(lane)).chain([moved]))
        } else {
            self.any_of(builder, value.operands().into_iter().map(|operand| self.taint(operand)))
        }
    }

    /// Passes an instruction's tainted operands to its hook or its array's shadow, and reports those that it uses.
    fn consume(&mut self, instruction: Value) {
        use Opcode::*;
        let builder = Builder::before(instruction);
        let matters = |value: &Value| self.levels.get(value) > Some(&Level::Piece);
        let mut used: Vec<Value> = instruction.address().into_iter().chain(instruction.condition()).collect();
        match (instruction.opcode(), Hook::called_by(instruction)) {
            (_, Some(Hook::Event)) => {}
            (_, Some(Hook::Store)) => {
                self.attach(instruction, &Hook::stored(instruction).0);
                used.push(instruction.operand(1));
            }
            (_, Some(Hook::Admit)) => {}
            (Some(LLVMStore), _) => {
                let value = instruction.operand(0);
                if let Some(&call) = instruction.tag(ADMITTED).and_then(|site| self.admissions.get(&site)) {
                    self.attach(call, &[value]);
                } else if let Some(at) = self.in_shadow(&builder, instruction, instruction.operand(1)) {
                    let ty = self.shadow_type(instruction);
                    let each_byte = builder.udiv(ty.constant(-1), ty.constant(0xff));
                    let spread = builder.mul(builder.resize(self.taint(value), ty), each_byte);
                    builder.store(spread, at).set_alignment(instruction.alignment());
                } else {
                    used.extend(Some(value).filter(matters));
                }
            }
            (Some(LLVMAtomicRMW | LLVMAtomicCmpXchg), _) => used.extend(instruction.operands()),
            _ if is_bulk(instruction) => {
                let shadow = self.in_shadow(&builder, instruction, instruction.operand(0));
                shadow.into_iter().for_each(|shadow| clear(&builder, shadow, instruction.operand(2)));
                used.extend(instruction.arguments());
            }
            (_, Some(_)) => used.extend(instruction.arguments()),
            (Some(LLVMCall), _) if instruction.callee().is_some_and(Value::is_intrinsic) => {}
            (Some(LLVMCall), _) if moves_between_lanes(instruction) => {}
            (Some(LLVMCall | LLVMRet), _) => used.extend(instruction.operands().into_iter().filter(matters)),
            _ => {}
        }
        let taint = self.any_of(&builder, used.into_iter().map(|value| self.taint(value)));
        if !taint.is_zero() {
            self.sites.event_if(self.module, instruction, Action::TaintUsed, builder.non_zero(taint), taint);
        }
    }

    /// Gives a hook the taints of the values that are stored.
    fn attach(&self, call: Value, values: &[Value]) {
        let mut computed = 0;
        for (index, &value) in (0..).zip(values) {
            call.set_operand(COMPUTED + 1 + index, self.taint(value));
            computed |= i64::from(self.levels.get(&value) == Some(&Level::Computed)) << index;
        }
        call.set_operand(COMPUTED, Type::int(8).constant(computed));
    }
}

fn clear(builder: &Builder, start: Value, bytes: Value) {
    builder.intrinsic(
        "llvm.memset",
        &[start.ty(), bytes.ty()],
        &[start, Type::int(8).zero(), bytes, Value::bool(false)],
    );
}

//! Which memory a pointer may reach: a points-to analysis whose objects are variables and base pointers.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::amdgcn::{is_or_was_shared, references};
use crate::analysis::origins;
use crate::llvm::{Layout, Module, Opcode, Place, Value};
use crate::manifest::function_id;
use crate::primitive::Primitive;

/// A pointer with more objects than this may reach any.
const MAX_OBJECTS: usize = 32;
/// How many loads of pointers are followed back, as in `a->b->c`.
const MAX_DEPTH: u32 = 8;
/// How many copies into one private variable are followed back.
const MAX_COPIES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object {
    /// A shared variable, or none for the dynamic shared memory, which all its declarations name.
    Shared(Option<Value>),
    /// A device variable, a kernel's parameter, or what a call such as `malloc` gave.
    Global(Value),
    /// What the pointer at an offset in another object points to. The offset is missing if it is not a constant.
    Loaded(Holder, Option<i64>),
    Any,
}

/// The base of the memory that holds a pointer. It is missing where that was itself loaded from too far down.
type Holder = Option<usize>;

impl Object {
    pub fn may_be(self, other: Self) -> bool {
        match (self, other) {
            (Self::Any, _) | (_, Self::Any) => true,
            (Self::Loaded(first, at), Self::Loaded(second, other_at)) => {
                (first == second || first.is_none() || second.is_none())
                    && (at == other_at || at.is_none() || other_at.is_none())
            }
            _ => self == other,
        }
    }
}

/// Private and constant memory have no objects, since no two lanes exchange anything through them.
pub type Objects = Rc<[Object]>;

pub struct PointsTo {
    layout: Layout,
    known: FxHashMap<Value, Objects>,
    holders: FxHashMap<Object, usize>,
    /// The pointers that the program puts in memory, which any that is loaded may be. Each has the function that stores it.
    stored: Vec<(Value, Option<Value>)>,
    /// For each private variable, the calls that copy into it.
    copies: FxHashMap<Value, Vec<Value>>,
    depth: u32,
}

impl PointsTo {
    pub fn new(module: &Module) -> Self {
        let tables = module.variables().into_iter().flat_map(references);
        let mut stored: Vec<_> = tables.filter(|named| named.is_variable()).map(|named| (named, None)).collect();
        for store in module.instructions().filter(|instruction| instruction.is(Opcode::LLVMStore)) {
            let value = store.operand(0);
            if value.ty().is_pointer() || value.is(Opcode::LLVMPtrToInt) || value.ty().is_struct() {
                stored.push((value, Some(store.block().function())));
            }
        }
        let (known, holders, copies) = Default::default();
        let mut this = Self { layout: module.layout(), known, holders, stored, copies, depth: 0 };
        let copiers = module.functions().into_iter().filter(|function| function.name().starts_with("llvm.memcpy"));
        for copy in copiers.flat_map(Value::calls) {
            let to = this.without_offsets(copy.operand(0)).0;
            if to.is(Opcode::LLVMAlloca) {
                this.copies.entry(to).or_default().push(copy);
            }
        }
        this
    }

    pub fn of(&mut self, pointer: Value) -> Objects {
        let base = self.without_offsets(pointer).0;
        if let Some(known) = self.known.get(&base) {
            return known.clone();
        }
        let mut objects = Vec::new();
        let mut seen = FxHashSet::default();
        let mut pending = vec![base];
        let mut is_loaded = false;
        while let Some(value) = pending.pop() {
            if !seen.insert(value) {
                continue;
            }
            let found = match self.known.get(&value) {
                Some(known) => known.to_vec(),
                None => self.step(value, &mut pending),
            };
            if is_pointer_load(value) && !is_constant_load(value) && !std::mem::replace(&mut is_loaded, true) {
                // Each kernel runs by itself, but a function may run in any.
                let function = value.block().function();
                let is_near = |other: Value| other == function || other.is_used() || function.is_used();
                pending.extend(self.stored.iter().filter(|(_, by)| by.is_none_or(is_near)).map(|stored| stored.0));
            }
            for object in found {
                if !objects.contains(&object) {
                    objects.push(object);
                }
            }
            if objects.len() > MAX_OBJECTS {
                objects = vec![Object::Any];
                break;
            }
        }
        self.known.entry(base).or_insert(objects.into()).clone()
    }

    /// Gives the objects that a value is, and adds the values that it comes from to `pending`.
    fn step(&mut self, value: Value, pending: &mut Vec<Value>) -> Vec<Object> {
        use Opcode::*;
        match value.opcode() {
            Some(LLVMAlloca) => {}
            Some(LLVMGetElementPtr | LLVMExtractValue | LLVMExtractElement | LLVMSub) => pending.push(value.operand(0)),
            Some(LLVMSelect) => pending.extend([value.operand(1), value.operand(2)]),
            Some(LLVMIntToPtr) => {
                pending.push(value.operand(0));
                if !comes_from_pointer(value.operand(0)) {
                    return vec![Object::Any];
                }
            }
            Some(LLVMLoad) if is_pointer_load(value) => return self.loaded_from(value.operand(0)),
            Some(LLVMLoad | LLVMMul | LLVMICmp) => {}
            Some(LLVMAtomicRMW | LLVMAtomicCmpXchg) => return self.loaded_from(value.operand(0)),
            Some(LLVMCall) => match value.callee() {
                Some(callee) if !callee.is_declaration() => {
                    let ends = callee.blocks().into_iter().map(|block| block.terminator());
                    pending.extend(ends.filter(|end| end.is(LLVMRet)).flat_map(Value::operands));
                }
                Some(callee) if callee.is_intrinsic() => pending.extend(value.arguments()),
                Some(_) if value.ty().is_pointer() => {
                    return match Primitive::called_by(value) {
                        Some(Primitive::SharedAddress) => vec![Object::Any],
                        Some(Primitive::PrivateAddress) => Vec::new(),
                        _ => vec![Object::Global(value)],
                    };
                }
                // A shuffle passes a pointer on in halves.
                Some(_) => pending.extend(value.arguments().first()),
                None => return vec![Object::Any],
            },
            Some(_) => pending.extend(value.operands()),
            None if is_or_was_shared(value) => {
                return vec![Object::Shared((!value.is_declaration()).then_some(value))];
            }
            None if value.is_variable() && !value.is_read_only() => return vec![Object::Global(value)],
            None if value.is_argument() => {
                let (function, index) = value.owner();
                if function_id(function).is_some() && function.users().len() > function.calls().count() {
                    return vec![Object::Any];
                }
                let calls = function.calls().filter(|call| index < call.arguments().len() as u32);
                pending.extend(calls.map(|call| call.operand(index)));
                if !function.is_used() && value.ty().is_pointer() && !is_struct_argument(value) {
                    return vec![Object::Global(value)];
                }
            }
            None if value.ty().is_composite() => pending.extend(references(value)),
            None => {}
        }
        Vec::new()
    }

    fn loaded_from(&mut self, address: Value) -> Vec<Object> {
        let (base, offset) = self.without_offsets(address);
        self.loaded_at(base, offset)
    }

    fn loaded_at(&mut self, base: Value, offset: Option<i64>) -> Vec<Object> {
        if self.depth == MAX_DEPTH || self.copies.get(&base).is_some_and(|copies| copies.len() > MAX_COPIES) {
            return vec![Object::Loaded(None, None)];
        }
        let holder = match base.opcode() {
            Some(Opcode::LLVMCall) if base.is_pure_call() && base.arguments().is_empty() => {
                Some(Object::Global(base.called()))
            }
            Some(Opcode::LLVMLoad) => {
                self.depth += 1;
                let holder = self.loaded_from(base.operand(0));
                self.depth -= 1;
                holder.first().copied().filter(|holder| matches!(holder, Object::Loaded(Some(_), _)))
            }
            _ => Some(Object::Global(base)),
        };
        // A function's parameter may be any caller's memory.
        let holder = holder.filter(|_| !base.is_argument() || !base.owner().0.is_used());
        let next = self.holders.len();
        let number = holder.map(|holder| *self.holders.entry(holder).or_insert(next));
        let mut objects = vec![Object::Loaded(number, offset.filter(|_| number.is_some()))];

        // A thread's copy of a struct holds the pointers of the original.
        self.depth += 1;
        for copy in self.copies.get(&base).cloned().unwrap_or_default() {
            let within = offset.zip(self.without_offsets(copy.operand(0)).1).map(|(offset, start)| offset - start);
            let bytes = copy.operand(2).as_signed().unwrap_or(i64::MAX);
            if within.is_none_or(|within| (0..bytes).contains(&within)) {
                let (source, start) = self.without_offsets(copy.operand(1));
                objects.extend(self.loaded_at(source, start.zip(within).map(|(start, within)| start + within)));
            }
        }
        self.depth -= 1;
        objects
    }

    /// The pointer that offsets were added to, and their sum if it is a constant.
    fn without_offsets(&self, mut pointer: Value) -> (Value, Option<i64>) {
        let mut total = Some(0_i64);
        while is_derived(pointer) {
            if pointer.is(Opcode::LLVMGetElementPtr) {
                let (constant, indices) = self.layout.offsets(pointer);
                total = total.filter(|_| indices.is_empty()).map(|total| total.wrapping_add(constant));
            }
            pointer = pointer.operand(0);
        }
        (pointer, total)
    }
}

fn is_derived(pointer: Value) -> bool {
    use Opcode::*;
    pointer.ty().is_pointer() && matches!(pointer.opcode(), Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMBitCast))
}

/// Whether an integer is a pointer's number with some arithmetic on it, such as aligning it.
fn comes_from_pointer(number: Value) -> bool {
    let (mut seen, mut pending) = (FxHashSet::default(), vec![number]);
    while let Some(value) = pending.pop() {
        if value.is(Opcode::LLVMPtrToInt) {
            return true;
        }
        if value.opcode().is_some_and(|opcode| opcode != Opcode::LLVMLoad) && seen.insert(value) {
            pending.extend(value.operands().into_iter().filter(|operand| operand.ty().is_int()));
        }
    }
    false
}

fn is_pointer_load(value: Value) -> bool {
    value.is(Opcode::LLVMLoad) && (value.ty().scalar().is_pointer() || value.ty().is_struct())
}

fn is_struct_argument(argument: Value) -> bool {
    let (function, index) = argument.owner();
    ["byval", "byref"].iter().any(|kind| function.has_attribute(Place::Parameter(index), kind)) && !function.is_used()
}

/// Whether a load reads what no kernel can change: its arguments, or a constant.
pub fn is_constant_load(load: Value) -> bool {
    let is_constant = |origin: Value| {
        (origin.is_argument() && is_struct_argument(origin))
            || (origin.is_variable() && origin.is_read_only() && references(origin).is_empty())
            || is_argument_buffer(origin)
    };
    load.has_metadata("invariant.load") || origins(load.operand(0)).into_iter().all(is_constant)
}

/// On the CPU, the arguments lie behind a pointer in the launch, which a call with no arguments gives.
fn is_argument_buffer(pointer: Value) -> bool {
    pointer.is(Opcode::LLVMLoad) && pointer.has_metadata("invariant.load") && pointer.operand(0).is_pure_call()
}

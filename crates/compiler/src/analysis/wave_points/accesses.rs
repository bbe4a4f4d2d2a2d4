//! What each instruction does to the memory that lanes have in common.

use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::{Object, Objects, PointsTo, is_constant_load};
use crate::llvm::{AtomicOp, Layout, Module, Opcode, Type, Value};
use crate::manifest::{function_id, is_indirect_call};
use crate::primitive::Primitive;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Read,
    /// An aligned store of this constant. Two leave the same in either order.
    Fill(Value),
    /// An atomic operation whose result is not used, by its number and type. Two leave the same in either order, too.
    Combine(u32, Type),
    Write,
}

impl Kind {
    pub fn writes(self) -> bool {
        self != Self::Read
    }

    pub fn commutes_with(self, other: Self) -> bool {
        self == other && self != Self::Write
    }
}

#[derive(Clone)]
pub struct Access {
    pub instruction: Value,
    pub kind: Kind,
    pub objects: Objects,
    /// A call has none, and may touch any part of its objects.
    pub address: Option<Value>,
    pub bytes: Option<u32>,
    /// Whether it is volatile or atomic.
    pub is_ordered: bool,
    /// Whether it may tell another wave of this one's other accesses, or be told of that one's, as a flag does.
    pub is_signal: bool,
}

impl Access {
    pub fn is_related_to(&self, other: &Self) -> bool {
        let is_global = |access: &Self| access.objects.iter().any(|object| !matches!(object, Object::Shared(_)));
        self.objects.iter().any(|own| other.objects.iter().any(|&object| own.may_be(object)))
            || (self.is_ordered && other.is_ordered && is_global(self) && is_global(other))
    }
}

pub struct Accesses<'a> {
    module: &'a Module,
    layout: Layout,
    points_to: PointsTo,
    /// For each function, its own instructions' accesses and what it calls.
    bodies: FxHashMap<Value, Body>,
    /// The same with those of everything that it calls, at most one of each kind.
    summaries: FxHashMap<Value, Vec<Access>>,
}

#[derive(Default)]
struct Body {
    accesses: Vec<Access>,
    calls: Vec<Value>,
    reads_other_axes: bool,
}

impl<'a> Accesses<'a> {
    pub fn new(module: &'a Module) -> Self {
        let (bodies, summaries) = Default::default();
        let points_to = PointsTo::new(module);
        let mut this = Self { module, layout: module.layout(), points_to, bodies, summaries };
        for function in module.defined_functions() {
            let mut body = Body::default();
            for instruction in function.instructions() {
                this.read(instruction, &mut body);
            }
            this.bodies.insert(function, body);
        }
        this
    }

    /// Leaves out the reads of memory that the function never writes.
    pub fn in_function(&mut self, function: Value) -> Vec<Access> {
        let mut all = self.bodies[&function].accesses.clone();
        for call in self.bodies[&function].calls.clone() {
            for callee in self.callees(call) {
                all.extend(self.summary(callee).iter().map(|access| Access { instruction: call, ..access.clone() }));
            }
        }
        let mut seen = FxHashSet::default();
        let is_new = |access: &&Access| seen.insert((access.objects.clone(), access.is_ordered));
        let writes: Vec<Access> = all.iter().filter(|access| access.kind.writes()).filter(is_new).cloned().collect();
        all.retain(|access| {
            access.kind.writes() || access.is_signal || writes.iter().any(|write| write.is_related_to(access))
        });
        all
    }

    /// Whether threads that run a function may ask for their y or z, there or elsewhere.
    pub fn may_read_other_axes(&self, function: Value) -> bool {
        let functions = if function.is_used() { self.module.defined_functions() } else { self.reached_from(function) };
        functions.iter().any(|function| self.bodies[function].reads_other_axes)
    }

    fn callees(&self, call: Value) -> Vec<Value> {
        let may_be_called = |&function: &Value| function_id(function).is_some();
        match call.callee() {
            Some(callee) => vec![callee],
            None => self.module.defined_functions().into_iter().filter(may_be_called).collect(),
        }
    }

    fn reached_from(&self, function: Value) -> Vec<Value> {
        let (mut seen, mut reached, mut pending) = (FxHashSet::default(), Vec::new(), vec![function]);
        while let Some(function) = pending.pop() {
            if seen.insert(function) {
                reached.push(function);
                pending.extend(self.bodies[&function].calls.iter().flat_map(|&call| self.callees(call)));
            }
        }
        reached
    }

    fn summary(&mut self, function: Value) -> &[Access] {
        if !self.summaries.contains_key(&function) {
            let mut summary: Vec<Access> = Vec::new();
            for access in self.reached_from(function).iter().flat_map(|function| &self.bodies[function].accesses) {
                let kind = if let Kind::Fill(_) = access.kind { Kind::Write } else { access.kind };
                match summary.iter_mut().find(|known| known.kind == kind) {
                    Some(known) => known.absorb(access),
                    None => summary.push(Access { kind, address: None, bytes: None, ..access.clone() }),
                }
            }
            self.summaries.insert(function, summary);
        }
        &self.summaries[&function]
    }

    fn read(&mut self, instruction: Value, body: &mut Body) {
        if let Some(address) = instruction.address() {
            if !instruction.is(Opcode::LLVMLoad) || !is_constant_load(instruction) {
                let bytes = self.layout.bits(instruction.accessed_type()).div_ceil(8);
                self.add(body, instruction, kind_of(instruction, bytes), address, Some(bytes));
            }
        } else if is_indirect_call(instruction) {
            body.calls.push(instruction);
        } else if let Some(callee) = instruction.callee() {
            let name = callee.intrinsic_name().unwrap_or_default();
            if !callee.is_declaration() {
                body.calls.push(instruction);
            } else if name.starts_with("llvm.mem") {
                let (source, bytes) = (instruction.operand(1), instruction.operand(2).as_unsigned());
                if source.ty().is_pointer() {
                    self.add(body, instruction, Kind::Read, source, bytes);
                }
                let is_fill = source.as_unsigned().is_some();
                let kind = if is_fill { Kind::Fill(source) } else { Kind::Write };
                self.add(body, instruction, kind, instruction.operand(0), bytes);
            } else if Primitive::called_by(instruction) == Some(Primitive::ThreadId) {
                body.reads_other_axes |= instruction.operand(0).as_unsigned() != Some(0);
            }
        }
    }

    fn add(&mut self, body: &mut Body, instruction: Value, kind: Kind, address: Value, bytes: Option<u64>) {
        let objects = self.points_to.of(address);
        if !objects.is_empty() {
            body.accesses.push(Access {
                instruction,
                kind,
                objects,
                address: Some(address),
                bytes: bytes.and_then(|bytes| bytes.try_into().ok()),
                is_ordered: instruction.is_volatile() || instruction.is_atomic(),
                is_signal: is_signal(instruction),
            });
        }
    }
}

impl Access {
    fn absorb(&mut self, other: &Self) {
        let new: Vec<Object> = other.objects.iter().copied().filter(|object| !self.objects.contains(object)).collect();
        if !new.is_empty() {
            self.objects = self.objects.iter().copied().chain(new).collect();
        }
        self.is_ordered |= other.is_ordered;
        self.is_signal |= other.is_signal;
    }
}

fn kind_of(access: Value, bytes: u64) -> Kind {
    match access.opcode() {
        Some(Opcode::LLVMLoad) => Kind::Read,
        Some(Opcode::LLVMStore) if access.operand(0).is_constant() && u64::from(access.alignment()) >= bytes => {
            Kind::Fill(access.operand(0))
        }
        Some(Opcode::LLVMAtomicRMW) if !access.is_used() => match access.atomic_op() {
            AtomicOp::LLVMAtomicRMWBinOpXchg | AtomicOp::LLVMAtomicRMWBinOpNand => Kind::Write,
            AtomicOp::LLVMAtomicRMWBinOpSub => Kind::Combine(AtomicOp::LLVMAtomicRMWBinOpAdd as u32, access.ty()),
            operation => Kind::Combine(operation as u32, access.ty()),
        },
        _ => Kind::Write,
    }
}

/// Counters and sums are no signals. Adding zero is how HIP programs read atomically.
fn is_signal(access: Value) -> bool {
    match access.opcode() {
        _ if access.is_volatile() => true,
        Some(Opcode::LLVMAtomicRMW) => {
            access.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpXchg || access.operand(1).is_zero()
        }
        _ => access.is_atomic(),
    }
}

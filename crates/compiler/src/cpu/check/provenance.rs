//! Which pointer an address was derived from. An access is judged against the allocation of that *base*, and so is
//! caught however far it strays.

use rustc_hash::FxHashMap;

use crate::analysis::origins;
use crate::cpu::context::{is_argument_buffer, is_launch};
use crate::cpu::lower::extract::{SHARED, Sharer};
use crate::llvm::{Builder, Layout, Opcode, Place, Type, Value};
use crate::manifest;
use crate::primitive::Primitive;

/// What is known of one of a pointer's [`origins`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    /// The pointer at this offset in the launch's arguments.
    Argument(u64),
    Shared,
    /// In the data segment.
    Variable,
    /// Private memory, a constant, the launch itself or the library's own state.
    Unwatched,
    Unknown,
}

impl Root {
    pub fn of(origin: Value, layout: Layout) -> Self {
        if origin.is_variable() {
            return match origin.tag(SHARED) {
                _ if origin.name().contains("__rosehip_") && !origin.is_declaration() => Self::Unwatched,
                Some(sharer) if sharer == Sharer::Program as u64 => Self::Shared,
                None if manifest::data_offset(origin).is_some() => Self::Variable,
                _ => Self::Unwatched,
            };
        }
        let is_private =
            origin.is(Opcode::LLVMAlloca) || Primitive::called_by(origin) == Some(Primitive::PrivateAddress);
        if is_private || is_launch(origin) || is_argument_buffer(origin) {
            return Self::Unwatched;
        }
        let (start, offset) = if origin.is(Opcode::LLVMLoad) { split(origin.operand(0), layout) } else { (origin, 0) };
        if is_argument_buffer(start) { Self::Argument(offset as u64) } else { Self::Unknown }
    }
}

/// An address as a pointer and a constant.
pub fn split(mut address: Value, layout: Layout) -> (Value, i64) {
    let mut offset = 0_i64;
    while address.is(Opcode::LLVMGetElementPtr)
        && let (constant, terms) = layout.offsets(address)
        && terms.is_empty()
    {
        (address, offset) = (address.operand(0), offset.wrapping_add(constant));
    }
    (address, offset)
}

pub fn roots(address: Value, layout: Layout) -> impl Iterator<Item = Root> {
    origins(address).into_iter().map(move |origin| Root::of(origin, layout))
}

/// Whether the checker needs to see an access to it.
pub fn is_watched(address: Value, function: Value, layout: Layout) -> bool {
    let is_callers_copy = |origin: Value| {
        let index = function.parameters().iter().position(|&parameter| parameter == origin);
        let has = |index, name| function.has_attribute(Place::Parameter(index as u32), name);
        index.is_some_and(|index| ["sret", "byref", "byval"].iter().any(|name| has(index, name)))
    };
    origins(address).into_iter().any(|origin| Root::of(origin, layout) != Root::Unwatched && !is_callers_copy(origin))
}

/// The base of each pointer so far.
#[derive(Default)]
pub struct Bases(FxHashMap<Value, Value>);

impl Bases {
    /// Where a pointer is chosen among several, so is its base.
    pub fn of(&mut self, mut pointer: Value) -> Value {
        while matches!(pointer.opcode(), Some(Opcode::LLVMGetElementPtr | Opcode::LLVMFreeze)) {
            pointer = pointer.operand(0);
        }
        if let Some(&known) = self.0.get(&pointer) {
            return known;
        }
        let is_everywhere =
            |origin: Value| !origin.is_instruction() || origin.block() == origin.block().function().entry_block();
        let base = match (pointer.opcode(), &origins(pointer)[..]) {
            (_, &[only]) if is_everywhere(only) => only,
            (Some(Opcode::LLVMPHI), _) => {
                let phi = Builder::before(pointer).phi(Type::pointer(), &[]);
                self.0.insert(pointer, phi);
                pointer.incoming().into_iter().for_each(|(value, from)| phi.add_incoming(self.of(value), from));
                phi
            }
            (Some(Opcode::LLVMSelect), _) => {
                let [then, otherwise] = [1, 2].map(|index| self.of(pointer.operand(index)));
                Builder::before(pointer).select(pointer.operand(0), then, otherwise)
            }
            _ => pointer,
        };
        self.0.insert(pointer, base);
        base
    }
}

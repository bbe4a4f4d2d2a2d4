//! Interleaves private arrays by lane, so that a wave reading one index of each thread's array reads one vector.
//!
//! An array is cut into granules as large as its widest access. Lane `l`'s granule `g` lies at granule
//! `g * width + l`. An array stays in one piece for each lane if its address escapes, or if an access may straddle two
//! granules.

use super::bulk::Bulk;
use crate::analysis::{Divergence, Flow, Lanes};
use crate::cpu::context::{WIDTH, ask};
use crate::llvm::{Builder, Layout, Module, Opcode, Type, Value};

const GRANULE: &str = "rosehip.granule";

/// One thread's share.
pub fn bytes(array: Value, layout: Layout) -> u64 {
    let bytes = layout.size(array.allocated_type()) * array.operand(0).as_unsigned().unwrap_or(1);
    bytes.max(1).next_multiple_of(array.tag(GRANULE).unwrap_or(array.alignment().into()))
}

/// The distance from one lane's first byte to the next lane's.
pub fn lane_stride(array: Value, layout: Layout) -> u64 {
    array.tag(GRANULE).unwrap_or_else(|| bytes(array, layout))
}

pub fn interleave(module: &Module) {
    for function in module.defined_functions() {
        let arrays: Vec<Value> = function.instructions().into_iter().filter(|i| i.is(Opcode::LLVMAlloca)).collect();
        if !arrays.is_empty() {
            let alignments = Alignments::of(function, module.layout());
            arrays.into_iter().for_each(|array| interleave_array(module, array, &alignments));
        }
    }
}

fn interleave_array(module: &Module, array: Value, alignments: &Alignments) {
    let layout = module.layout();
    let Some(granule) = accesses(array).and_then(|accesses| granule(&accesses, alignments)) else { return };
    while let Some(copy) = accesses(array).into_iter().flatten().find_map(Bulk::of) {
        copy.expand(copy.unit(copy.pointers().map(|pointer| alignments.of_offset(pointer)).fold(granule, u64::min)));
    }
    for access in accesses(array).into_iter().flatten() {
        let (builder, Some(address)) = (Builder::before(access), access.address()) else { continue };
        let offset = offset_in(&builder, layout, array, address);
        let within = if layout.size(access.accessed_type()) == granule {
            Value::i64(0)
        } else {
            builder.and(offset, Value::i64(granule - 1))
        };
        let spread = builder.mul(builder.sub(offset, within), ask(module, &builder, WIDTH, Type::int(64)));
        access.replace_operand(address, builder.offset(array, builder.add(spread, within)));
    }
    array.set_tag(GRANULE, granule);
}

pub fn settle_width(module: &Module, width: u32) {
    let calls = module.function(WIDTH).into_iter().flat_map(Value::users);
    calls.for_each(|call| call.replace_with(Value::i64(width.into())));
}

/// The loads, stores, copies and fills that are all that is done with this address.
fn accesses(address: Value) -> Option<Vec<Value>> {
    let mut found = Vec::new();
    for user in address.users() {
        match user.opcode()? {
            Opcode::LLVMGetElementPtr => found.extend(accesses(user)?),
            Opcode::LLVMLoad => found.push(user),
            Opcode::LLVMStore if user.operand(0) != address => found.push(user),
            _ => found.push(Bulk::of(user).map(|_| user)?),
        }
    }
    Some(found)
}

/// The widest access, if each is aligned and so lies within one granule.
fn granule(accesses: &[Value], alignments: &Alignments) -> Option<u64> {
    let mut widest = 1;
    for (access, address) in accesses.iter().filter_map(|&access| Some((access, access.address()?))) {
        let bytes = alignments.layout.size(access.accessed_type());
        widest = widest.max((bytes.is_power_of_two() && bytes <= alignments.of_offset(address)).then_some(bytes)?);
    }
    Some(widest)
}

/// By arithmetic on the indices where it can, since an array whose address is taken cannot be interleaved.
pub fn offset_in(builder: &Builder, layout: Layout, object: Value, address: Value) -> Value {
    let word = Type::int(64);
    if address == object {
        return word.zero();
    }
    if !address.is(Opcode::LLVMGetElementPtr) {
        let [address, object] = [address, object].map(|pointer| builder.cast(Opcode::LLVMPtrToInt, pointer, word));
        return builder.sub(address, object);
    }
    let (constant, terms) = layout.offsets(address);
    let start = builder.add(offset_in(builder, layout, object, address.operand(0)), word.constant(constant));
    let term = |(index, scale)| builder.mul(builder.resize_signed(index, word), word.constant(scale));
    terms.into_iter().map(term).fold(start, |sum, term| builder.add(sum, term))
}

/// What the arithmetic proves. An access's own claim is not trusted: AMD's GPUs forgive a misaligned one, so programs get
/// away with reading a word anywhere in an array of bytes.
struct Alignments {
    layout: Layout,
    /// For the clear low bits of each index. A function with an irreducible loop has none.
    shapes: Option<Divergence>,
}

impl Alignments {
    fn of(function: Value, layout: Layout) -> Self {
        let one_lane = Lanes { width: 1, row_length: 1 };
        let shapes =
            Flow::of(function).ok().map(|flow| Divergence::of(function, &flow, one_lane, layout, &|_, _| None));
        Self { layout, shapes }
    }

    /// A power of two that divides an address's offset from its array.
    fn of_offset(&self, mut address: Value) -> u64 {
        let mut zeros = u64::BITS - 1;
        while address.is(Opcode::LLVMGetElementPtr) {
            let (constant, terms) = self.layout.offsets(address);
            let of_term = |(index, scale): (Value, i64)| {
                scale.trailing_zeros() + self.shapes.as_ref().map_or(0, |shapes| shapes.shape(index).zeros().into())
            };
            zeros = terms.into_iter().map(of_term).fold(zeros.min(constant.trailing_zeros()), u32::min);
            address = address.operand(0);
        }
        1 << zeros
    }
}

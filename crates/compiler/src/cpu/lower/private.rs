//! Interleaves private arrays by lane, so that a wave reading one index of each thread's array reads one vector.
//!
//! An array is cut into granules as large as its widest access. Lane `l`'s granule `g` lies at granule
//! `g * width + l`. An array stays in one piece for each lane if its address escapes, or if an access may straddle two
//! granules.

use super::bulk::Bulk;
use crate::analysis::{Divergence, Flow, Lanes};
use crate::cpu::context::{WIDTH, ask};
use crate::cpu::geometry::Geometry;
use crate::llvm::{Builder, Layout, Module, Opcode, Type, Value};

const GRANULE: &str = "rosehip.granule";
/// An array's offset in [`crate::cpu::context::Context::WaveFrame`].
const PLACE: &str = "rosehip.place";
/// What all those arrays take. The kernel's function has this tag.
const FRAME_BYTES: &str = "rosehip.frame_bytes";
/// Every array starts a cache line.
const MIN_ALIGNMENT: u32 = 64;

/// Makes an array that holds one value for each lane, side by side.
pub fn one_for_each_lane(builder: &Builder, ty: Type, layout: Layout) -> Value {
    let array = builder.local(ty);
    array.set_tag(GRANULE, layout.size(ty));
    array
}

pub fn alignment(array: Value) -> u32 {
    array.alignment().max(MIN_ALIGNMENT)
}

/// Gives each of a function's arrays its offset among them, and their size as a multiple of their alignment.
fn lay_out(function: Value, width: u32, layout: Layout) -> (Vec<(Value, u64)>, u64) {
    let mut offsets = Vec::new();
    let mut end = 0_u64;
    let mut strictest = MIN_ALIGNMENT;
    for array in function.instructions().into_iter().filter(|array| array.is(Opcode::LLVMAlloca)) {
        let offset = end.next_multiple_of(alignment(array).into());
        offsets.push((array, offset));
        end = offset + bytes(array, layout) * u64::from(width);
        strictest = strictest.max(alignment(array));
    }
    (offsets, end.next_multiple_of(strictest.into()))
}

/// What the arrays of a function take, for a vector of that width.
pub fn total_bytes(function: Value, width: u32, layout: Layout) -> u64 {
    lay_out(function, width, layout).1
}

/// Puts the kernel's arrays in the wave's frame, where they last while it waits. Returns what they take.
/// Once placed they never move, since regions have copies of them.
pub fn place_in_frame(thread: Value, width: u32, layout: Layout) -> u64 {
    if let Some(bytes) = thread.tag(FRAME_BYTES) {
        return bytes;
    }
    let (offsets, bytes) = lay_out(thread, width, layout);
    for (array, offset) in offsets {
        array.set_tag(PLACE, offset);
    }
    thread.set_tag(FRAME_BYTES, bytes);
    bytes
}

/// Gives nothing for an array that is on the stack.
pub fn frame_offset(array: Value) -> Option<u64> {
    array.tag(PLACE)
}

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

pub fn settle_width(module: &Module, geometry: &Geometry) {
    for call in module.function(WIDTH).into_iter().flat_map(Value::users) {
        call.replace_with(Value::i64(geometry.lanes_of(call.block().function()).width.into()));
    }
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

//! Makes offsets into shared and private memory wrap at 32 bits, since those addresses are that wide on an AMD GPU.
//!
//! Take `row[threadIdx.x - 1]`, where `row` points into a tile of floats. In thread 0 the unsigned index is 2^32 - 1, so
//! C++ adds 16 GiB less 4 bytes, and an AMD GPU adds -4. Both memories are small, so the right offset is the one in the
//! range of an `i32`. A term that may be large is therefore worked out in 32 bits and sign-extended. Terms that are
//! known to be small, as most are, stay as they were.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::amdgcn::{MAX_BLOCK_THREADS, is_or_was_shared};
use crate::analysis::origins;
use crate::llvm::{Builder, Layout, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

/// Many offsets of up to this size can be added without coming near the wrap.
const SMALL_BYTES: u64 = 1 << 24;
/// How many instructions deep a bound is sought.
const MAX_DEPTH: u32 = 8;

/// Keeps LLVM from concluding that a large step leaves its array, or reaches another cell than a small one does.
///
/// Mostly it is enough to make the index signed. Its scale then stays out of the arithmetic, where LLVM would turn
/// `i / 32 * 4` into `i >> 3 & ~3`, whose shape is lost.
pub fn wrap_steps(module: &Module) -> Result<()> {
    // This shows where the pointers in structs came from.
    module.run_passes("function(sroa)", None)?;
    let mut memories = Memories::default();
    for step in module.instructions().filter(|instruction| is_step(*instruction)) {
        let memory = memories.of(step);
        if memory == Memory::Other {
            continue;
        }
        let offset = Offset::of(&[step], module.layout());
        if offset.is_plain {
            continue;
        }
        let builder = Builder::before(step);
        let base = step.operand(0);
        if memory == Memory::SharedForSomeCallers {
            let is_shared = Primitive::IsShared.call(module, &builder, &[base]);
            let wrapped = offset.add_to(&builder, base);
            step.replace_with(builder.select(is_shared, wrapped, builder.insert(step.duplicate())));
        } else if step.operands()[1..].iter().any(|&index| has_large_constant(index, MAX_DEPTH)) {
            step.replace_with(offset.add_to(&builder, base));
        } else {
            make_indices_signed(&builder, step);
        }
    }
    Ok(())
}

fn make_indices_signed(builder: &Builder, step: Value) {
    for (place, index) in (0..).zip(step.operands()).skip(1) {
        let is_signed = index.is(Opcode::LLVMSExt) && index.operand(0).ty() == Type::int(32);
        if index.ty() == Type::int(64) && !is_signed && bound(index, MAX_DEPTH) > SMALL_BYTES {
            step.set_operand(place, wrap(builder, index));
            step.drop_bounds_promise();
        }
    }
}

/// Returns a 64-bit offset as an AMD GPU takes it.
pub fn wrap(builder: &Builder, offset: Value) -> Value {
    builder.resize_signed(builder.resize(offset, Type::int(32)), offset.ty())
}

/// Whether an index is made with a constant from which LLVM could learn that it is large.
fn has_large_constant(index: Value, depth: u32) -> bool {
    if let Some(constant) = index.as_signed() {
        return u64::from((constant as i32).unsigned_abs()) > SMALL_BYTES;
    }
    let shifts_far = index.is(Opcode::LLVMShl) && index.operand(1).as_unsigned().is_some_and(|by| by >= 24);
    let is_arithmetic =
        index.is_binary() || index.is_cast() || index.is(Opcode::LLVMSelect) || index.is(Opcode::LLVMPHI);
    let in_operands = || index.operands().into_iter().take(3).any(|operand| has_large_constant(operand, depth - 1));
    shifts_far || (depth > 0 && is_arithmetic && in_operands())
}

/// Wraps the sum of each address's steps, which may be large one by one and cancel only modulo 2^32. It comes after
/// unrolling, and leaves constants outside the wrap, so that neighbouring accesses share all else.
pub fn wrap_sums(module: &Module) {
    let mut memories = Memories::default();
    let ends_chain = |step: &Value| is_step(*step) && !step.users().into_iter().all(is_step);
    for last in module.instructions().filter(ends_chain).collect::<Vec<_>>() {
        let earlier = |step: &Value| Some(step.operand(0)).filter(|&base| is_step(base));
        let chain: Vec<Value> = std::iter::successors(Some(last), earlier).collect();
        let offset = Offset::of(&chain, module.layout());
        if !offset.is_plain && memories.of(last) == Memory::Local {
            let base = chain[chain.len() - 1].operand(0);
            last.replace_with(offset.add_to(&Builder::before(last), base));
        }
    }
}

fn is_step(value: Value) -> bool {
    value.is(Opcode::LLVMGetElementPtr) && value.ty() == Type::pointer()
}

/// A sum in bytes. Each term is an index and its scale.
#[derive(Default)]
struct Offset {
    constant: i64,
    small: Vec<(Value, i64)>,
    large: Vec<(Value, i64)>,
    /// Whether the steps cannot wrap as they are written.
    is_plain: bool,
}

impl Offset {
    fn of(steps: &[Value], layout: Layout) -> Self {
        let mut offset = Self { is_plain: true, ..Self::default() };
        for &step in steps.iter().rev() {
            let (constant, terms) = layout.offsets(step);
            offset.constant = offset.constant.wrapping_add(constant);
            for (index, scale) in terms {
                let is_small = |index| bound(index, MAX_DEPTH).saturating_mul(scale.unsigned_abs()) <= SMALL_BYTES;
                if is_small(index) {
                    offset.small.push((index, scale));
                    continue;
                }
                offset.is_plain = false;
                let (rest, added) = split_constant(index);
                offset.constant = offset.constant.wrapping_add(added.wrapping_mul(scale));
                let terms = if is_small(rest) { &mut offset.small } else { &mut offset.large };
                terms.push((rest, scale));
            }
        }
        offset.is_plain &= offset.constant.unsigned_abs() <= SMALL_BYTES;
        offset
    }

    fn add_to(&self, builder: &Builder, base: Value) -> Value {
        let word = Type::int(32);
        let mut address = base;
        for &(index, scale) in &self.small {
            let index = builder.resize(index, Type::int(64));
            address = builder.gep(Type::int(8).array(scale as u64), address, &[index]);
        }
        let scaled = |&(index, scale): &(Value, i64)| {
            let index = builder.resize_signed(index, word);
            if scale == 1 { index } else { builder.mul(index, word.constant(scale)) }
        };
        let mut large: Vec<Value> = self.large.iter().map(scaled).collect();
        let mut constant = i64::from(self.constant as i32);
        if constant.unsigned_abs() > SMALL_BYTES {
            large.push(word.constant(std::mem::take(&mut constant)));
        }
        if let Some(sum) = large.into_iter().reduce(|sum, term| builder.add(sum, term)) {
            address = builder.offset(address, builder.resize_signed(sum, Type::int(64)));
        }
        builder.offset(address, Value::i64(constant as u64))
    }
}

/// Returns a value and a constant whose sum has the index's low 32 bits.
fn split_constant(mut index: Value) -> (Value, i64) {
    use Opcode::*;
    let is_wide = |value: Value| value.ty().int_bits().is_some_and(|bits| bits >= 32);
    let mut constant = 0_i64;
    while index.is_instruction() && is_wide(index) {
        let added = match index.opcode() {
            Some(LLVMSExt | LLVMZExt) if is_wide(index.operand(0)) => Some(0),
            Some(LLVMAdd) => index.operand(1).as_signed(),
            Some(LLVMOr) if index.is_disjoint() => index.operand(1).as_signed(),
            _ => None,
        };
        let Some(added) = added else { break };
        constant = constant.wrapping_add(added);
        index = index.operand(0);
    }
    (index, constant)
}

/// Returns a number that an integer never exceeds, when it is read as unsigned. It is small only if the integer is
/// never negative.
fn bound(value: Value, depth: u32) -> u64 {
    use Opcode::*;
    const UNKNOWN: u64 = u64::MAX;
    if let Some(constant) = value.as_signed() {
        return u64::try_from(constant).unwrap_or(UNKNOWN);
    }
    let Some(bits) = value.ty().int_bits().filter(|_| depth > 0 && value.is_instruction()) else { return UNKNOWN };
    let of = |index| bound(value.operand(index), depth - 1);
    let shift = || value.operand(1).as_unsigned().filter(|&by| by < 64);
    let found = match value.opcode() {
        Some(LLVMZExt) => {
            of(0).min(1_u64.checked_shl(value.operand(0).ty().int_bits().unwrap_or(64)).unwrap_or(UNKNOWN))
        }
        Some(LLVMSExt | LLVMTrunc | LLVMUDiv) => of(0),
        Some(LLVMAdd | LLVMOr | LLVMXor) => of(0).saturating_add(of(1)),
        Some(LLVMMul) => of(0).saturating_mul(of(1)),
        Some(LLVMAnd) => of(0).min(of(1)),
        Some(LLVMURem) => value.operand(1).as_unsigned().unwrap_or(UNKNOWN).min(of(0)),
        Some(LLVMSDiv | LLVMSRem) if value.operand(1).as_signed().is_some_and(|divisor| divisor > 0) => of(0),
        Some(LLVMShl) => shift().map_or(UNKNOWN, |by| of(0).saturating_mul(1 << by)),
        Some(LLVMLShr | LLVMAShr) => of(0),
        Some(LLVMSelect) => of(1).max(of(2)),
        _ => match Primitive::called_by(value) {
            Some(Primitive::ThreadId | Primitive::LaneId | Primitive::BlockSize) => MAX_BLOCK_THREADS.into(),
            _ => UNKNOWN,
        },
    };
    if found < 1 << (bits.min(64) - 1) { found } else { UNKNOWN }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Memory {
    /// Shared or private.
    Local,
    /// AMD's compiler may have inlined this function, and so have known which.
    SharedForSomeCallers,
    Other,
}

/// Finds which memory a pointer reaches, through the calls of functions that were not inlined.
#[derive(Default)]
struct Memories(FxHashMap<Value, Memory>);

impl Memories {
    fn of(&mut self, mut pointer: Value) -> Memory {
        while is_step(pointer) {
            pointer = pointer.operand(0);
        }
        *self.0.entry(pointer).or_insert_with(|| trace(pointer))
    }
}

fn trace(pointer: Value) -> Memory {
    let mut seen = FxHashSet::default();
    let mut pending = origins(pointer);
    let is_passed_in = pending.iter().any(|origin| origin.is_argument());
    let mut has_shared = false;
    let mut has_other = false;
    while let Some(origin) = pending.pop() {
        if !seen.insert(origin) || origin.is_zero() {
            continue;
        }
        let primitive = Primitive::called_by(origin);
        if origin.is_argument() {
            let (function, place) = origin.owner();
            // Kernels, and functions behind pointers, have callers that we do not see.
            has_other |= !function.is_used() || function.users().len() > function.calls().count();
            pending.extend(
                function.calls().filter_map(|call| call.arguments().get(place as usize).copied()).flat_map(origins),
            );
        } else if is_or_was_shared(origin) || primitive == Some(Primitive::SharedAddress) {
            has_shared = true;
        } else if !origin.is(Opcode::LLVMAlloca) && primitive != Some(Primitive::PrivateAddress) {
            has_other = true;
        }
    }
    let is_null = seen.iter().all(|origin| origin.is_zero());
    match has_other || is_null {
        false => Memory::Local,
        true if has_shared && is_passed_in => Memory::SharedForSomeCallers,
        true => Memory::Other,
    }
}

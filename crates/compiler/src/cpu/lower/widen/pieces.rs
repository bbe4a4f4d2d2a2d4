//! Where each lane reads a few neighbouring values at an address of its own, it reads them as one piece, and shuffles
//! sort the pieces into vectors. That takes a fraction of the time of a gather for each value.

use super::Widener;
use super::access::MAX_SPACING;
use crate::cpu::context::Context;
use crate::llvm::{Opcode, Type, Value};

/// Processors shuffle fastest within this much of a register.
const PIECE_BYTES: i64 = 16;
/// Over all of a function's loads. More take long to compile.
const MAX_LANES: u32 = 2048;
/// Narrower values are moved as words.
const WORD_BYTES: i64 = 4;

impl Widener<'_> {
    /// Cuts a family of accesses into pieces, if they would otherwise be gathered.
    pub(super) fn find_pieces(&self, family: &[(i64, Value)]) -> Vec<Vec<Value>> {
        let bytes = |load: Value| self.element_bytes(load.ty()).filter(|_| !load.ty().is_composite());
        let is_gathered = |&(_, load): &(i64, Value)| {
            let is_near = |stride: i64| stride.saturating_abs() <= MAX_SPACING * bytes(load).unwrap_or(0);
            load.is(Opcode::LLVMLoad)
                && self.is_within_budget(load, MAX_LANES)
                && !self.likely_stride(load.operand(0)).is_some_and(is_near)
        };
        if self.lanes.width < 4 || !family.iter().all(is_gathered) {
            return Vec::new();
        }
        let follows = |&(offset, load): &(i64, Value), &(next, other): &(i64, Value)| {
            bytes(load).is_some_and(|size| offset.wrapping_add(size) == next && bytes(other) == Some(size))
        };
        let mut pieces = Vec::new();
        for run in family.chunk_by(follows) {
            let Some(bytes) = bytes(run[0].1) else { continue };
            for piece in run.chunks((PIECE_BYTES / bytes) as usize) {
                let whole_words = &piece[..piece.len() - piece.len() % (WORD_BYTES / bytes).max(1) as usize];
                pieces.extend((whole_words.len() > 1).then(|| whole_words.iter().map(|&(_, load)| load).collect()));
            }
        }
        pieces
    }

    /// Loads the whole piece when `first` is reached, and returns each load's vector.
    pub(super) fn load_pieces(&mut self, loads: &[Value], first: Value) -> Vec<Value> {
        let (builder, width) = (self.builder, self.lanes.width);
        let bytes = self.layout.size(first.ty()) as i64;
        let unit_bytes = bytes.max(WORD_BYTES);
        let (per_unit, per_piece) = ((unit_bytes / bytes) as usize, (PIECE_BYTES / unit_bytes) as u32);
        let (unit, units) = (Type::int(8 * unit_bytes as u32), (loads.len() / per_unit) as u32);
        let before = Value::i32(loads.iter().position(|&load| load == first).unwrap_or(0) as u32);

        let mut addresses = self.in_each_lane(first.operand(0), first);
        addresses.iter_mut().for_each(|address| *address = self.advance(*address, before, -bytes));
        if let Some(bits) = self.mask.map(|mask| self.bits(mask)) {
            // An inactive lane reads the launch, which is always there.
            for (lane, address) in (0..).zip(&mut addresses) {
                let is_active = builder.non_zero(builder.and(bits, bits.ty().constant(1 << lane)));
                *address = builder.select(is_active, *address, Context::Launch.parameter(self.function));
            }
        }
        let read = |&address: &Value| {
            let piece = builder.load(unit.vector(units), address).set_alignment(1);
            builder.pick(piece, (0..per_piece).map(|place| place.min(units)))
        };
        let pieces: Vec<Value> = addresses.iter().map(read).collect();
        let register_lanes = (self.processor.lanes * WORD_BYTES as u32 / unit_bytes as u32).min(width);
        let sorted: Vec<Vec<Value>> =
            pieces.chunks(register_lanes as usize).map(|pieces| self.transpose(pieces, per_piece)).collect();

        let mut loaded = Vec::new();
        for (index, fields) in loads.chunks(per_unit).enumerate() {
            let whole = self.concatenate(sorted.iter().map(|registers| registers[index]).collect());
            for (place, &load) in (0..).zip(fields) {
                let shifted = builder.lshr(whole, whole.ty().constant(8 * bytes * place));
                let field = builder.resize(shifted, Type::int(8 * bytes as u32).vector(width));
                let opcode = if load.ty().is_pointer() { Opcode::LLVMIntToPtr } else { Opcode::LLVMBitCast };
                loaded.push(builder.cast(opcode, field, load.ty().vector(width)));
            }
        }
        loaded
    }

    /// From a piece of `size` units for each lane of a register, to a register for each unit.
    fn transpose(&self, pieces: &[Value], size: u32) -> Vec<Value> {
        let (lanes, count) = (pieces.len() as u32, size as usize);
        let every = |first: usize| self.concatenate(pieces[first..].iter().step_by(count).copied().collect());
        let interleave = |first: Value, second: Value, half: u32| {
            let place = |lane: u32| lane / size * size + half * size / 2 + lane % size / 2 + lane % 2 * lanes;
            self.builder.shuffle(first, second, (0..lanes).map(place))
        };
        (0..size.ilog2()).fold((0..count).map(every).collect(), |registers: Vec<Value>, _| {
            let result =
                |index: usize| interleave(registers[index / 2], registers[index / 2 + count / 2], index as u32 % 2);
            (0..count).map(result).collect()
        })
    }
}

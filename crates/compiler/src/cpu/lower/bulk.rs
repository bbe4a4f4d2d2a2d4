//! Copies and fills, and how they are cut into loads and stores.

use crate::llvm::{Builder, Place, Type, Value};

/// Longer copies and fills become loops or calls.
const MAX_UNROLLED_UNITS: u64 = 32;

/// A copy or a fill of any length.
pub fn is_bulk(call: Value) -> bool {
    let name = call.callee().and_then(Value::intrinsic_name).unwrap_or_default();
    ["llvm.memcpy", "llvm.memmove", "llvm.memset"].contains(&name.trim_end_matches(".inline"))
}

/// A copy or a fill of a known size.
#[derive(Clone, Copy)]
pub struct Bulk(Value);

impl Bulk {
    pub fn of(call: Value) -> Option<Self> {
        let name = call.callee()?.intrinsic_name()?;
        let is_bulk = ["llvm.memcpy", "llvm.memset"].contains(&name.trim_end_matches(".inline"));
        (is_bulk && call.operand(2).as_unsigned().is_some() && call.operand(3).is_zero()).then_some(Self(call))
    }

    fn bytes(self) -> u64 {
        self.0.operand(2).as_unsigned().unwrap_or(0)
    }

    pub fn pointers(self) -> impl Iterator<Item = Value> {
        (0..2).map(move |index| self.0.operand(index)).filter(|operand| operand.ty().is_pointer())
    }

    fn alignment(self) -> u64 {
        let pointers = (0..2).filter(|&index| self.0.operand(index).ty().is_pointer());
        pointers.map(|index| self.0.number_attribute(Place::Parameter(index), "align").unwrap_or(1)).min().unwrap_or(1)
    }

    /// The widest aligned integer, of at most `limit` bytes, that it can be cut into.
    pub fn unit(self, limit: u64) -> u64 {
        limit.min(self.alignment()).min(1 << self.bytes().trailing_zeros().min(3))
    }

    pub fn expand_if_short(self) {
        // A struct of doubles or pointers is aligned to exactly 8; `float4` and its kin are aligned to 16.
        let unit = self.unit(if self.alignment() > 8 { 4 } else { 8 });
        if self.bytes() / unit <= MAX_UNROLLED_UNITS {
            self.expand(unit);
        }
    }

    /// Replaces it with loads and stores of `unit` bytes, which divides its size.
    pub fn expand(self, unit: u64) {
        let (call, ty, count) = (self.0, Type::int(unit as u32 * 8), self.bytes() / unit);
        let (to, source) = (call.operand(0), call.operand(1));
        let read = |builder: &Builder, index: Value| {
            if source.ty().is_pointer() {
                builder.load(ty, builder.gep(ty, source, &[index])).set_alignment(unit as u32)
            } else {
                builder.mul(builder.resize(source, ty), ty.constant(0x0101_0101_0101_0101))
            }
        };
        let write = |builder: &Builder, value: Value, index: Value| {
            builder.store(value, builder.gep(ty, to, &[index])).set_alignment(unit as u32);
        };
        if count <= MAX_UNROLLED_UNITS {
            let builder = Builder::before(call);
            let values: Vec<Value> = (0..count).map(|index| read(&builder, Value::i64(index))).collect();
            (0..).zip(values).for_each(|(index, value)| write(&builder, value, Value::i64(index)));
        } else {
            let builder = Builder::split_before(call);
            builder.repeat(Value::i64(count), |index| write(&builder, read(&builder, index), index));
            builder.jump(call.block());
        }
        call.erase();
    }
}

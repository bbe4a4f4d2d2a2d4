//! The addresses of a gather or a scatter. As a scalar base and 32-bit indices, they take half the instructions.

use super::Widener;
use crate::analysis::{Sum, origins};
use crate::cpu::context::{Context, is_block_local};
use crate::cpu::lower::private;
use crate::llvm::{Opcode, Type, Value};

impl Widener<'_> {
    pub(super) fn addresses(&mut self, address: Value, access: Value) -> Value {
        match self.local_offsets(address, access) {
            Some((base, offsets)) => self.builder.offset(base, offsets),
            None => self.indexed(address, access).unwrap_or_else(|| self.vector(address)),
        }
    }

    /// An address in the block's own memory, which is small, as a scalar base and 32-bit offsets in bytes.
    pub(super) fn local_offsets(&mut self, address: Value, access: Value) -> Option<(Value, Value)> {
        if !address.ty().is_pointer() || !is_block_local(address) {
            return None;
        }
        let is_open = |value: Value| value.block() == access.block() && !self.shape(value).is_uniform();
        let sum = Sum::within(address, self.layout, true, is_open);
        let (roots, indices): (Vec<_>, Vec<_>) = sum.terms.into_iter().partition(|(term, _)| term.ty().is_pointer());
        let &[(root, 1)] = &roots[..] else { return None };
        let (builder, ty) = (self.builder, Type::int(32).vector(self.lanes.width));
        let (base, lane_stride) = if root.is(Opcode::LLVMAlloca) && self.private_bytes <= i32::MAX as u64 {
            (self.base(root, 0), private::lane_stride(root, self.layout) as i64)
        } else {
            let &[origin] = &origins(root)[..] else { return None };
            (Context::asked_by(origin).filter(|_| self.shape(root).is_uniform())?.parameter(self.function), 0)
        };
        // A root may lie far outside that memory, for the indices to bring back. The sum is right modulo 2^32.
        let [root, origin] =
            [self.base(root, 0), base].map(|pointer| builder.cast(Opcode::LLVMPtrToInt, pointer, Type::int(64)));
        let ahead = self.splat(builder.resize(builder.sub(root, origin), Type::int(32)));
        let start = |lane: u32| Type::int(32).constant(sum.constant.wrapping_add(i64::from(lane) * lane_stride));
        let starts = Value::vector(&(0..self.lanes.width).map(start).collect::<Vec<_>>());
        let add = |offsets, (index, factor): (Value, i64)| {
            builder.add(offsets, builder.mul(builder.resize_signed(self.vector(index), ty), ty.constant(factor)))
        };
        let offsets = indices.into_iter().fold(builder.add(starts, ahead), add);
        Some((base, offsets))
    }

    /// If all that varies in an address is one extended 32-bit index.
    fn indexed(&mut self, address: Value, access: Value) -> Option<Value> {
        let is_at_hand = |value: Value| value.is_instruction() && value.block() == access.block();
        let (mut root, mut constant, mut terms) = (address, 0_i64, Vec::new());
        while !self.shape(root).is_uniform() {
            let (offset, indices) =
                (is_at_hand(root) && root.is(Opcode::LLVMGetElementPtr)).then(|| self.layout.offsets(root))?;
            (root, constant) = (root.operand(0), constant.wrapping_add(offset));
            terms.extend(indices);
        }
        let (same, varying): (Vec<_>, Vec<_>) =
            terms.into_iter().partition(|&(index, _)| self.shape(index).is_uniform());
        let &[(extended, bytes @ 1..)] = &varying[..] else { return None };
        let is_unsigned = extended.is(Opcode::LLVMZExt);
        let is_extension = is_at_hand(extended) && (is_unsigned || extended.is(Opcode::LLVMSExt));
        if !is_extension || extended.operand(0).ty().int_bits() != Some(32) {
            return None;
        }
        // A processor takes signed indices, and scales them by up to 8.
        if ![1, 2, 4, 8].contains(&bytes) {
            return None;
        }
        let builder = self.builder;
        let start = builder.offset(self.held(root), Value::i64(constant as u64));
        let add = |base, (index, bytes): (Value, i64)| {
            builder.gep(Type::int(8).array(bytes as u64), base, &[self.held(index)])
        };
        let base = same.into_iter().fold(start, add);
        let indices = self.vector(extended.operand(0));
        // Unsigned indices count from the middle of their range.
        let origin = Value::i32(u32::from(is_unsigned && !extended.is_non_negative()) << 31);
        let base = builder.gep(Type::int(8).array(bytes as u64), base, &[self.scalar_operation(extended, &[origin])]);
        Some(builder.gep(Type::int(8).array(bytes as u64), base, &[builder.sub(indices, self.splat(origin))]))
    }
}

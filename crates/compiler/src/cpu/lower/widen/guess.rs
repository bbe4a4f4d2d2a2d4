//! Addresses that are strided for most waves, though not provably for all, such as `i % width` or a clamped index.
//!
//! A test at run time, which costs far less than a gather, picks the plain access.

use rustc_hash::FxHashMap;

use super::Widener;
use super::wrap::is_extension;
use crate::cpu::context::is_block_local;
use crate::llvm::{Opcode, Value};

impl Widener<'_> {
    /// The stride that a value has wherever no division, clamp or mask takes a step.
    pub(super) fn likely_stride(&self, value: Value) -> Option<i64> {
        self.guess(value, &mut FxHashMap::default())
    }

    fn guess(&self, value: Value, known: &mut FxHashMap<Value, Option<i64>>) -> Option<i64> {
        use Opcode::*;
        if let Some(stride) = self.shape(value).stride() {
            return Some(stride);
        }
        if let Some(&stride) = known.get(&value) {
            return stride;
        }
        known.insert(value, None);
        let opcode = value.opcode()?;
        let mut of = |index: u32| self.guess(value.operand(index), known);
        let spans_rows = || value.operand(1).as_unsigned().is_none_or(|period| period >= self.lanes.row_length.into());
        let steepest = |first: Option<i64>, second: Option<i64>| Some(if first? == 0 { second? } else { first? });
        let stride = match opcode {
            LLVMSExt | LLVMZExt | LLVMTrunc | LLVMFreeze => of(0),
            LLVMAdd => of(0)?.checked_add(of(1)?),
            LLVMSub => of(0)?.checked_sub(of(1)?),
            LLVMOr | LLVMXor => steepest(of(0), of(1)),
            LLVMSelect => steepest(of(1), of(2)),
            LLVMAnd | LLVMURem | LLVMSRem if spans_rows() && of(1)? == 0 => of(0),
            LLVMUDiv | LLVMSDiv if of(1)? == 0 && (of(0)? == 0 || spans_rows()) => of(0).map(|_| 0),
            LLVMLShr | LLVMAShr if of(1)? == 0 => {
                let by = value.operand(1).as_unsigned().unwrap_or(32).min(32);
                of(0).filter(|stride| stride.saturating_mul(self.lanes.row_length.into()) <= 1 << by).map(|_| 0)
            }
            LLVMMul | LLVMShl if of(0)? == 0 && of(1)? == 0 => Some(0),
            LLVMMul => of(0)?.checked_mul(value.operand(1).as_signed()?),
            LLVMShl => of(0)?.checked_mul(1_i64.checked_shl(value.operand(1).as_unsigned()? as u32)?),
            LLVMLoad => of(0).filter(|&stride| stride == 0),
            LLVMPHI => value
                .operands()
                .into_iter()
                .filter_map(|incoming| self.guess(incoming, known))
                .max_by_key(|s| s.unsigned_abs()),
            LLVMGetElementPtr => {
                let base = of(0)?;
                let terms = self.layout.offsets(value).1;
                terms.into_iter().try_fold(base, |sum, (index, scale)| {
                    sum.checked_add(self.guess(index, known)?.checked_mul(scale)?)
                })
            }
            LLVMCall => match value.callee()?.intrinsic_name()?.as_str() {
                "llvm.smin" | "llvm.smax" | "llvm.umin" | "llvm.umax" => steepest(of(0), of(1)),
                _ => None,
            },
            _ => None,
        };
        known.insert(value, stride);
        stride
    }

    /// Whether the active lanes' addresses have this stride, and the address of each row's first lane if they do.
    pub(super) fn test_stride(&mut self, address: Value, stride: i64, access: Value) -> (Value, Vec<Value>) {
        let (builder, length) = (self.builder, self.lanes.row_length);
        let pivots: Vec<Value> = (0..self.lanes.rows()).map(|row| self.pivot(row)).collect();
        let steps = self.steps_along_rows();
        let mut holds = Value::bool(true);
        let mut extensions = Vec::new();
        let firsts = self.rebuild(
            address,
            stride,
            access,
            &mut |this, leaf, stride| {
                let lanes = this.vector(leaf);
                let lanes = this.freeze(lanes);
                let at_pivot = |(row, &pivot): (u32, &Value)| {
                    builder.extract_lane(lanes, builder.add(pivot, Value::i32(row * length)))
                };
                let found: Vec<Value> = (0..).zip(&pivots).map(at_pivot).collect();
                let bases: Vec<Value> =
                    found.iter().zip(&pivots).map(|(&value, &pivot)| this.advance(value, pivot, -stride)).collect();
                let differs = builder.not(builder.equal(lanes, this.advance(this.spread_rows(&bases), steps, stride)));
                holds = builder.and(holds, builder.not(this.any(builder.and(differs, this.mask_vector(this.mask)))));
                found
            },
            &pivots,
            &mut extensions,
        );
        if !is_block_local(address) {
            for (extension, index, stride) in extensions {
                holds = builder.and(self.test_row(extension, index, stride), holds);
            }
        }
        (holds, firsts.into_iter().zip(pivots).map(|(there, pivot)| self.advance(there, pivot, -stride)).collect())
    }

    /// The likely strides of the operands of an offset, a sum or an extension, if they add up to this one.
    fn operand_strides(&self, value: Value, stride: i64) -> Option<Vec<i64>> {
        let strides: Vec<i64> =
            value.operands().into_iter().map(|operand| self.likely_stride(operand)).collect::<Option<_>>()?;
        let terms = match value.opcode()? {
            Opcode::LLVMGetElementPtr => self.layout.offsets(value).1,
            Opcode::LLVMAdd => vec![(value.operand(1), 1)],
            _ => Vec::new(),
        };
        let add =
            |sum: i64, (index, scale): (Value, i64)| sum.checked_add(self.likely_stride(index)?.checked_mul(scale)?);
        (terms.into_iter().try_fold(strides[0], add)? == stride).then_some(strides)
    }

    /// A value in each row's pivot lane. It goes down through offsets and extensions, so that `test` sees narrow indices.
    /// For each extension and row, it adds the index and its stride to `extensions`, since the index could still wrap.
    fn rebuild(
        &mut self,
        value: Value,
        stride: i64,
        user: Value,
        test: &mut dyn FnMut(&mut Self, Value, i64) -> Vec<Value>,
        pivots: &[Value],
        extensions: &mut Vec<(Value, Value, i64)>,
    ) -> Vec<Value> {
        if self.shape(value).is_exact() {
            return (0..).zip(pivots).map(|(row, &pivot)| self.in_lane(value, row, pivot)).collect();
        }
        let is_step = match value.opcode() {
            Some(Opcode::LLVMGetElementPtr) => true,
            // Accesses to many rows or arrays then share one test.
            Some(Opcode::LLVMAdd) => value.operands().into_iter().any(|operand| self.shape(operand).is_exact()),
            _ => is_extension(value),
        };
        let strides = is_step.then(|| self.operand_strides(value, stride)).flatten();
        let Some(strides) = strides.filter(|_| value.block() == user.block()) else { return test(self, value, stride) };
        let part = |(operand, stride)| self.rebuild(operand, stride, user, test, pivots, extensions);
        let operands: Vec<Vec<Value>> = value.operands().into_iter().zip(strides).map(part).collect();
        if is_extension(value) {
            extensions.extend(operands[0].iter().map(|&index| (value, index, stride)));
        }
        (0..pivots.len())
            .map(|row| self.scalar_operation(value, &operands.iter().map(|rows| rows[row]).collect::<Vec<_>>()))
            .collect()
    }
}

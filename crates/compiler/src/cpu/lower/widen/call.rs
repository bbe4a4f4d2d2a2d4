//! Calls: to the context, to primitives, to widened functions and to the runtime.

use std::mem::offset_of;

use anyhow::Result;
use rosehip_abi::kernel::Services;

use super::Widener;
use crate::analysis::wave_points::MARKER;
use crate::cpu::context::{self, Context, LANE, PREFETCH, SUSPEND, THREAD};
use crate::cpu::lower::debugging::{LINE, VARIABLE};
use crate::cpu::tune::streaming::STREAMING;
use crate::llvm::{Opcode, Type, Value};
use crate::pipeline::refuse;
use crate::primitive::Primitive;

impl Widener<'_> {
    pub(super) fn call(&mut self, call: Value) -> Result<Option<Value>> {
        let (builder, function) = (self.builder, self.function);
        if let Some(part) = Context::asked_by(call) {
            return Ok(Some(part.parameter(function)));
        }
        if let Some(primitive) = Primitive::called_by(call) {
            return self.primitive(primitive, call).map(Some);
        }
        if let Some(hook) = crate::cpu::check::Hook::called_by(call) {
            return Ok(Some(self.hook(hook, call)));
        }
        let Some(callee) = call.callee() else { return Ok(Some(self.replicate(call))) };
        if !callee.is_declaration() {
            return self.call_function(call, callee).map(Some);
        }
        Ok(Some(match callee.name().as_str() {
            name @ (THREAD | LANE) => {
                let first = match name {
                    THREAD => builder.mul(Context::Wave.parameter(function), Value::i32(self.lanes.width)),
                    _ => self.first_lane_of_slice(),
                };
                let row_length = self.lanes.row_length;
                self.hold_rows(call, |_, row| builder.add(first, Value::i32(row * row_length)))
            }
            STREAMING => {
                self.streaming = self.shape(call.operand(0)).is_uniform().then(|| self.held(call.operand(0)));
                return Ok(None);
            }
            PREFETCH => self.prefetch(call),
            // A debugger sees the first lane's.
            VARIABLE if self.shape(call.operand(0)).is_exact() => {
                builder.call(callee, &[self.base(call.operand(0), 0), call.operand(1)])
            }
            VARIABLE | MARKER => return Ok(None),
            SUSPEND | LINE => builder.call(callee, &call.arguments()),
            _ if call.ty().is_void() => self.replicate(call),
            _ => self.pure(call),
        }))
    }

    fn primitive(&mut self, primitive: Primitive, call: Value) -> Result<Value> {
        Ok(match primitive {
            Primitive::Ballot => self.ballot(call),
            Primitive::Shuffle => self.shuffle(call),
            Primitive::Fetch => self.fetch(call),
            Primitive::ReadLane => self.read_lane(call),
            Primitive::ReadFirstLane => self.read_first_lane(call),
            Primitive::IsPrivate => self.is_private(call)?,
            Primitive::Clock | Primitive::WallClock => {
                let launch = Context::Launch.parameter(self.function);
                context::call_service(self.builder, launch, offset_of!(Services, clock), call.ty(), &[])
            }
            _ => return Err(refuse(call, format!("{} here", primitive.name()))),
        })
    }

    /// The kernel's own private arrays are in the wave's frame; those of other functions are anywhere on the stack.
    fn is_private(&mut self, call: Value) -> Result<Value> {
        if !self.has_frame {
            return Err(refuse(
                call,
                "asking whether a pointer is private, in a function that is not inlined or is being debugged,",
            ));
        }
        let (builder, numbers) = (self.builder, Type::int(64).vector(self.lanes.width));
        let frame = self.splat(Context::WaveFrame.parameter(self.function));
        let [address, frame] =
            [self.vector(call.operand(0)), frame].map(|pointer| builder.cast(Opcode::LLVMPtrToInt, pointer, numbers));
        Ok(builder.below(builder.sub(address, frame), numbers.constant(self.private_bytes as i64)))
    }
}

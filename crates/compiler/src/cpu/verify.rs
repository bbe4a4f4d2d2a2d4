//! Checks the CPU back end's own invariants, each over the passes after which it must hold.
//!
//! Not checked: that a value's shape is true of it, and that LLVM's passes leave lanes meeting where they did. The
//! kernel generator tests those.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

use super::context::{SUSPEND, Stop, WIDTH, calls};
use super::geometry::SLICED;
use super::lower::{debugging, private, slice};
use super::passes::Pass::{self, *};
use super::x86::avx512;
use crate::analysis::Flow;
use crate::analysis::wave_points::is_point;
use crate::llvm::{FastMath, Module, Opcode, Value};
use crate::primitive::Primitive;
use crate::{manifest, pins};

struct Invariant {
    passes: RangeInclusive<Pass>,
    /// What an instruction is that breaks it.
    fault: &'static str,
    is_broken_by: fn(Value) -> bool,
}

const INVARIANTS: [Invariant; 12] = [
    Invariant { passes: Extract..=Emit, fault: "is in an address space of AMD's", is_broken_by: has_address_space },
    Invariant { passes: Inline..=Axes, fault: "is an indirect call", is_broken_by: manifest::is_indirect_call },
    Invariant { passes: Round..=Addresses, fault: "may be rounded in two ways", is_broken_by: may_round_otherwise },
    Invariant { passes: Legalize..=Emit, fault: "is a pin that was left", is_broken_by: pins::is_pin },
    Invariant { passes: Legalize..=Axes, fault: "reads or writes a composite", is_broken_by: accesses_composite },
    Invariant { passes: Interleave..=Addresses, fault: "is a switch", is_broken_by: is_switch },
    Invariant { passes: Bind..=Addresses, fault: "is a primitive that was not bound", is_broken_by: is_unbound },
    Invariant { passes: Width..=Emit, fault: "asks for the width", is_broken_by: asks_for_width },
    Invariant { passes: Width..=Addresses, fault: "needs a whole wave, in a slice", is_broken_by: is_point_in_slice },
    Invariant { passes: Slice..=Addresses, fault: "crosses from one width to another", is_broken_by: mixes_widths },
    Invariant { passes: Widen..=Emit, fault: "is a call that was not widened", is_broken_by: is_pseudo_call },
    Invariant { passes: Suspend..=Emit, fault: "is a stop that was left", is_broken_by: is_stop },
];

/// After these passes the analyses run, which need natural loops with one latch, and LCSSA.
const CANONICAL: [Pass; 5] = [Interleave, Bind, Walks, Slice, Addresses];

pub fn after(pass: Pass, module: &Module) -> Result<()> {
    let instructions: Vec<Value> = module.instructions().collect();
    for invariant in INVARIANTS.iter().filter(|invariant| invariant.passes.contains(&pass)) {
        if let Some(instruction) = instructions.iter().find(|&&instruction| (invariant.is_broken_by)(instruction)) {
            bail!("`{instruction:?}` {}", invariant.fault);
        }
    }
    if CANONICAL.contains(&pass) {
        for function in module.defined_functions() {
            check_loops(&Flow::of(function)?)?;
        }
    }
    Ok(())
}

fn check_loops(flow: &Flow) -> Result<()> {
    for id in 1..flow.loops.len() {
        let (header, latches) = flow.header_and_latches(id);
        if latches.len() != 1 {
            bail!("the loop at `{:?}` has several latches", header.first_ordinary());
        }
    }
    for (block, &id) in flow.blocks.iter().zip(&flow.loop_of).filter(|&(_, &id)| id != 0) {
        for value in block.instructions() {
            let leaves_loop = |user: &Value| match user.opcode() {
                Some(Opcode::LLVMPHI) => {
                    user.incoming().iter().any(|&(used, from)| used == value && !flow.contains(id, from))
                }
                _ => !flow.contains(id, user.block()),
            };
            if let Some(user) = value.users().into_iter().find(leaves_loop) {
                bail!("`{user:?}` uses a value from inside a loop, and is no phi at its exit");
            }
        }
    }
    Ok(())
}

fn has_address_space(instruction: Value) -> bool {
    instruction.ty().scalar().is_pointer() && instruction.ty().scalar().address_space() != 0
}

fn may_round_otherwise(instruction: Value) -> bool {
    let computes =
        !instruction.is(Opcode::LLVMCall) || instruction.called().is_function() && instruction.called().is_intrinsic();
    computes
        && instruction.fast_math() & !(FastMath::NO_NANS | FastMath::NO_INFINITIES | FastMath::NO_SIGNED_ZEROS) != 0
}

fn accesses_composite(instruction: Value) -> bool {
    matches!(instruction.opcode(), Some(Opcode::LLVMLoad | Opcode::LLVMStore))
        && instruction.accessed_type().is_composite()
}

fn is_switch(instruction: Value) -> bool {
    instruction.is(Opcode::LLVMSwitch)
}

fn is_unbound(instruction: Value) -> bool {
    use Primitive::*;
    let is_widened =
        |primitive: Primitive| primitive.is_cross_lane() || matches!(primitive, Clock | WallClock | IsPrivate);
    Primitive::called_by(instruction).is_some_and(|primitive| !is_widened(primitive))
}

fn asks_for_width(instruction: Value) -> bool {
    calls(instruction, WIDTH)
}

fn is_sliced(function: Value) -> bool {
    function.tag(SLICED).is_some()
}

fn is_point_in_slice(instruction: Value) -> bool {
    (is_point(instruction) || Stop::of(instruction).is_some()) && is_sliced(instruction.block().function())
}

/// Only the call of a region changes the width, and a region's arrays are all the kernel's.
fn mixes_widths(instruction: Value) -> bool {
    let function = instruction.block().function();
    let is_region = |function: Value| slice::region_depth(function).is_some();
    match instruction.callee().filter(|callee| !callee.is_declaration()) {
        Some(callee) if is_region(callee) => is_sliced(function),
        Some(callee) => is_sliced(callee) != is_sliced(function),
        None => {
            instruction.is(Opcode::LLVMAlloca) && is_region(function) && private::frame_offset(instruction).is_none()
        }
    }
}

fn is_pseudo_call(instruction: Value) -> bool {
    let lasts = is_stop(instruction) || debugging::is_marker(instruction) || avx512::is_estimate(instruction);
    !lasts && instruction.callee().is_some_and(|callee| callee.is_declaration() && !callee.is_intrinsic())
}

fn is_stop(instruction: Value) -> bool {
    calls(instruction, SUSPEND)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(pass: Pass, body: &str) -> String {
        let text = format!(
            "declare i64 @cpu.width()
             declare void @cpu.suspend(i32)
             declare void @rosehip.pin()
             declare void @cpu.anything()
             declare i32 @__rosehip_thread_id(i32)
             define void @sliced() !rosehip.sliced !0 {{ ret void }}
             define void @f(ptr %p, float %x, i1 %c) {{
             entry:
               {body}
               ret void
             }}
             !0 = !{{i64 1}}"
        );
        after(pass, &Module::from_text(&text).unwrap()).map_or_else(|error| error.to_string(), |()| "fine".into())
    }

    #[test]
    fn each_fault_is_found_from_its_pass_on() {
        let unclosed_loop = "br label %loop\nloop:\n%v = load i32, ptr %p\nbr i1 %c, label %loop, label %out\nout:\nstore i32 %v, ptr %p";
        for (allowed, forbidden, body, fault) in [
            (Extract, Inline, "call void %p()", "indirect call"),
            (Optimize, Round, "%y = fadd contract float %x, %x", "two ways"),
            (Scalarize, Legalize, "call void @rosehip.pin()", "pin"),
            (Scalarize, Legalize, "%v = load <2 x i32>, ptr %p", "composite"),
            (Legalize, Interleave, "switch i1 %c, label %next []\nnext:", "switch"),
            (Legalize, Interleave, unclosed_loop, "inside a loop"),
            (Axes, Bind, "%t = call i32 @__rosehip_thread_id(i32 0)", "not bound"),
            (Walks, Width, "%w = call i64 @cpu.width()", "width"),
            (Locality, Slice, "call void @sliced()", "another"),
            (Addresses, Widen, "call void @cpu.anything()", "not widened"),
            (Widen, Suspend, "call void @cpu.suspend(i32 0)", "stop"),
        ] {
            assert!(verdict(forbidden, body).contains(fault), "{body}: {}", verdict(forbidden, body));
            assert!(verdict(allowed, body) == "fine", "{body}: {}", verdict(allowed, body));
        }
    }
}

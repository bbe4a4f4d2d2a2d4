//! LLVM's passes that run on a single thread's code.
//!
//! The lists are fixed. Jump threading and unswitching are left out, since they can move a critical section out of its
//! spin loop, which deadlocks lanes that run in lockstep.

use anyhow::Result;

use crate::analysis::{origins, simplify_loops};
use crate::llvm::{Block, Builder, Module, Opcode, Value};
use crate::primitive::Primitive;

pub const SIMPLIFY: &str = "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg";

pub fn optimize(module: &Module) -> Result<()> {
    for passes in ["sroa,lower-constant-intrinsics", &format!("{SIMPLIFY},sroa")] {
        module.run_passes(&format!("function({passes})"), None)?;
        allow_punning_of_locals(module);
    }
    // Inlining has made one function of those that call each other.
    super::calls::turn_tail_recursion_into_loops(module)?;
    module.run_passes(&format!("function(loop-mssa(loop-rotate,licm),{SIMPLIFY})"), None)
}

/// Cuts operations on short vectors, such as `float4`, into operations on their members.
pub fn scalarize(module: &Module) -> Result<()> {
    module.run_passes("function(dse,scalarizer<load-store>,adce),globaldce", None)
}

/// Libraries shuffle any value by reading it as integers. That breaks C++'s aliasing rules, but works wherever the
/// optimiser happens to put the value in registers first. Locals are told apart well enough without their types.
fn allow_punning_of_locals(module: &Module) {
    for access in module.instructions() {
        let address = match access.opcode() {
            Some(Opcode::LLVMLoad) => access.operand(0),
            Some(Opcode::LLVMStore) => access.operand(1),
            _ => continue,
        };
        if origins(address).iter().any(|origin| origin.is(Opcode::LLVMAlloca)) {
            access.remove_metadata("tbaa");
        }
    }
}

/// The form that the analyses take: two-way branches, natural loops with one latch, and LCSSA.
pub fn canonicalize(module: &Module) -> Result<()> {
    module.run_passes("function(early-cse,dce,lower-switch,unreachableblockelim)", None)?;
    simplify_loops(module)
}

/// Sends a block that ends the launch, such as a failed assertion's, on to where its branch would otherwise have gone.
/// It never gets there, but as a way out it would make every loop around it divergent.
pub fn rejoin_dead_ends(module: &Module) {
    for block in module.functions().into_iter().flat_map(Value::blocks) {
        let ends_launch = |call: &Value| {
            Primitive::called_by(*call) == Some(Primitive::AssertFail)
                || call.callee().is_some_and(|f| f.name() == "llvm.trap")
        };
        let (end, &[from]) = (block.terminator(), &block.predecessors()[..]) else { continue };
        let others: Vec<Block> = from.successors().into_iter().filter(|&other| other != block).collect();
        if let (true, &[onward]) =
            (end.is(Opcode::LLVMUnreachable) && block.instructions().iter().any(ends_launch), &others[..])
        {
            for phi in onward.phis() {
                let incoming = phi.incoming().into_iter().filter(|&(_, source)| source == from);
                incoming.for_each(|(value, _)| phi.add_incoming(value, block));
            }
            Builder::before(end).jump(onward);
            end.erase();
        }
    }
}

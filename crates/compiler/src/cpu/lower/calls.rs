//! Makes every call direct, then inlines all but recursion and what would bloat the kernel.

use std::ffi::CStr;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::bulk::Bulk;
use crate::analysis::origins;
use crate::llvm::{Builder, Module, Opcode, Place, Type, Value};
use crate::manifest;
use crate::primitive::Primitive;
use crate::{order, pins};

/// A function is called, not inlined, if its extra copies would add more instructions than this.
const GROWTH_LIMIT: usize = 5000;
/// The same for one that takes no pointer, so that a call keeps nothing of its caller's in memory.
const GROWTH_LIMIT_BY_VALUE: usize = 600;
/// A function that waits has this many times the limit, since a wave can wait in a call only on a stack of its own.
const WAITING_FACTOR: usize = 8;
/// While a kernel would be larger than this, the limits are halved, at most that often.
const KERNEL_SIZE: usize = 8000;
const MAX_HALVINGS: u32 = 3;
const ALWAYS_INLINED_SIZE: usize = 100;

const NO_TARGET: &CStr =
    c"A kernel called a bad function pointer. One to a function that only another file has needs -fgpu-rdc.\n";

/// A function's address is its number, and an indirect call a switch over the functions of its type.
pub fn make_direct(module: &Module) {
    let numbered = |function| Some((function, Value::i64(manifest::function_id(function)?)));
    let targets: Vec<(Value, Value)> = module.functions().into_iter().filter_map(numbered).collect();
    for &(function, id) in &targets {
        let calls: Vec<Value> = function.calls().collect();
        function.replace_uses_with(Builder::default().cast(Opcode::LLVMIntToPtr, id, Type::pointer()));
        calls.into_iter().for_each(|call| set_callee(call, function));
    }
    for call in module.instructions().filter(|&i| manifest::is_indirect_call(i)) {
        let builder = Builder::split_before(call);
        let (head, no_target) = (builder.block(), builder.new_block("no_target"));
        let (mut cases, mut results) = (Vec::new(), Vec::new());
        let fits =
            |(function, _): &&(Value, Value)| function.value_type() == call.call_type() && !function.is_declaration();
        for &(function, id) in targets.iter().filter(fits) {
            builder.move_to_end(builder.new_block("target"));
            let direct = builder.insert(call.duplicate());
            set_callee(direct, function);
            builder.jump(call.block());
            cases.push((id, builder.block()));
            results.push((direct, builder.block()));
        }
        builder.move_to_end(no_target);
        let message = module.add_bytes("no_target", NO_TARGET.to_bytes_with_nul(), 0);
        Primitive::AssertFail.call(module, &builder, &[message, Type::pointer().zero(), Value::i32(0)]);
        builder.unreachable();
        builder.move_to_end(head);
        builder.switch(builder.cast(Opcode::LLVMPtrToInt, call.called(), Type::int(64)), no_target, &cases);
        if call.is_used() {
            call.replace_uses_with(if results.is_empty() {
                call.ty().poison()
            } else {
                Builder::before(call).phi(call.ty(), &results)
            });
        }
        call.erase();
    }
}

fn set_callee(call: Value, function: Value) {
    call.set_operand(call.operands().len() as u32 - 1, function);
}

/// AMD's optimiser does so, and programs then recurse deeper than any stack would let them. Other code is left
/// alone, and keeps its branches for `order`.
pub fn turn_tail_recursion_into_loops(module: &Module) -> Result<()> {
    let calls_itself = |function: Value| function.calls().any(|call| call.block().function() == function);
    if module.defined_functions().into_iter().any(calls_itself) {
        module.run_passes_without_alias_analysis("function(simplifycfg,tailcallelim)", None)?;
    }
    Ok(())
}

pub fn inline(module: &Module, thread: Value) -> Result<()> {
    module.run_passes("globaldce,function(lower-expect,sroa)", None)?;
    pins::insert(module);
    module.run_passes_without_alias_analysis("function(instcombine<no-verify-fixpoint>)", None)?;
    turn_tail_recursion_into_loops(module)?;
    // LLVM drops a thread's copy of a struct argument once it sees all that reads it, but only while it is an argument.
    let copies_argument =
        |call: &Value| Bulk::of(*call).is_some() && origins(call.operand(1)).iter().any(|from| from.is_argument());
    let kernel = thread.instructions().into_iter().filter_map(Value::callee).find(|callee| !callee.is_declaration());
    if let Some(kernel) = kernel.filter(|kernel| kernel.instructions().iter().any(copies_argument)) {
        inline_as_is(module, kernel)?;
        order::run_shielded(module, "function(instcombine<no-verify-fixpoint>)", None)?;
        kernel.remove_attribute(Place::Function, "noinline");
    }
    inline_as_is(module, thread)
}

pub fn inline_as_is(module: &Module, thread: Value) -> Result<()> {
    let mut planner = Planner::of(thread, 0);
    while planner.total_size > KERNEL_SIZE && planner.halvings < MAX_HALVINGS {
        planner = Planner::of(thread, planner.halvings + 1);
    }
    for (function, _) in planner.inlined {
        function.add_attribute(Place::Function, if function == thread { "noinline" } else { "alwaysinline" });
    }
    module.run_passes("always-inline,globaldce", None)
}

#[derive(Default)]
struct Planner {
    /// The functions being visited, and whether each has been reached again from below.
    open: FxHashMap<Value, bool>,
    done: FxHashSet<Value>,
    /// With the size of each after its own callees are inlined.
    inlined: FxHashMap<Value, usize>,
    waiting: FxHashSet<Value>,
    /// The size of all that is left after inlining.
    total_size: usize,
    halvings: u32,
}

impl Planner {
    fn of(thread: Value, halvings: u32) -> Self {
        let mut planner = Self { halvings, ..Self::default() };
        planner.visit(thread);
        planner.total_size += planner.inlined.get(&thread).unwrap_or(&0);
        planner
    }

    fn visit(&mut self, function: Value) {
        if let Some(recursive) = self.open.get_mut(&function) {
            *recursive = true;
            return;
        }
        if !self.done.insert(function) {
            return;
        }
        self.open.insert(function, false);
        let (mut size, mut waits) = (0, false);
        for instruction in function.instructions() {
            let callee = instruction.callee().filter(|callee| !callee.is_declaration());
            callee.into_iter().for_each(|callee| self.visit(callee));
            size += callee.and_then(|callee| self.inlined.get(&callee)).unwrap_or(&1);
            waits |= callee.is_some_and(|callee| self.waiting.contains(&callee))
                || pins::observes_others(instruction)
                || matches!(Primitive::called_by(instruction), Some(Primitive::Barrier | Primitive::Sleep));
        }
        let recursive = self.open.remove(&function) == Some(true);
        let by_value = function.parameters().iter().all(|parameter| !parameter.ty().is_pointer());
        let growth = size.saturating_mul(function.users().len().saturating_sub(1));
        let limit = match (waits, by_value) {
            (true, _) => WAITING_FACTOR * GROWTH_LIMIT,
            (false, true) => GROWTH_LIMIT_BY_VALUE >> self.halvings,
            (false, false) => GROWTH_LIMIT >> self.halvings,
        };
        if waits {
            self.waiting.insert(function);
        }
        if recursive || (size > ALWAYS_INLINED_SIZE && growth > limit) {
            self.total_size += size;
        } else {
            self.inlined.insert(function, size);
        }
    }
}

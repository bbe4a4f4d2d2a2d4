//! Makes signed overflow wrap wherever the program can see the result.
//!
//! clang marks signed arithmetic `nsw`, which promises that it never overflows. From that and the range of a thread's
//! index, LLVM proves `x * 73856093` positive, and drops the test of a hash's sign. So the promise is withdrawn, but for
//! two uses that AMD's compiler makes of it too, and that fast loops need:
//!
//! - Arithmetic that goes only into addresses, such as `a[row * n + k]`. It may then be done in 64 bits.
//! - The step of a counter that ends its loop, such as `i += 4` in `for (; i < n; i += 4)`.
//!
//! A value is *observed* if anything but an address depends on it. That is found backwards from each such use, through
//! sums, local variables, arguments and results.

use rustc_hash::{FxHashMap, FxHashSet};

use super::locals::Locals;
use crate::analysis::Flow;
use crate::llvm::{IntPredicate, Module, Opcode, Value};

pub fn wrap(module: &Module) {
    let instructions: Vec<Value> = module.instructions().collect();
    let locals = Locals::among(&instructions);
    let observed = observed(module, &instructions, &locals);
    let mut counters = FxHashMap::default();
    for &instruction in &instructions {
        if is_sum_or_product(instruction) && instruction.has_no_signed_wrap() && observed.contains(&instruction) {
            let function = instruction.block().function();
            let steps = counters.entry(function).or_insert_with(|| counter_steps(function, &locals));
            if !steps.contains(&instruction) {
                instruction.allow_signed_wrap();
            }
        } else if instruction.callee().is_some_and(|callee| callee.name().starts_with("llvm.abs.")) {
            // This operand makes the least number's result poison.
            instruction.set_operand(1, Value::bool(false));
        }
    }
}

fn is_sum_or_product(value: Value) -> bool {
    matches!(value.opcode(), Some(Opcode::LLVMAdd | Opcode::LLVMSub | Opcode::LLVMMul | Opcode::LLVMShl))
}

/// Whether its operands are observed only if it is.
fn passes_on(value: Value) -> bool {
    is_sum_or_product(value) || matches!(value.opcode(), Some(Opcode::LLVMSExt | Opcode::LLVMPHI))
}

/// Returns the function that a call runs, if its body is here and takes just these arguments.
fn known_callee(call: Value) -> Option<Value> {
    let fits = |callee: &Value| callee.value_type() == call.call_type() && !call.call_type().is_variadic();
    call.callee().filter(|callee| !callee.is_declaration()).filter(fits)
}

/// In the result, an `alloca` stands for what a local variable holds, and a function for what it returns.
fn observed(module: &Module, instructions: &[Value], locals: &Locals) -> FxHashSet<Value> {
    let is_integer = |value: &Value| value.ty().scalar().is_int();
    let mut pending = Vec::new();
    // For each parameter and function, the values that flow into it.
    let mut inflows: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
    for &instruction in instructions {
        if let Some(callee) = known_callee(instruction) {
            for (parameter, argument) in callee.parameters().into_iter().zip(instruction.arguments()) {
                inflows.entry(parameter).or_default().push(argument);
            }
        } else if instruction.is(Opcode::LLVMRet) {
            inflows.entry(instruction.block().function()).or_default().extend(instruction.operands());
        } else if !passes_on(instruction)
            && !instruction.is(Opcode::LLVMGetElementPtr)
            && locals.reached_by(instruction).is_none()
        {
            pending.extend(instruction.operands().into_iter().filter(is_integer));
        }
    }
    // A function whose address is taken may be called from anywhere.
    let has_unknown_callers =
        |function: &Value| function.users().into_iter().any(|user| known_callee(user) != Some(*function));
    pending.extend(module.defined_functions().into_iter().filter(has_unknown_callers));
    pending.extend(module.functions().into_iter().filter(|&function| crate::manifest::function_id(function).is_some()));

    let mut observed = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if !observed.insert(value) {
            continue;
        }
        if passes_on(value) {
            pending.extend(value.operands());
        }
        pending.extend(locals.reached_by(value));
        pending.extend(locals.values(value));
        pending.extend(known_callee(value));
        pending.extend(inflows.get(&value).into_iter().flatten());
    }
    observed
}

/// Returns the steps that take a counter towards the bound that its loop's header tests.
fn counter_steps(function: Value, locals: &Locals) -> FxHashSet<Value> {
    use IntPredicate::*;
    let mut steps = FxHashSet::default();
    let Ok(flow) = Flow::of(function) else { return steps };
    let variable_of = |value: Value| if value.is(Opcode::LLVMPHI) { Some(value) } else { locals.reached_by(value) };
    for id in 1..flow.loops.len() {
        let header = flow.header_and_latches(id).0;
        let Some(test) = header.terminator().condition().filter(|test| test.is(Opcode::LLVMICmp)) else { continue };
        let rises = match test.int_predicate() {
            LLVMIntSLT | LLVMIntSLE => true,
            LLVMIntSGT | LLVMIntSGE => false,
            _ => continue,
        };
        let Some(counter) = variable_of(test.operand(0)) else { continue };
        if header.successors().get(1).is_none_or(|&otherwise| flow.contains(id, otherwise)) {
            continue;
        }
        let values = if counter.is(Opcode::LLVMPHI) { counter.operands() } else { locals.values(counter).collect() };
        for step in values {
            let adds = step.is(Opcode::LLVMAdd);
            if (adds || step.is(Opcode::LLVMSub))
                && flow.contains(id, step.block())
                && variable_of(step.operand(0)) == Some(counter)
            {
                let is_negative = step.operand(1).as_signed().is_some_and(|amount| amount < 0);
                if rises == (adds != is_negative) {
                    steps.insert(step);
                }
            }
        }
    }
    steps
}

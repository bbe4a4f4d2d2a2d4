//! Shared memory, of which AMD's GPUs allow more in fixed variables than PTX does.

use anyhow::Result;
use rosehip_abi::image::{Kernel, Program};
use rosehip_abi::ptx::MAX_STATIC_SHARED_BYTES;
use rustc_hash::FxHashMap;

use super::calls::Callers;
use super::refusals::Refusals;
use crate::amdgcn::{SHARED_SPACE, is_shared, references};
use crate::llvm::{Builder, Layout, Module, Opcode, Type, Value};
use crate::manifest::shared::lay_out;
use crate::primitive::Primitive;

/// What programs cast shared arrays to, and the widest access that LLVM can merge others into.
const VECTOR_BYTES: u32 = 16;

fn crowded_kernels(program: &Program) -> impl Iterator<Item = &Kernel> {
    program.kernels.iter().filter(|kernel| kernel.static_shared_bytes > MAX_STATIC_SHARED_BYTES)
}

fn users(module: &Module) -> Callers {
    let names_shared = |operand: Value| {
        operand.is_constant()
            && !operand.is_function()
            && (is_shared(operand) || references(operand).into_iter().any(is_shared))
    };
    Callers::of(module, |instruction| {
        Primitive::called_by(instruction) == Some(Primitive::DynamicSharedBytes)
            || instruction.operands().into_iter().any(names_shared)
    })
}

/// A variable's place in a crowded kernel is that kernel's own, so all its uses must be there.
pub fn inline_users(module: &Module, program: &Program) {
    if crowded_kernels(program).next().is_some() {
        users(module).inline();
    }
}

pub fn place(module: &Module, program: &Program, refusals: &mut Refusals) {
    let layout = module.layout();
    let mut users_of_shared = None;
    for manifest in crowded_kernels(program) {
        let Some(kernel) = module.function(&manifest.name) else { continue };
        let users = users_of_shared.get_or_insert_with(|| users(module));
        if let Some(call) = kernel.instructions().into_iter().find(|&call| users.is_called_by(call)) {
            let what =
                format!("a recursive or indirect call that uses over {MAX_STATIC_SHARED_BYTES} bytes of shared memory");
            refusals.refuse_instruction(call, &what);
        }
        make_dynamic(module, kernel, manifest.static_shared_bytes);
    }
    for variable in module.variables().into_iter().filter(|&variable| is_shared(variable)) {
        if layout.size(variable.value_type()).is_multiple_of(VECTOR_BYTES.into()) {
            variable.set_alignment(variable.alignment().max(VECTOR_BYTES));
        }
    }
}

fn make_dynamic(module: &Module, kernel: Value, fixed_bytes: u64) {
    // The library's own variables are not counted in `fixed_bytes`, so they stay fixed.
    let is_counted = |&variable: &Value| is_shared(variable) && !variable.name().starts_with("library.");
    let variables: Vec<Value> = references(kernel).into_iter().filter(is_counted).collect();
    let start = module.add_variable("all_shared", Type::int(8).array(0), SHARED_SPACE);
    start.set_alignment(variables.iter().map(|variable| variable.alignment()).fold(VECTOR_BYTES, u32::max));
    let builder = Builder::before(kernel.entry_block().first_ordinary());
    let locate = |(variable, offset): (Value, u64)| {
        (variable, builder.offset(start, Value::i64(if variable.is_declaration() { fixed_bytes } else { offset })))
    };
    let places: FxHashMap<Value, Value> = lay_out(variables, module.layout()).offsets.into_iter().map(locate).collect();
    relocate_all(&builder, module.layout(), kernel, &places);
    for instruction in kernel.instructions() {
        if Primitive::called_by(instruction) == Some(Primitive::DynamicSharedBytes) {
            let here = Builder::before(instruction);
            let total = here.insert(instruction.duplicate());
            instruction.replace_with(here.sub(total, Value::i32(fixed_bytes as u32)));
        }
    }
}

/// No initialiser in PTX may hold a shared address, so each function builds its own copy of such a table. Clang makes
/// them of local arrays, and LLVM of switches.
pub fn copy_address_tables(module: &Module) -> Result<()> {
    let is_table = |variable: &Value| {
        variable.is_variable() && variable.is_read_only() && references(*variable).into_iter().any(is_shared)
    };
    if !module.variables().iter().any(is_table) {
        return Ok(());
    }
    for function in module.defined_functions() {
        for table in references(function).into_iter().filter(is_table) {
            let builder = Builder::before(function.entry_block().first_ordinary());
            let copy = builder.local(table.value_type()).set_alignment(table.alignment().max(VECTOR_BYTES));
            table.initializer().into_iter().for_each(|contents| _ = builder.store(contents, copy));
            relocate_all(&builder, module.layout(), function, &FxHashMap::from_iter([(table, copy)]));
        }
    }
    module.run_passes("globaldce", None)
}

/// The builder is in the entry block, before any use.
fn relocate_all(builder: &Builder, layout: Layout, function: Value, places: &FxHashMap<Value, Value>) {
    for instruction in function.instructions() {
        for (index, operand) in (0..).zip(instruction.operands()) {
            if let Some(moved) = relocate(builder, layout, operand, places) {
                instruction.set_operand(index, moved);
            }
        }
    }
}

/// A constant anew, if it depends on a variable that has moved.
fn relocate(builder: &Builder, layout: Layout, value: Value, places: &FxHashMap<Value, Value>) -> Option<Value> {
    if !value.is_constant() || value.is_variable() || value.is_function() {
        return places.get(&value).copied();
    }
    let old = value.operands();
    let new: Vec<Value> = old.iter().map(|&part| relocate(builder, layout, part, places).unwrap_or(part)).collect();
    (new != old).then(|| match (value.opcode(), &new[..]) {
        (None, _) => builder.compose(value.ty(), &new),
        (Some(Opcode::LLVMGetElementPtr), _) => builder.offset(new[0], Value::i64(layout.offsets(value).0 as u64)),
        (Some(opcode), &[left, right]) => builder.binary(opcode, left, right),
        (Some(opcode), _) => builder.cast(opcode, new[0], value.ty()),
    })
}

//! Keeps a kernel's variables and lines, so that a debugger can step through it.
//!
//! Calls that LLVM cannot see into do that, and the other passes run as usual. One takes each variable's address, which
//! keeps it in memory. Another starts each line, and by then that memory is up to date.

use anyhow::Result;

use super::normalize;
use crate::amdgcn;
use crate::cpu::context::calls;
use crate::llvm::{Builder, Describer, Linkage, Location, Module, Opcode, Place, Type, Value, Variable};
use crate::primitive::Primitive;

/// Takes a variable's storage and its number.
pub const VARIABLE: &str = "cpu.variable";
pub const LINE: &str = "cpu.line";

const COORDINATES: [(&str, Primitive); 4] = [
    ("threadIdx", Primitive::ThreadId),
    ("blockIdx", Primitive::BlockId),
    ("blockDim", Primitive::BlockSize),
    ("gridDim", Primitive::GridSize),
];

pub fn is_marker(call: Value) -> bool {
    calls(call, VARIABLE) || calls(call, LINE)
}

/// The code as it would be with no debugger, for analyses that lose track of values in memory.
pub fn unmarked_copy(module: &Module) -> Result<Module> {
    let copy = module.duplicate();
    let markers: Vec<Value> = copy.instructions().filter(|&call| is_marker(call)).collect();
    markers.into_iter().for_each(Value::erase);
    normalize::optimize(&copy)?;
    Ok(copy)
}

pub struct Debugging {
    variables: Vec<Variable>,
}

impl Debugging {
    /// Marks the functions that are the program's own, before anything is inlined.
    pub fn mark(module: &Module) -> Self {
        let mut debugging = Self { variables: Vec::new() };
        for function in module.defined_functions() {
            let Some(start) = function.start().filter(|start| start.is_programs_own()) else { continue };
            mark_lines(module, function);
            for instruction in function.instructions() {
                for (variable, storage, place) in instruction.declarations() {
                    debugging.keep(module, &Builder::before(instruction), variable, storage, place);
                }
            }
            debugging.add_surroundings(module, function, start);
        }
        Primitive::describe_all(module);
        debugging
    }

    fn keep(&mut self, module: &Module, builder: &Builder, variable: Variable, storage: Value, place: Location) {
        let marker = module.declare(VARIABLE, Type::void().function(&[Type::pointer(), Type::int(32)]));
        builder.call(marker, &[storage, Value::i32(self.variables.len() as u32)]).set_location(Some(place));
        self.variables.push(variable);
    }

    /// The thread's coordinates, and the shared and device variables that a function names, become locals of it.
    fn add_surroundings(&mut self, module: &Module, function: Value, start: Location) {
        let (describer, builder) = (Describer::new(module), &Builder::before(function.entry_block().first_ordinary()));
        builder.set_location(Some(start));
        let mut add = |variable: Variable, value: Value| {
            let storage = builder.local(value.ty());
            builder.store(value, storage);
            self.keep(module, builder, variable, storage, start);
        };
        for global in amdgcn::references(function).into_iter().filter(|global| global.is_variable()) {
            describer.stand_in(global, start).into_iter().for_each(|variable| add(variable, global));
        }
        for (name, primitive) in COORDINATES {
            let axes = [0, 1, 2].map(|axis| primitive.call(module, builder, &[Value::i32(axis)]));
            add(describer.coordinates(name, start), builder.compose(Type::int(32).array(3), &axes));
        }
    }

    /// After the last pass: says where each variable has ended up, and gives each instruction to the line before it.
    pub fn describe(&self, module: &Module) {
        let (describer, mut declared) = (Describer::new(module), Vec::new());
        for block in module.functions().into_iter().flat_map(Value::blocks) {
            let mut line = None;
            for instruction in block.instructions() {
                if calls(instruction, LINE) {
                    line = instruction.location();
                    Builder::before(instruction).assembly("nop", "~{memory}", Type::void(), &[]).set_location(line);
                    instruction.erase();
                } else if let Some(place) = instruction.location().filter(|_| calls(instruction, VARIABLE)) {
                    let (storage, number) = (instruction.operand(0), instruction.operand(1).as_unsigned());
                    let is_new = storage.is(Opcode::LLVMAlloca) && !declared.contains(&(number, place));
                    if let Some(number) = number.filter(|_| is_new) {
                        describer.declare(self.variables[number as usize], storage, place, block.terminator());
                        declared.push((Some(number), place));
                    }
                    Builder::before(instruction)
                        .assembly("", "r,~{memory}", Type::void(), &[storage])
                        .set_location(line);
                    instruction.erase();
                } else if instruction.callee().is_none_or(Value::is_declaration) {
                    instruction.set_location(line);
                }
            }
        }
    }
}

/// Leaves a program only an instruction for each of its own lines, and a function of this name.
pub fn keep_only_lines(module: &Module, symbol: &str) {
    let originals = module.defined_functions();
    let add = |name: &str| Builder::at_end(module.add_function(name, Type::void().function(&[])).append_block(""));
    for &function in originals.iter().filter(|function| function.start().is_some_and(Location::is_programs_own)) {
        let builder = add("cpu.lines");
        builder.block().function().take_subprogram(function);
        let mut places: Vec<Location> = function.instructions().into_iter().filter_map(Value::location).collect();
        places.dedup_by_key(|place| place.line());
        for place in places {
            builder.set_location(Some(place));
            builder.assembly("nop", "", Type::void(), &[]);
        }
        builder.ret(None);
    }
    add(symbol).ret(None);
    let variables = module.variables().into_iter().filter(|variable| !variable.is_declaration());
    originals.into_iter().chain(variables).for_each(|original| original.set_linkage(Linkage::LLVMInternalLinkage));
}

fn mark_lines(module: &Module, function: Value) {
    let marker = module.declare(LINE, Type::void().function(&[]));
    marker.add_attribute(Place::Function, "nomerge");
    for block in function.blocks() {
        let mut line = None;
        for instruction in block.instructions().into_iter().filter(|instruction| !instruction.is(Opcode::LLVMPHI)) {
            let place = instruction.location().filter(|place| place.line() != 0 && Some(place.line()) != line);
            if let Some(place) = place {
                Builder::before(instruction).call(marker, &[]).set_location(Some(place));
                line = Some(place.line());
            }
        }
    }
}

//! What a function needs from its callers, and how that reaches it.

use rustc_hash::FxHashSet;

use super::entries::is_kernel;
use crate::llvm::{Module, Place, Type, Value};
use crate::manifest::{function_id, is_indirect_call};

/// A set of functions that includes their callers. If it has one whose address is taken, it has them all.
pub struct Callers {
    functions: FxHashSet<Value>,
    has_pointers: bool,
}

impl Callers {
    /// The functions that may come to run such an instruction.
    pub fn of(module: &Module, is_wanted: impl Fn(Value) -> bool) -> Self {
        let all = module.defined_functions();
        let having = |test: &dyn Fn(Value) -> bool| -> Vec<Value> {
            all.iter().copied().filter(|function| function.instructions().into_iter().any(test)).collect()
        };
        let mut this = Self { functions: FxHashSet::default(), has_pointers: false };
        let mut pending = having(&is_wanted);
        while let Some(function) = pending.pop() {
            if !this.functions.insert(function) {
                continue;
            }
            let calls = function.calls();
            pending.extend(calls.map(|call| call.block().function()));
            if function_id(function).is_some() && !std::mem::replace(&mut this.has_pointers, true) {
                pending.extend(all.iter().filter(|&&function| function_id(function).is_some()));
                pending.extend(having(&is_indirect_call));
            }
        }
        this
    }

    pub fn contains(&self, function: Value) -> bool {
        self.functions.contains(&function)
    }

    pub fn is_called_by(&self, instruction: Value) -> bool {
        instruction.callee().is_some_and(|callee| self.contains(callee))
            || (self.has_pointers && is_indirect_call(instruction))
    }

    /// Asks for all to be inlined. Recursive ones and those behind pointers will remain.
    pub fn inline(&self) {
        for &function in self.functions.iter().filter(|&&function| !is_kernel(function)) {
            for target in function.calls().chain([function]) {
                target.remove_attribute(Place::Function, "noinline");
            }
            function.add_attribute(Place::Function, "alwaysinline");
        }
    }

    /// Gives each function a last parameter, and kernels too if asked. A call passes on its caller's, or poison.
    pub fn add_parameter(&mut self, module: &Module, ty: Type, to_kernels: bool) {
        let has_parameter = |function: Value| to_kernels || !is_kernel(function);
        // In the module's order, so that the same program always gives the same text.
        let old: Vec<Value> = module.functions().into_iter().filter(|&function| self.contains(function)).collect();
        let extend = |function| if has_parameter(function) { module.append_parameter(function, ty) } else { function };
        self.functions = old.into_iter().map(extend).collect();
        for &function in &self.functions {
            let own = function.parameters().pop().filter(|_| has_parameter(function));
            for call in function.instructions().into_iter().filter(|&call| self.is_called_by(call)) {
                call.append_argument(own.unwrap_or(ty.poison()));
            }
        }
    }
}

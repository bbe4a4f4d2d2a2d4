//! The widened functions, which are made as calls ask for them, and those calls.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Widener;
use super::values::wide;
use crate::analysis::Lanes;
use crate::cpu::context::Context;
use crate::cpu::lower::slice;
use crate::cpu::lower::suspend::Step;
use crate::llvm::{Linkage, Module, Place, Type, Unrolling, Value};
use crate::pipeline::refuse;

/// What a widened function takes after the [`Context`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Version {
    /// The parameters of [`Step`].
    Kernel,
    /// Its mask and then its own parameters.
    Masked,
    /// Nothing: it is a region, and all its lanes are active.
    Whole,
}

pub struct Functions {
    /// These are passed as scalars, and the others as vectors.
    uniform_parameters: FxHashSet<Value>,
    declared: FxHashMap<(Value, Version), Value>,
    undefined: Vec<(Value, Version, Value)>,
}

impl Functions {
    pub fn new(uniform_parameters: FxHashSet<Value>) -> Self {
        Self { uniform_parameters, declared: FxHashMap::default(), undefined: Vec::new() }
    }

    pub fn widened(&mut self, module: &Module, original: Value, version: Version, lanes: Lanes) -> Value {
        *self.declared.entry((original, version)).or_insert_with(|| {
            let function = declare(module, original, version, lanes, &self.uniform_parameters);
            self.undefined.push((original, version, function));
            function
        })
    }

    /// Gives an original, and a version of it that has no body yet.
    pub fn next_to_define(&mut self) -> Option<(Value, Version, Value)> {
        self.undefined.pop()
    }
}

fn declare(module: &Module, original: Value, version: Version, lanes: Lanes, uniform: &FxHashSet<Value>) -> Value {
    let mut parameters = Context::ALL.map(Context::ty).to_vec();
    match version {
        Version::Kernel => parameters.extend(Step::types()),
        Version::Masked => parameters.push(Type::int(1).vector(lanes.width)),
        Version::Whole => {}
    }
    for parameter in original.parameters() {
        parameters.push(if uniform.contains(&parameter) { parameter.ty() } else { wide(parameter.ty(), lanes) });
    }
    let result =
        if version == Version::Kernel { Type::int(32) } else { wide(original.value_type().return_type(), lanes) };
    let function = module.add_function(&format!("{}.wave", original.name()), result.function(&parameters));
    function.add_attribute(Place::Function, "nounwind");
    if version != Version::Kernel {
        function.set_linkage(Linkage::LLVMInternalLinkage);
        function.add_attribute(
            Place::Function,
            if slice::region_depth(original).is_some() { "alwaysinline" } else { "noinline" },
        );
    }
    function
}

impl Widener<'_> {
    pub(super) fn call_function(&mut self, call: Value, callee: Value) -> Result<Value> {
        if call.call_type() != callee.value_type() || callee.value_type().is_variadic() {
            return Err(refuse(call, "a call whose arguments do not match the function's parameters"));
        }
        if slice::region_depth(callee).is_some() {
            self.call_for_each_slice(callee);
            return Ok(call);
        }
        // A lone lane is active whenever its code runs. With AVX-512, LLVM 22 can also fail to pass its mask.
        let version = if self.lanes.width > 1 { Version::Masked } else { Version::Whole };
        let widened = self.functions.widened(self.module, callee, version, self.lanes);
        let mut arguments = self.context();
        if version == Version::Masked {
            arguments.push(self.mask_vector(self.mask));
        }
        for (argument, parameter) in call.arguments().into_iter().zip(callee.parameters()) {
            let is_uniform = self.functions.uniform_parameters.contains(&parameter);
            arguments.push(if is_uniform { self.held(argument) } else { self.vector(argument) });
        }
        Ok(self.builder.call(widened, &arguments))
    }

    fn context(&self) -> Vec<Value> {
        Context::ALL.map(|part| part.parameter(self.function)).to_vec()
    }

    /// A slice with no active lane is skipped.
    fn call_for_each_slice(&mut self, region: Value) {
        let builder = self.builder;
        let lanes = self.geometry.lanes_of(region);
        let slices = Value::i32(self.lanes.width / lanes.width);
        let version = if self.mask.is_some() && lanes.width > 1 { Version::Masked } else { Version::Whole };
        let widened = self.functions.widened(self.module, region, version, lanes);
        let wave_mask = self.mask.map(|mask| self.bits(mask));
        let back = builder.repeat(slices, |slice| {
            let mut arguments = self.context();
            let number = &mut arguments[Context::Wave as usize];
            *number = builder.add(builder.mul(*number, slices), slice);
            let Some(wave_mask) = wave_mask else {
                builder.call(widened, &arguments);
                return;
            };
            let first_lane = builder.resize(builder.mul(slice, Value::i32(lanes.width)), wave_mask.ty());
            let mask = builder.resize(builder.lshr(wave_mask, first_lane), Type::int(lanes.width));
            if version == Version::Masked {
                arguments.push(builder.bitcast(mask, Type::int(1).vector(lanes.width)));
            }
            builder.when(builder.non_zero(mask), || _ = builder.call(widened, &arguments));
        });
        back.set_unrolling(Unrolling::Never);
    }

    /// The number of this vector's first lane within the skeleton's vector.
    pub(super) fn first_lane_of_slice(&self) -> Value {
        if self.lanes.width == self.geometry.lanes.width {
            return Value::i32(0);
        }
        let first_thread = self.builder.mul(Context::Wave.parameter(self.function), Value::i32(self.lanes.width));
        self.builder.urem(first_thread, Value::i32(self.geometry.lanes.width))
    }
}

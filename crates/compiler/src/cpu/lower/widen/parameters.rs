//! Finds the shapes in all functions at once, so that a parameter is a scalar if every call passes a uniform value.
//!
//! A function that is too large to inline then still reads the kernel's arrays without gathers. The search starts from
//! the guess that all parameters are uniform, which lets a recursive call pass one on.

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::source;
use crate::analysis::{Divergence, Flow, Shape};
use crate::cpu::geometry::Geometry;
use crate::llvm::{Module, Value};

pub type Analyses = FxHashMap<Value, (Flow, Divergence)>;

/// Also gives the parameters that are uniform.
pub fn analyse(module: &Module, geometry: &Geometry) -> Result<(Analyses, FxHashSet<Value>)> {
    let layout = module.layout();
    let mut pending = module.defined_functions();
    let mut uniform: FxHashSet<Value> = pending.iter().flat_map(|function| function.parameters()).collect();
    let mut analyses = Analyses::default();
    while let Some(function) = pending.pop() {
        let flow = Flow::of(function)?;
        let lanes = geometry.lanes_of(function);
        let sources = |value: Value, _: &Divergence| {
            if uniform.contains(&value) { Some(Shape::UNIFORM) } else { source(value, lanes, layout) }
        };
        let divergence = Divergence::of(function, &flow, lanes, layout, &sources);
        for call in flow.instructions(0) {
            let Some(callee) = call.callee().filter(|callee| !callee.is_declaration()) else { continue };
            for (argument, parameter) in call.arguments().into_iter().zip(callee.parameters()) {
                if !divergence.shape(argument).is_uniform() && uniform.remove(&parameter) && !pending.contains(&callee)
                {
                    pending.push(callee);
                }
            }
        }
        analyses.insert(function, (flow, divergence));
    }
    Ok((analyses, uniform))
}

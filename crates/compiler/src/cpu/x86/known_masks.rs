//! Makes a masked access whose active lanes are known neighbours into a plain, shorter one.
//!
//! A load that follows a masked store waits until that has reached the cache. The last steps of a reduction in shared
//! memory are nothing but such pairs.

use std::ops::Range;

use crate::llvm::{Builder, Module, Value};

pub fn shorten(module: &Module) {
    for access in module.instructions() {
        let (name, builder) = (access.callee().and_then(Value::intrinsic_name), Builder::before(access));
        let start = |address, run: &Range<u32>, values: Value| {
            builder.gep(values.ty().element(), address, &[Value::i64(run.start.into())])
        };
        match (name.as_deref(), access.operands().as_slice()) {
            (Some("llvm.masked.load"), &[address, mask, others, _]) => {
                let Some(run) = only_run(&builder, mask) else { continue };
                let (lanes, ty) = (mask.ty().member_count(), others.ty().element().vector(run.len() as u32));
                let loaded = builder.load(ty, start(address, &run, others)).set_alignment(1);
                let spread =
                    builder.pick(loaded, (0..lanes).map(|lane| lane.wrapping_sub(run.start) % run.len() as u32));
                access.replace_with(builder.select(mask, spread, others));
            }
            (Some("llvm.masked.store"), &[values, address, mask, _]) => {
                let Some(run) = only_run(&builder, mask) else { continue };
                builder.store(builder.pick(values, run.clone()), start(address, &run, values)).set_alignment(1);
                access.erase();
            }
            _ => {}
        }
    }
}

/// The active lanes, if they are constant, next to each other, and as many as a vector can have.
fn only_run(builder: &Builder, mask: Value) -> Option<Range<u32>> {
    let lanes = mask.is_constant().then(|| 0..mask.ty().member_count())?;
    let bits: Vec<u64> = lanes.map(|lane| builder.extract(mask, lane).as_unsigned()).collect::<Option<_>>()?;
    let (first, last) = (bits.iter().position(|&bit| bit == 1)?, bits.iter().rposition(|&bit| bit == 1)?);
    let run = &bits[first..=last];
    (run.len().is_power_of_two() && !run.contains(&0)).then_some(first as u32..last as u32 + 1)
}

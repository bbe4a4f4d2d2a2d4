//! Makes the variant of a kernel that `rosehip check` runs, as [`rosehip_abi::check`] describes it.
//!
//! An optimiser deletes an overrun or a read of unset memory. So until the hooks are in, nothing runs but inlining and
//! the promotion of variables to registers. The hooks are opaque, and then go through the usual passes like any call.

mod accesses;
mod bounds;
mod courses;
mod events;
mod hook;
mod intent;
mod lane_masks;
mod members;
mod provenance;
mod taint;
mod wave_size;

use anyhow::Result;
use rosehip_abi::check::{Access, Action, Class, Plan, Site, Source};
use rosehip_abi::image::Extent;
use rustc_hash::FxHashMap;

pub use self::hook::{COMPUTED, Hook, is_hook};
use self::provenance::Root;
use crate::analysis::origins;
use crate::cpu::lower::calls;
use crate::cpu::lower::extract::{SHARED, Sharer};
use crate::llvm::{Location, Module, Opcode, Value};
use crate::manifest;
use crate::pins;

/// The plan so far.
pub struct Sites {
    plan: Plan,
    places: FxHashMap<Option<Location>, u32>,
    courses: courses::Courses,
}

impl Sites {
    /// Gives the new site's number, as a hook takes it.
    fn add(&mut self, at: Value, action: Action) -> Value {
        let places = &mut self.plan.places;
        let place = *self.places.entry(at.location()).or_insert_with(|| {
            places.push(std::iter::successors(at.location(), |place| place.inlined_at()).map(source).collect());
            places.len() as u32 - 1
        });
        let is_read = matches!(action, Action::Access(Access { class: Class::Read | Class::Poll, .. }));
        let course = [is_read, !is_read].iter().find_map(|&only_reads| self.courses.get(&(at, only_reads)).copied());
        self.plan.sites.push(Site { place, action, course: course.unwrap_or_default() });
        Value::i32(self.plan.sites.len() as u32 - 1)
    }

    /// That of a hook's call, if it is an access.
    fn access(&self, call: Value) -> Option<Access> {
        match self.plan.sites[Hook::called_by(call).and(call.operand(0).as_unsigned())? as usize].action {
            Action::Access(access) => Some(access),
            _ => None,
        }
    }
}

fn source(location: Location) -> Source {
    let file = std::path::Path::new(&location.directory()).join(location.file()).to_string_lossy().into();
    Source { file, line: location.line(), column: location.column(), function: location.function().unwrap_or_default() }
}

/// Takes the place of [`calls::inline`].
pub fn inline_and_instrument(module: &Module, thread: Value, wave_size: u32, keeps_lines: bool) -> Result<Sites> {
    let (places, courses) = Default::default();
    let mut sites = Sites { plan: Plan { wave_size, ..Plan::default() }, places, courses };
    let instructions = module.instructions();
    for cast in instructions.filter(|cast| cast.is(Opcode::LLVMBitCast) && cast.ty().is_pointer()) {
        cast.replace_with(cast.operand(0));
    }
    module.run_passes("globaldce,function(lower-expect,mem2reg)", None)?;
    wave_size::watch_shuffles(module, wave_size, &mut sites);
    lane_masks::keep_refusals(module);
    pins::insert(module);
    calls::inline_as_is(module, thread)?;
    module.run_passes("function(unreachableblockelim,mem2reg)", None)?;
    accesses::mark_scalars(module);
    lane_masks::report_refusals(module, &mut sites);
    members::watch(module, &mut sites);
    bounds::guard(module, &mut sites)?;
    wave_size::watch_masks(module, wave_size, &mut sites);
    accesses::cut_up_all(module);
    sites.courses = courses::find(module, thread, &mut sites.plan);
    for function in module.defined_functions() {
        accesses::hand_over(module, function, &mut sites);
    }
    events::announce(module, thread, &mut sites);
    module.run_passes("function(scalarizer,instsimplify)", None)?;
    for function in module.defined_functions() {
        taint::follow(module, function, &mut sites);
    }
    if !keeps_lines {
        module.strip_debug_info();
    }
    Ok(sites)
}

/// Completes the plan from the code that optimisation has left, before its variables are bound.
pub fn finish(module: &Module, sites: Sites) -> Plan {
    let (mut written, mut writes_variables, mut orders) = (Some(Vec::new()), false, false);
    for call in module.instructions().filter(|&call| is_hook(call)) {
        let access = sites.access(call);
        orders |= events::orders_threads(&sites, call);
        let writes = access.is_some_and(|access| matches!(access.class, Class::Write | Class::Update));
        for origin in if writes { origins(Hook::base(call)) } else { Vec::new() } {
            match Root::of(origin, module.layout()) {
                Root::Argument(offset) => written.iter_mut().for_each(|written| written.push(offset)),
                Root::Variable => writes_variables = true,
                Root::Unknown => written = None,
                Root::Shared | Root::Unwatched => {}
            }
        }
    }
    written.iter_mut().for_each(|written| {
        written.sort_unstable();
        written.dedup();
    });
    let variables = module.variables().into_iter().filter(|v| v.tag(SHARED) == Some(Sharer::Program as u64));
    let layout = manifest::shared::lay_out(variables.collect(), module.layout());
    let fixed = layout.offsets.iter().filter(|(variable, _)| !variable.is_declaration());
    let describe = |&(variable, offset): &(Value, u64)| {
        (variable.name(), Extent { offset, bytes: module.layout().size(variable.value_type()) })
    };
    Plan {
        shared: fixed.map(describe).collect(),
        dynamic_shared_offset: layout.bytes,
        written_arguments: written,
        writes_variables,
        is_plain: !orders && layout.offsets.is_empty(),
        ..sites.plan
    }
}

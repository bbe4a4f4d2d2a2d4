//! Turns the trap for a wrong `_sync` mask into a finding, which has a source line and lets the kernel run on.

use rosehip_abi::check::Action;

use super::Sites;
use crate::llvm::{Module, Value};

/// The library's function, which the headers call with a mask that they have found wrong.
const REFUSAL: &str = "__rosehip_refuse_lane_mask";
const MARKER: &str = "check.wrong_lane_mask";

/// Comes before inlining, which would dissolve the calls. Only after it do they have the program's lines.
pub fn keep_refusals(module: &Module) {
    if let Some(refusal) = module.function(REFUSAL) {
        refusal.replace_uses_with(module.declare(MARKER, refusal.value_type()));
    }
}

pub fn report_refusals(module: &Module, sites: &mut Sites) {
    for call in module.function(MARKER).map(Value::users).unwrap_or_default() {
        sites.event_if(module, call, Action::WrongLaneMask, Value::bool(true), call.operand(0));
        call.erase();
    }
}

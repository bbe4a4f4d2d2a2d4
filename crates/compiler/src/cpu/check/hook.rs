//! The calls that stand for the checker's hooks in one thread's code, until that is widened.

use rosehip_abi::check::Action;

use super::Sites;
use crate::llvm::{Builder, Module, Place, Type, Value};
use crate::primitive::HIDDEN_STATE_ONLY;

const PREFIX: &str = "cpu.check.";

/// Each takes its site first. All but `Event` then take an address and its base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// Gives a struct of the members, as integers, and then their taints.
    Load,
    /// Also takes the mask of computed members, each member's taint, and the members.
    Store,
    /// Also takes what a store of one member does before its value. Gives what to add to the address, and a taint.
    Admit,
    /// Also takes the source, its base and the length.
    Copy,
    /// Takes a condition, and a 64-bit detail.
    Event,
}

/// Where a `Store` or an `Admit` has its mask of computed members.
pub const COMPUTED: u32 = 3;

pub fn is_hook(instruction: Value) -> bool {
    Hook::called_by(instruction).is_some()
}

impl Hook {
    const ALL: [Self; 5] = [Self::Load, Self::Store, Self::Admit, Self::Copy, Self::Event];

    pub fn called_by(instruction: Value) -> Option<Self> {
        let name = instruction.callee()?.name();
        let (kind, _) = name.strip_prefix(PREFIX)?.split_once('.')?;
        Self::ALL.into_iter().find(|hook| hook.name() == kind)
    }

    fn name(self) -> &'static str {
        ["load", "store", "admit", "copy", "event"][self as usize]
    }

    /// The address that a call touches.
    pub fn address(call: Value) -> Option<Value> {
        Self::called_by(call).filter(|&hook| hook != Self::Event).map(|_| call.operand(1))
    }

    pub fn base(call: Value) -> Value {
        call.operand(2)
    }

    /// The members that a `Store` takes, and their taints; or an `Admit`'s one taint.
    pub fn stored(call: Value) -> (Vec<Value>, Vec<Value>) {
        let mut taints = call.arguments().split_off(COMPUTED as usize + 1);
        (taints.split_off(taints.len().div_ceil(2)), taints)
    }

    /// `overload` tells apart the types that one hook is called with.
    pub(super) fn call(
        self,
        module: &Module,
        builder: &Builder,
        overload: &str,
        result: Type,
        with: &[Value],
    ) -> Value {
        let types: Vec<Type> = with.iter().map(|argument| argument.ty()).collect();
        let function = module.declare(&format!("{PREFIX}{}.{overload}", self.name()), result.function(&types));
        ["nounwind", "willreturn", "nomerge"]
            .iter()
            .for_each(|promise| function.add_attribute(Place::Function, promise));
        if self == Self::Event {
            function.add_number_attribute(Place::Function, "memory", HIDDEN_STATE_ONLY);
        }
        builder.call(function, with)
    }
}

impl Sites {
    /// Tells the checker, just before an instruction, of the lanes in which the condition holds.
    pub(super) fn event_if(&mut self, module: &Module, at: Value, action: Action, condition: Value, detail: Value) {
        let builder = Builder::before(at);
        let arguments = [self.add(at, action), condition, builder.resize(detail, Type::int(64))];
        Hook::Event.call(module, &builder, "if", Type::void(), &arguments);
    }

    /// Lanes that reach it together must do so in the optimised code too.
    pub(super) fn event(&mut self, module: &Module, at: Value, action: Action) {
        let arguments = [self.add(at, action), Value::bool(true), Type::int(64).poison()];
        let call = Hook::Event.call(module, &Builder::before(at), "always", Type::void(), &arguments);
        call.called().add_attribute(Place::Function, "convergent");
    }
}

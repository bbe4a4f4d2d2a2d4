//! The local variables of unoptimised code, each of which is an `alloca` with loads and stores.

use rustc_hash::FxHashMap;

use crate::llvm::{Opcode, Value};

/// The variables that will become registers, since nothing takes their address.
#[derive(Default)]
pub struct Locals {
    by_access: FxHashMap<Value, Value>,
    accesses: FxHashMap<Value, Vec<Value>>,
}

impl Locals {
    pub fn among(instructions: &[Value]) -> Self {
        let mut locals = Self::default();
        for &variable in instructions.iter().filter(|instruction| instruction.is(Opcode::LLVMAlloca)) {
            if let Some(accesses) = whole_accesses(variable, variable) {
                locals.by_access.extend(accesses.iter().map(|&access| (access, variable)));
                locals.accesses.insert(variable, accesses);
            }
        }
        locals
    }

    /// Returns the variable that a load or a store reaches.
    pub fn reached_by(&self, access: Value) -> Option<Value> {
        self.by_access.get(&access).copied()
    }

    /// Returns every value that is stored in a variable.
    pub fn values(&self, variable: Value) -> impl Iterator<Item = Value> {
        let accesses = self.accesses.get(&variable).into_iter().flatten();
        accesses.filter(|access| access.is(Opcode::LLVMStore)).map(|store| store.operand(0))
    }
}

/// Returns the loads and stores of the whole variable through this address, if it has no other use.
fn whole_accesses(variable: Value, address: Value) -> Option<Vec<Value>> {
    let mut found = Vec::new();
    for user in address.users() {
        match user.opcode()? {
            Opcode::LLVMAddrSpaceCast => found.extend(whole_accesses(variable, user)?),
            Opcode::LLVMStore if user.operand(0) == address => return None,
            Opcode::LLVMLoad | Opcode::LLVMStore if user.accessed_type() == variable.allocated_type() => {
                found.push(user);
            }
            _ if user.callee()?.name().starts_with("llvm.lifetime.") => {}
            _ => return None,
        }
    }
    Some(found)
}

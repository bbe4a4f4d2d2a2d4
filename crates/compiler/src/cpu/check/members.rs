//! Watches the indices of arrays in structs, which can stray into the next member without leaving their object.
//!
//! The last member is left alone, since programs declare it short and allocate more. So are the rows of an array, since
//! they index those as one.

use rosehip_abi::check::{Action, Array};

use super::Sites;

use crate::llvm::{Builder, Module, Opcode, Type, Value};

/// Comes while addresses still have the types that the source gave them.
pub fn watch(module: &Module, sites: &mut Sites) {
    let layout = module.layout();
    for access in module.instructions().collect::<Vec<_>>() {
        let Some(address) = access.address() else { continue };
        let path = std::iter::successors(Some(address), |step| selects_part(*step).then(|| step.operand(0)));
        for step in path.filter(|&step| selects_part(step) && step.operands().len() == 3) {
            let (array, index) = (step.indexed_type(), step.operand(2));
            let is_inside = |index: u64| index < array.member_count().into();
            if !is_array(array)
                || !is_inner_member(step.operand(0), array)
                || index.as_unsigned().is_some_and(is_inside)
            {
                continue;
            }
            let (builder, object_bytes) = (Builder::before(access), layout.size(array));
            let index = builder.freeze(builder.resize_signed(index, Type::int(64)));
            let is_bad = builder.not(builder.below(index, Value::i64(array.member_count().into())));
            let offset = builder.mul(index, Value::i64(layout.size(array.element())));
            let (bytes, writes) = (Some(layout.bits(access.accessed_type()).div_ceil(8)), !access.is(Opcode::LLVMLoad));
            let overrun = Action::Overrun { array: Array::Member, object_bytes, bytes, writes };
            sites.event_if(module, access, overrun, is_bad, offset);
        }
    }
}

/// As `a.b` and `a[i]` of an array do, and a pointer's arithmetic does not.
fn selects_part(address: Value) -> bool {
    address.is(Opcode::LLVMGetElementPtr) && address.operands().len() > 2 && address.operand(1).is_zero()
}

/// One of a single element stands for any number.
fn is_array(ty: Type) -> bool {
    ty.is_composite() && !ty.is_struct() && ty.member_count() > 1
}

fn is_inner_member(address: Value, array: Type) -> bool {
    let (whole, index) = match address {
        // The address of a variable's first member is folded into the variable's own.
        _ if address.is_variable() => (address.value_type(), Some(0)),
        _ if selects_part(address) => (address.indexed_type(), address.operand(2).as_unsigned()),
        _ => return false,
    };
    let is_this = |index: u64| index + 1 < whole.member_count().into() && whole.member(index as u32) == array;
    whole.is_struct() && index.is_some_and(is_this)
}

//! Turns calls of `printf` into calls of the primitive, which takes its arguments in memory.
//!
//! On AMD's GPUs each argument has eight bytes to itself, so programs get away with `%d` for a `size_t`. Where the
//! format is a constant, each argument is therefore given the size that its conversion reads.

use rosehip_abi::compile::BUFFERS_PRINTF;

use super::Target;
use super::assembly::reinterpret;
use super::format::{Format, Slot};
use crate::amdgcn::CONSTANT_SPACE;
use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

pub(super) fn pack_arguments(module: &Module, target: Target) {
    for call in calls(module, "printf") {
        call.replace_with(print(module, target, call, &call.arguments()));
    }
    calls(module, "__ockl_printf_begin").into_iter().for_each(|begin| replace_message(module, target, begin));
}

fn calls(module: &Module, name: &str) -> Vec<Value> {
    let Some(function) = module.function(name).filter(|function| function.is_declaration()) else { return Vec::new() };
    function.calls().collect()
}

/// clang expands `__builtin_printf` into a chain of calls, each of which adds an argument to a message.
fn replace_message(module: &Module, target: Target, begin: Value) {
    let appended = |link: Value| match link.callee()?.name().as_str() {
        "__ockl_printf_append_string_n" => Some(link.operand(1)),
        "__ockl_printf_append_args" if link.operand(1).as_unsigned() == Some(1) => Some(link.operand(2)),
        _ => None,
    };
    let next = |link: &Value| link.users().into_iter().find(|&user| appended(user).is_some());
    let chain: Vec<Value> = std::iter::successors(Some(begin), next).collect();
    let arguments: Vec<Value> = chain.iter().copied().filter_map(appended).collect();
    // The arguments have lost their types, which only the format can restore.
    if let (Some(&last), Some(_)) = (chain.last(), arguments.first().copied().and_then(constant_text)) {
        let printed = print(module, target, last, &arguments);
        last.replace_uses_with(Builder::before(last).resize_signed(printed, last.ty()));
        chain.into_iter().rev().for_each(Value::erase);
    }
}

fn print(module: &Module, target: Target, position: Value, arguments: &[Value]) -> Value {
    let builder = Builder::before(position);
    let mut values: Vec<Value> = arguments.iter().map(|&value| generic(&builder, value)).collect();
    let mut format = values.remove(0);
    if let Some(text) = constant_text(format) {
        let Format { slots, plain_text } = Format::parse(&text);
        let given = values.into_iter().chain(std::iter::repeat(Value::i64(0)));
        values = slots.into_iter().zip(given).map(|(slot, value)| fit(module, &builder, value, slot)).collect();
        if target == Target::Nvidia && plain_text != text {
            format = generic(&builder, module.add_bytes("format", &plain_text, CONSTANT_SPACE));
        }
    }
    let record = Type::structure(&values.iter().map(|value| value.ty()).collect::<Vec<_>>());
    let address = if values.is_empty() { Type::pointer().zero() } else { builder.local(record).set_alignment(8) };
    let address = generic(&builder, address);
    for (index, &value) in (0..).zip(&values) {
        builder.store(value, builder.gep(record, address, &[Value::i32(0), Value::i32(index)]));
    }
    let bytes = Value::i32(module.layout().size(record) as u32);
    let printed = Primitive::Printf.call(module, &builder, &[format, address, bytes]);
    let is_buffered = position.block().function().text_attribute(BUFFERS_PRINTF).is_some();
    if is_buffered { Value::i32(0) } else { printed }
}

fn constant_text(mut pointer: Value) -> Option<Vec<u8>> {
    while pointer.is(Opcode::LLVMAddrSpaceCast) {
        pointer = pointer.operand(0);
    }
    let is_literal = pointer.is_variable() && pointer.is_read_only() && !pointer.is_externally_initialized();
    is_literal.then_some(pointer)?.initializer()?.raw_data()
}

fn fit(module: &Module, builder: &Builder, value: Value, slot: Slot) -> Value {
    let ty = Type::int(if slot == Slot::Long { 64 } else { 32 });
    let as_type = |ty| reinterpret(module, builder, value, ty);
    match slot {
        _ if value.ty().is_composite() => value,
        Slot::SignedByte => builder.resize_signed(as_type(Type::int(8)), ty),
        Slot::UnsignedByte => builder.resize(as_type(Type::int(8)), ty),
        _ if module.layout().bits(value.ty()) == module.layout().bits(ty) => value,
        _ => as_type(ty),
    }
}

fn generic(builder: &Builder, value: Value) -> Value {
    let in_named_space = value.ty().is_pointer() && value.ty() != Type::pointer();
    if in_named_space { builder.cast(Opcode::LLVMAddrSpaceCast, value, Type::pointer()) } else { value }
}

//! Turns calls of `printf` into calls of the primitive, which takes its arguments in memory.
//!
//! On AMD's GPUs each argument has eight bytes to itself, so programs get away with `%d` for a `size_t`. Where the
//! format is a constant, each argument is therefore given the size that its conversion reads.

use super::assembly::reinterpret;
use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

pub(super) fn pack_arguments(module: &Module) {
    for call in calls(module, "printf") {
        call.replace_with(print(module, call, &call.arguments()));
    }
    calls(module, "__ockl_printf_begin").into_iter().for_each(|begin| replace_message(module, begin));
}

fn calls(module: &Module, name: &str) -> Vec<Value> {
    let Some(function) = module.function(name).filter(|function| function.is_declaration()) else { return Vec::new() };
    function.users().into_iter().filter(|user| user.callee() == Some(function)).collect()
}

/// clang expands `__builtin_printf` into a chain of calls, each of which adds an argument to a message.
fn replace_message(module: &Module, begin: Value) {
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
        let printed = print(module, last, &arguments);
        last.replace_uses_with(Builder::before(last).resize_signed(printed, last.ty()));
        chain.into_iter().rev().for_each(Value::erase);
    }
}

fn print(module: &Module, position: Value, arguments: &[Value]) -> Value {
    let builder = Builder::before(position);
    let mut values: Vec<Value> = arguments.iter().map(|&value| generic(&builder, value)).collect();
    let format = values.remove(0);
    if let Some(text) = constant_text(format) {
        let given = values.into_iter().chain(std::iter::repeat(Value::i64(0)));
        values = argument_bits(&text)
            .into_iter()
            .zip(given)
            .map(|(bits, value)| fit(module, &builder, value, bits))
            .collect();
    }
    let record = Type::structure(&values.iter().map(|value| value.ty()).collect::<Vec<_>>());
    let address = if values.is_empty() { Type::pointer().zero() } else { builder.local(record).set_alignment(8) };
    let address = generic(&builder, address);
    for (index, &value) in (0..).zip(&values) {
        builder.store(value, builder.gep(record, address, &[Value::i32(0), Value::i32(index)]));
    }
    Primitive::Printf.call(module, &builder, &[format, address, Value::i32(module.layout().size(record) as u32)])
}

fn constant_text(mut pointer: Value) -> Option<Vec<u8>> {
    while pointer.is(Opcode::LLVMAddrSpaceCast) {
        pointer = pointer.operand(0);
    }
    let is_literal = pointer.is_variable() && pointer.is_read_only() && !pointer.is_externally_initialized();
    is_literal.then_some(pointer)?.initializer()?.raw_data()
}

/// The width of each argument that a format reads.
pub(super) fn argument_bits(format: &[u8]) -> Vec<u32> {
    let (mut widths, mut rest) = (Vec::new(), format.iter().take_while(|&&byte| byte != 0));
    while rest.any(|&byte| byte == b'%') {
        let mut integer_bits = 32;
        for byte in rest.by_ref() {
            match byte {
                b'-' | b'+' | b' ' | b'#' | b'\'' | b'.' | b'0'..=b'9' | b'h' | b'L' => continue,
                b'l' | b'j' | b'z' | b't' => integer_bits = 64,
                b'*' | b'c' => widths.push(32),
                b'd' | b'i' | b'o' | b'u' | b'x' | b'X' => widths.push(integer_bits),
                b'a' | b'A' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'n' | b'p' | b's' => widths.push(64),
                _ => break,
            }
            if !b"ljzt*".contains(byte) {
                break;
            }
        }
    }
    widths
}

fn fit(module: &Module, builder: &Builder, value: Value, bits: u32) -> Value {
    let as_it_is = module.layout().bits(value.ty()) == bits.into() || value.ty().is_composite();
    if as_it_is { value } else { reinterpret(module, builder, value, Type::int(bits)) }
}

fn generic(builder: &Builder, value: Value) -> Value {
    let in_named_space = value.ty().is_pointer() && value.ty() != Type::pointer();
    if in_named_space { builder.cast(Opcode::LLVMAddrSpaceCast, value, Type::pointer()) } else { value }
}

//! Turns variadic calls of `printf` into calls of the primitive, which takes its arguments in memory.

use crate::llvm::{Builder, Module, Opcode, Type, Value};
use crate::primitive::Primitive;

pub(super) fn pack_arguments(module: &Module) {
    let Some(printf) = module.function("printf").filter(|function| function.is_declaration()) else { return };
    for call in printf.users().into_iter().filter(|user| user.callee() == Some(printf)) {
        if let Some((&format, values)) = call.arguments().split_first() {
            let builder = Builder::before(call);
            let (address, bytes) = pack(module, &builder, values);
            call.replace_with(Primitive::Printf.call(module, &builder, &[format, address, Value::i32(bytes)]));
        }
    }
}

fn pack(module: &Module, builder: &Builder, values: &[Value]) -> (Value, u32) {
    if values.is_empty() {
        return (Type::pointer().zero(), 0);
    }
    let values: Vec<Value> = values.iter().map(|&value| generic(builder, value)).collect();
    let record = Type::structure(&values.iter().map(|value| value.ty()).collect::<Vec<_>>());
    let address = generic(builder, builder.local(record).set_alignment(module.layout().alignment(record).max(8)));
    for (index, &value) in (0..).zip(&values) {
        builder.store(value, builder.gep(record, address, &[Value::i32(0), Value::i32(index)]));
    }
    (address, module.layout().size(record) as u32)
}

fn generic(builder: &Builder, value: Value) -> Value {
    let in_named_space = value.ty().is_pointer() && value.ty() != Type::pointer();
    if in_named_space { builder.cast(Opcode::LLVMAddrSpaceCast, value, Type::pointer()) } else { value }
}

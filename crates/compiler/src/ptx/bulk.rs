//! Long copies and fills, a word at a time.
//!
//! LLVM's code generator goes byte by byte. That is slow, and tears words that an AMD GPU reads whole.

use crate::llvm::{Builder, Module, Opcode, Place, Type, Value};

/// From this length on, and for any length that is not known, LLVM writes its loop.
const LEAST_LOOPED_BYTES: u64 = 128;
const WORD_BYTES: u64 = 4;
const WIDEST_BYTES: u64 = 16;

pub fn move_whole_words(module: &Module) {
    let is_long = |call: &Value| {
        matches!(call.callee().and_then(Value::intrinsic_name).as_deref(), Some("llvm.memcpy" | "llvm.memset"))
            && call.operand(2).as_unsigned().is_none_or(|bytes| bytes >= LEAST_LOOPED_BYTES)
    };
    module.instructions().filter(is_long).collect::<Vec<_>>().into_iter().for_each(put_loop_before);
}

/// The call is left with what the loop cannot do: the last few bytes, or all if an address turns out to be misaligned.
fn put_loop_before(call: Value) {
    let [to, source, bytes, is_volatile] = [0, 1, 2, 3].map(|index| call.operand(index));
    let pointers = if source.ty().is_pointer() { 0..2 } else { 0..1 };
    let alignment = |index: u32| call.number_attribute(Place::Parameter(index), "align").unwrap_or(1);
    let unit = pointers.clone().map(alignment).fold(WIDEST_BYTES, u64::min).max(WORD_BYTES);
    let (builder, number) = (Builder::split_before(call), |value: u64| bytes.ty().constant(value as i64));

    let mut count = builder.binary(Opcode::LLVMUDiv, bytes, number(unit));
    for index in pointers.clone().filter(|&index| alignment(index) < unit) {
        let address = builder.cast(Opcode::LLVMPtrToInt, call.operand(index), bytes.ty());
        count = builder.select(builder.non_zero(builder.and(address, number(unit - 1))), number(0), count);
    }
    let (word, words) = (Type::int(WORD_BYTES as u32 * 8), (unit / WORD_BYTES) as u32);
    let (ty, as_asked) =
        (word.vector(words), |access: Value| access.set_alignment(unit as u32).set_volatile(!is_volatile.is_zero()));
    builder.when(builder.non_zero(count), || {
        builder.repeat(count, |index| {
            let value = if source.ty().is_pointer() {
                as_asked(builder.load(ty, builder.gep(ty, source, &[index])))
            } else {
                builder.splat(builder.mul(builder.resize(source, word), word.constant(0x0101_0101)), words)
            };
            as_asked(builder.store(value, builder.gep(ty, to, &[index])));
        });
    });

    let done = builder.mul(count, number(unit));
    for index in pointers {
        call.set_operand(index, builder.offset(call.operand(index), done));
        ["align", "dereferenceable"].into_iter().for_each(|name| call.remove_attribute(Place::Parameter(index), name));
    }
    call.set_operand(2, builder.sub(bytes, done));
    builder.jump(call.block());
}

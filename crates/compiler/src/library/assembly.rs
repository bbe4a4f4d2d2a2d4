//! The little inline assembly that portable libraries contain: waits, and at most one instruction that the library
//! defines as `lowered.asm.MNEMONIC`, with its results first. Anything else stays, and is refused.

use crate::llvm::{Builder, Module, Opcode, Ordering, Type, Value};
use crate::primitive::Primitive;

/// These say only how to use the caches, or that an address has no base.
const HARMLESS_MODIFIERS: [&str; 8] = ["off", "glc", "slc", "dlc", "sc0", "sc1", "nt", "th:TH_DEFAULT"];

pub(super) fn replace(module: &Module, library: &Module, call: Value, text: &str) {
    let statements = text.split('\n').map(str::trim).filter(|statement| !statement.is_empty());
    let (waits, instructions): (Vec<&str>, Vec<&str>) =
        statements.partition(|statement| statement.starts_with("s_wait") || statement.starts_with("s_nop"));
    let builder = Builder::before(call);
    let results = match instructions[..] {
        [] => pass_through(call),
        [instruction] => execute(module, library, &builder, call, instruction),
        _ => None,
    };
    let Some(results) = results else { return };
    if instructions.is_empty() && !waits.is_empty() {
        builder.fence(Ordering::LLVMAtomicOrderingAcquireRelease, "agent");
    } else if instructions.is_empty() && results.is_empty() {
        // Code that relies on lockstep uses an empty statement to keep its memory accesses in order.
        Primitive::WaveBarrier.call(module, &builder, &[]);
    }
    match results[..] {
        [] => call.erase(),
        [result] => call.replace_with(result),
        _ => call.replace_with(builder.compose(call.ty(), &results)),
    }
}

fn result_types(call: Value) -> Vec<Type> {
    match call.ty() {
        ty if ty.is_void() => Vec::new(),
        ty if ty.is_struct() => ty.members(),
        ty => vec![ty],
    }
}

/// What `$number` means where it is read: an input, or the input that is tied to an output.
fn source(call: Value, number: usize) -> Option<Value> {
    let constraints = Some(call.called().assembly_constraints()).filter(|all| !all.contains('*'))?;
    let (outputs, inputs): (Vec<&str>, Vec<&str>) = constraints.split(',').partition(|one| one.starts_with('='));
    let tied = || inputs.iter().position(|input| input.parse() == Ok(number));
    call.arguments().get(number.checked_sub(outputs.len()).or_else(tied)?).copied()
}

fn pass_through(call: Value) -> Option<Vec<Value>> {
    let tied = |(number, ty)| source(call, number).filter(|input| input.ty() == ty);
    result_types(call).into_iter().enumerate().map(tied).collect()
}

fn execute(module: &Module, library: &Module, builder: &Builder, call: Value, instruction: &str) -> Option<Vec<Value>> {
    let mut words = instruction.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    // These suffixes choose an encoding.
    let mnemonic = words.next()?.trim_end_matches("_e32").trim_end_matches("_e64");
    let operands = words.filter(|word| !HARMLESS_MODIFIERS.contains(word) && !word.starts_with("scope:"));
    let numbers: Vec<usize> = operands.map(|word| word.strip_prefix('$')?.parse().ok()).collect::<Option<_>>()?;

    let types = result_types(call);
    let (destinations, sources) = numbers.split_at_checked(types.len())?;
    let sources: Vec<Value> = sources.iter().map(|&number| source(call, number)).collect::<Option<_>>()?;
    let names = match types.len() {
        0 | 1 => vec![format!("lowered.asm.{mnemonic}")],
        count => (0..count).map(|index| format!("lowered.asm.{mnemonic}.{index}")).collect(),
    };
    let functions: Vec<Value> = names.iter().map(|name| library.function(name)).collect::<Option<_>>()?;
    let ty = functions[0].value_type();
    let fits = ty.parameter_types().len() == sources.len() && ty.return_type().is_void() == types.is_empty();
    // Shared memory's 32-bit addresses mean nothing on other devices.
    let is_cut_address =
        |(source, wanted): (&Value, Type)| wanted.is_pointer() && source.ty().int_bits().is_some_and(|bits| bits < 64);
    if !fits
        || sources.iter().zip(ty.parameter_types()).any(is_cut_address)
        || !destinations.iter().copied().eq(0..types.len())
    {
        return None;
    }

    let convert = |(value, ty)| reinterpret(module, builder, value, ty);
    let arguments: Vec<Value> = sources.into_iter().zip(ty.parameter_types()).map(convert).collect();
    let run = |function: &Value| builder.call(module.declare(&function.name(), function.value_type()), &arguments);
    let results: Vec<Value> = functions.iter().map(run).collect();
    Some(results.into_iter().zip(types).map(convert).collect())
}

/// Registers have no types, so a value's low bits are taken as whatever is wanted.
pub(super) fn reinterpret(module: &Module, builder: &Builder, value: Value, to: Type) -> Value {
    if value.ty() == to {
        return value;
    }
    if value.ty().is_pointer() && to.is_pointer() {
        return builder.cast(Opcode::LLVMAddrSpaceCast, value, to);
    }
    let bits_of = |ty| Type::int(module.layout().bits(ty) as u32);
    let into = if value.ty().is_pointer() { Opcode::LLVMPtrToInt } else { Opcode::LLVMBitCast };
    let bits = builder.resize(builder.cast(into, value, bits_of(value.ty())), bits_of(to));
    builder.cast(if to.is_pointer() { Opcode::LLVMIntToPtr } else { Opcode::LLVMBitCast }, bits, to)
}

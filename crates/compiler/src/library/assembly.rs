//! The little inline assembly that portable libraries contain: comments, hints, waits, and instructions that the library
//! defines as `lowered.asm.MNEMONIC`, with their results first. A statement that has results holds at most one such
//! instruction. Anything else stays, and is refused.

use super::whole_kernel::END_PROGRAM;
use crate::llvm::{Builder, Module, Opcode, Ordering, Type, Value};
use crate::primitive::Primitive;

/// These say only how to use the caches, or that an address has no base.
const HARMLESS_MODIFIERS: [&str; 8] = ["off", "glc", "slc", "dlc", "sc0", "sc1", "nt", "th:TH_DEFAULT"];

/// How the instructions start that only tune the timing or the placement of code.
const HINTS: &str = "s_setprio s_delay_alu s_clause s_wakeup s_icache_inv s_inst_prefetch v_nop .p2align .align";

/// How the instructions start that wait for memory, or that flush or drop a cache.
const WAITS: &str = "s_wait s_nop s_dcache_ s_gl1_inv buffer_wb buffer_inv buffer_gl0_inv buffer_gl1_inv global_inv \
    global_wb";

pub(super) fn replace(module: &Module, library: &Module, call: Value, text: &str) {
    let is_among = |list: &str, statement: &str| list.split_whitespace().any(|start| statement.starts_with(start));
    let text = without_comments(text);
    let statements = text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_among(HINTS, line));
    let (waits, instructions): (Vec<&str>, Vec<&str>) = statements.partition(|line| is_among(WAITS, line));
    let builder = Builder::before(call);
    let run = |instruction: &&str| execute(module, library, &builder, call, instruction);
    let results = match &instructions[..] {
        [] => pass_through(call),
        [instruction] => run(instruction),
        several if call.ty().is_void() => several.iter().map(run).collect::<Option<Vec<_>>>().map(|_| Vec::new()),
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

/// In AMD's assembly a semicolon starts a comment, as do `//` and `/*`, and a `#` at the start of a line.
fn without_comments(text: &str) -> String {
    let mut code = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let starts_line = || code.rsplit('\n').next().is_none_or(|line| line.trim().is_empty());
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
            code.push(' ');
        } else if first == ';' || rest.starts_with("//") || (first == '#' && starts_line()) {
            rest = &rest[rest.find('\n').unwrap_or(rest.len())..];
        } else {
            code.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    code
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
    let operands: Vec<&str> = operands.collect();
    let types = result_types(call);
    if mnemonic == "s_endpgm" && types.is_empty() {
        builder.intrinsic(&format!("llvm.{END_PROGRAM}"), &[], &[]);
        return Some(Vec::new());
    }

    let (destinations, sources) = operands.split_at_checked(types.len())?;
    let number = |word: &str| word.strip_prefix('$')?.parse::<usize>().ok();
    let destinations: Vec<usize> = destinations.iter().map(|word| number(word)).collect::<Option<_>>()?;
    let read = |word: &&str| match number(word) {
        Some(number) => source(call, number),
        // What a literal means to a vector instruction depends on the operand's type.
        None => literal(word).filter(|_| mnemonic.starts_with("s_")),
    };
    let sources: Vec<Value> = sources.iter().map(read).collect::<Option<_>>()?;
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

fn literal(word: &str) -> Option<Value> {
    let number = word.strip_prefix("0x").map_or_else(|| word.parse(), |digits| i32::from_str_radix(digits, 16));
    Some(Value::i32(number.ok()?.cast_unsigned()))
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

//! Kernels as a HIP program that checks itself.

use crate::Case;
use crate::interpret::{mix, private_words};
use crate::tree::{
    ACCUMULATORS, Array, Atomic, Builtin, CALL_DEPTH, CELLS_PER_THREAD, Expression, Function, INPUT_REACH, Int, Jump,
    Kernel, LOCALS, LoopForm, OPAQUE, Operator, REALS, ROUNDS, RealOperation, Relay, SUMS, Scope, Statement,
    WaveOperation, switch_range,
};

/// How many threads' results a comment lists, and a failing kernel prints.
const SHOWN: usize = 40;

/// A function with more variables than this hashes them in one place, and not again at each early return.
const MOST_REPEATED: usize = 16;

/// It prints `ok` and exits with 0 if every kernel is right.
pub fn program(cases: &[Case]) -> String {
    let mut text = format!(
        "constexpr int INPUT_REACH = {INPUT_REACH}, CELLS_PER_THREAD = {CELLS_PER_THREAD}, SUMS = {SUMS}, \
         OPAQUE = {OPAQUE}, ROUNDS = {ROUNDS}, SHOWN = {SHOWN};\n{}",
        include_str!("prelude.hip")
    );
    let mut table = String::new();
    for (index, Case { seed, kernel: tree, expected }) in cases.iter().enumerate() {
        let shown: String = expected[..SHOWN.min(tree.threads())].iter().map(|word| format!(" {word:x}")).collect();
        text += &format!("\n// Seed {seed} starts:{shown}\nnamespace case{index} {{\n{}}}\n", kernel(tree));
        let hash = expected.iter().fold(0, |hash, &word| mix(hash ^ (hash >> 13), word.into()));
        let [grid, block] = [tree.grid, tree.block].map(|[x, y, z]| format!("dim3({x}, {y}, {z})"));
        let (words, has_reals) = (tree.strip_words, tree.has_reals());
        table += &format!("    {{case{index}::kernel, {seed}ull, {grid}, {block}, {words}, {has_reals}, {hash}u}},\n");
    }
    text + &format!(
        "\nint main(int argc, char** argv) {{\n  const Case cases[] = {{\n{table}  }};\n  return run(cases, argc, argv);\n}}\n"
    )
}

fn kernel(kernel: &Kernel) -> String {
    let mut printer = Printer { text: String::new(), indent: 0, labels: 0, result: String::new() };
    printer.line(&format!("__shared__ u32 strip[{}];", kernel.strip_words));
    for index in 1..kernel.functions.len() {
        printer.line(&format!("static __device__ u32 f{index}(PARAMETERS);"));
    }
    for (index, function) in kernel.functions.iter().enumerate().skip(1) {
        let hint = if function.inline { "" } else { "__attribute__((noinline)) " };
        printer.line(&format!("static __device__ {hint}u32 f{index}(PARAMETERS) {{"));
        // Some functions name the shared variable, and the others have only a pointer to it.
        let start = if index % 2 == 1 { vec!["u32* strip = passed_strip;".into()] } else { Vec::new() };
        printer.function(function, &start, |hash| format!("return {hash};"));
    }

    let word = |(array, index)| format!(", {}", element(array, &Expression::Constant(index)));
    let private: String = private_words(kernel).into_iter().map(word).collect();
    let reals: String = (0..REALS).map(|index| format!(", bits(r{index})")).collect();
    let save_reals = if kernel.has_reals() { format!(" reals[GLOBAL] = mix(0{reals});") } else { String::new() };
    let leave = |hash: &str| format!("results[GLOBAL] = mix({hash}{private});{save_reals} return;");
    printer.line("__global__ void kernel(INPUTS, OUTPUTS) {");
    printer.function(&kernel.functions[0], &prologue(kernel), leave);
    printer.text
}

/// Returns the lines that start the kernel's own body.
fn prologue(kernel: &Kernel) -> Vec<String> {
    let threads = kernel.block_threads();
    let mut lines = vec![
        format!("__shared__ u32 tile[{threads}], lanes[{threads}];"),
        format!("u32 local[{LOCALS}] = {{}}, argument = GLOBAL, *field = fields + BLOCK * {};", kernel.strip_words),
        format!("const int depth = {CALL_DEPTH};"),
    ];
    if kernel.uses(Array::Accumulators) {
        lines.push(format!("u32 accumulators[{ACCUMULATORS}] = {{}};"));
    }
    if kernel.has_reals() {
        let declare = |index| {
            let ty = if index == REALS - 1 { "double" } else { "float" };
            format!("{ty} r{index} = real(words[GLOBAL + {index}]);")
        };
        lines.extend((0..REALS).map(declare));
    }
    if kernel.has(|statement| matches!(statement, Statement::Relay { .. })) {
        lines.push("u32 rounds[3] = {};".into());
    }
    // Without need, a barrier would hide the compiler's paths for kernels that have none.
    if kernel.uses(Array::Tile) {
        lines.extend(["tile[THREAD] = THREAD;".into(), "__syncthreads();".into()]);
    }
    if kernel.has(|statement| matches!(statement, Statement::Relay { relay, .. } if relay.scope == Scope::SharedWaves))
    {
        let slots = ROUNDS * kernel.waves_per_block();
        lines.push(format!("__shared__ Slot shared_mail[{slots}];"));
        lines.push(format!("for (int slot = THREAD; slot < {slots}; slot += {threads}) shared_mail[slot].flag = 0;"));
        lines.push("__syncthreads();".into());
    }
    lines
}

struct Printer {
    text: String,
    indent: usize,
    labels: usize,
    /// The statements that leave the current function.
    result: String,
}

impl Printer {
    fn line(&mut self, line: &str) {
        self.text += &format!("{:1$}{line}\n", "", 2 * self.indent);
    }

    fn function(&mut self, function: &Function, start: &[String], leave: impl Fn(&str) -> String) {
        let names: String = (0..function.variables.len()).map(|index| format!(", v{index}")).collect();
        let ending = leave(&format!("mix(0{names})"));
        self.result = if function.variables.len() > MOST_REPEATED { "goto end;".into() } else { ending.clone() };
        let declare = |(index, &ty)| format!("{} v{index} = {};", name(ty), if index == 0 { "argument" } else { "0" });
        self.indent += 1;
        start.iter().for_each(|line| self.line(line));
        self.line(&function.variables.iter().enumerate().map(declare).collect::<Vec<_>>().join(" "));
        function.body.iter().for_each(|statement| self.statement(statement));
        self.line(&format!("end: {ending}"));
        self.indent -= 1;
        self.line("}");
    }

    fn nest(&mut self, before: &str, body: &[Statement]) {
        self.line(before);
        self.indent += 1;
        body.iter().for_each(|statement| self.statement(statement));
        self.indent -= 1;
    }

    fn statement(&mut self, statement: &Statement) {
        let last_line = match statement {
            Statement::Assign(variable, value) => format!("v{variable} = {};", text(value)),
            Statement::Store { array, index, value } => format!("{} = {};", element(*array, index), text(value)),
            Statement::Atomic { operation, array, index, value } => {
                let function = match operation {
                    Atomic::Add => "atomicAdd",
                    Atomic::Xor => "atomicXor",
                    Atomic::Max => "atomicMax",
                    Atomic::Or => "atomicOr",
                    Atomic::Multiply => "atomic_multiply",
                };
                format!("{function}(&{}, u32({}));", element(*array, index), text(value))
            }
            Statement::Ticket => "atomicAdd(&sums[SUMS + 1], atomicAdd(&sums[SUMS], 1u));".into(),
            Statement::LockedAdd(value) => format!("locked_add(&sums[SUMS + 2], &sums[SUMS + 3], {});", text(value)),
            Statement::Relay { relay, result } => format!("v{result} += u64({});", relay_call(*relay)),
            Statement::Real { operation, variables, operand } => real_assignment(*operation, *variables, operand),
            Statement::If { condition, then, otherwise } => {
                self.nest(&format!("if ({}) {{", text(condition)), then);
                if !otherwise.is_empty() {
                    self.nest("} else {", otherwise);
                }
                "}".into()
            }
            Statement::Switch { value, cases } => {
                self.line(&format!("switch (u32({}) % {}) {{", text(value), switch_range(cases.len())));
                for (index, (body, falls_through)) in cases.iter().enumerate() {
                    self.nest(&format!("case {index}:;"), body);
                    if !falls_through {
                        self.line("  break;");
                    }
                }
                "}".into()
            }
            Statement::Loop { counter, start, step, bound, form, body } => {
                let (start, step) = (format!("v{counter} = {}", text(start)), format!("v{counter} += {step}"));
                let test = format!("v{counter} < i32({})", text(bound));
                if *form == LoopForm::Unrolled {
                    self.line("#pragma unroll");
                }
                if *form != LoopForm::DoWhile {
                    self.nest(&format!("for ({start}; {test}; {step}) {{"), body);
                    "}".into()
                } else {
                    self.nest(&format!("{start}; do {{"), body);
                    format!("}} while ({step}, {test});")
                }
            }
            Statement::Maze { counter, fuel, entry, rooms } => {
                self.labels += 1;
                let maze = self.labels;
                let door = |index| format!(" case {index}: v{counter} = 0; goto room{maze}_{index};");
                let doors: String = (0..rooms.len()).map(door).collect();
                self.line(&format!("switch (u32({}) % {}) {{{doors} }}", text(entry), rooms.len()));
                for (index, room) in rooms.iter().enumerate() {
                    self.nest(&format!("room{maze}_{index}:;"), &room.body);
                    self.line(&format!("  if (++v{counter} == {fuel}) goto out{maze};"));
                    let ([no, yes], condition) = (room.next, text(&room.condition));
                    self.line(&format!("  if ({condition}) goto room{maze}_{yes}; else goto room{maze}_{no};"));
                }
                format!("out{maze}:;")
            }
            Statement::JumpIf(condition, jump) => {
                let jump = match jump {
                    Jump::Break => "break;",
                    Jump::Continue => "continue;",
                    Jump::Return => &self.result,
                };
                format!("if ({}) {{ {jump} }}", text(condition))
            }
            Statement::Barrier => "__syncthreads();".into(),
            Statement::Wave { operation, result, value, lane } => {
                let (value, lane) = (text(value), format!("u32({}) % warpSize", text(lane)));
                let shuffle = |kind: &str, width| format!("__shfl{kind}(+{value}, {lane}, {width})");
                let call = match *operation {
                    WaveOperation::Ballot => format!("__ballot({value} != 0)"),
                    WaveOperation::Any => format!("(__any({value} != 0) != 0)"),
                    WaveOperation::All => format!("(__all({value} != 0) != 0)"),
                    WaveOperation::FirstLane => format!("u32(__builtin_amdgcn_readfirstlane(u32({value})))"),
                    WaveOperation::Shuffle(width) => shuffle("", width),
                    WaveOperation::ShuffleUp(width) => shuffle("_up", width),
                    WaveOperation::ShuffleDown(width) => shuffle("_down", width),
                    WaveOperation::ShuffleXor(width) => shuffle("_xor", width),
                    WaveOperation::Exchange => format!("exchange(lanes, {value}, {lane})"),
                };
                format!("v{result} += u64({call});")
            }
            Statement::Call { result, targets, choice, argument } => {
                let names: Vec<String> = targets.iter().map(|target| format!("f{target}")).collect();
                let (table, callee) = match &names[..] {
                    [only] => (String::new(), only.clone()),
                    _ => (
                        format!("u32 (*const table[])(PARAMETERS) = {{{}}}; ", names.join(", ")),
                        format!("table[u32({}) % {}]", text(choice), names.len()),
                    ),
                };
                format!("if (depth) {{ {table}v{result} += u64({callee}(ARGUMENTS, {}, depth - 1)); }}", text(argument))
            }
        };
        self.line(&last_line);
    }
}

fn name(ty: Int) -> String {
    format!("{}{}", if ty.signed { 'i' } else { 'u' }, ty.bits)
}

fn relay_call(Relay { scope, route, poll, pastime, all_wait, inline }: Relay) -> String {
    let round = format!("rounds[{}]++", scope as usize);
    let members = match scope {
        Scope::SharedWaves => format!("shared_mail + {round} * WAVES, WAVE_MEMBER"),
        Scope::GlobalWaves => format!("mail + ROUNDS * BLOCKS + (BLOCK * ROUNDS + {round}) * WAVES, WAVE_MEMBER"),
        Scope::Blocks => format!("mail + {round} * BLOCKS, BLOCK_MEMBER"),
    };
    let function = if inline { "relay" } else { "called_relay" };
    let in_block = scope != Scope::Blocks;
    format!("{function}<Route::{route:?}, Poll::{poll:?}, Pastime::{pastime:?}, {in_block}, {all_wait}>({members})")
}

fn real_assignment(operation: RealOperation, variables: [usize; 3], operand: &Expression) -> String {
    let [a, b, c] = variables.map(|index| format!("r{index}"));
    let x = format!("real({})", text(operand));
    match operation {
        RealOperation::Product => format!("{a} = {b} * {x};"),
        RealOperation::Sum => format!("{a} = {b} + {c};"),
        RealOperation::Difference => format!("{a} = {x} - {b};"),
        RealOperation::Accumulate => format!("{a} += {b} * {x};"),
        RealOperation::ProductPlus => format!("{a} = {b} * {x} + {c};"),
        RealOperation::CalledProductPlus => format!("{a} = product({b}, {x}) + {c};"),
        RealOperation::TwoProducts => format!("{a} = {b} * {x} - {c} * 0.7f;"),
        RealOperation::Quotient => format!("{a} = {b} / (1 + {x});"),
        RealOperation::Shuffle => format!("{a} = {b} * {x} + __shfl_xor({c}, 1);"),
    }
}

fn element(array: Array, index: &Expression) -> String {
    let name = match array {
        Array::StripBytes => "((const u8*)strip)".into(),
        _ => format!("{array:?}").to_lowercase(),
    };
    match (array, index) {
        (
            Array::Tile | Array::Strip | Array::Local | Array::Accumulators,
            Expression::Binary(Operator::Rebase, _, sides),
        ) => {
            let [base, index] = sides.each_ref().map(|side| converted(Int::U32, side));
            format!("({name} + {base})[{index} - {base}]")
        }
        _ => format!("{name}[{}]", text(index)),
    }
}

/// Never needs parentheses around it.
fn text(expression: &Expression) -> String {
    let axis = |name: &str, axis: usize| format!("u32({name}.{})", ["x", "y", "z"][axis]);
    match expression {
        Expression::Constant(value @ 0..) => value.to_string(),
        Expression::Constant(value) => format!("({value})"),
        Expression::Builtin(Builtin::ThreadIdx(index)) => axis("threadIdx", *index),
        Expression::Builtin(Builtin::BlockIdx(index)) => axis("blockIdx", *index),
        Expression::Builtin(Builtin::BlockDim(index)) => axis("blockDim", *index),
        Expression::Builtin(Builtin::Thread) => "THREAD".into(),
        Expression::Builtin(Builtin::Global) => "GLOBAL".into(),
        Expression::Builtin(Builtin::Opaque) => "opaque".into(),
        Expression::Variable(index) => format!("v{index}"),
        Expression::Cast(ty, value) => converted(*ty, value),
        Expression::Binary(operator, ty, sides) => format!("{}({})", name(*ty), binary(*operator, *ty, sides)),
        Expression::Select(ty, parts) => {
            format!("({} ? {} : {})", text(&parts[0]), converted(*ty, &parts[1]), converted(*ty, &parts[2]))
        }
        Expression::Load(array, index) => element(*array, index),
    }
}

fn converted(ty: Int, value: &Expression) -> String {
    match value {
        Expression::Cast(same, _) | Expression::Binary(_, same, _) | Expression::Select(same, _) if *same == ty => {
            text(value)
        }
        _ => format!("{}({})", name(ty), text(value)),
    }
}

fn binary(operator: Operator, ty: Int, sides: &[Expression; 2]) -> String {
    let [left, right] = sides.each_ref().map(|side| converted(ty, side));
    // Sums and products wrap only in an unsigned type that is not promoted.
    let [wide_left, wide_right] =
        sides.each_ref().map(|side| converted(Int { bits: ty.bits.max(32), signed: false }, side));
    let shift = format!("({wide_right} % {})", ty.bits);
    match operator {
        Operator::Add => format!("{wide_left} + {wide_right}"),
        Operator::Subtract => format!("{wide_left} - {wide_right}"),
        Operator::Multiply => format!("{wide_left} * {wide_right}"),
        Operator::ExactAdd | Operator::OverflowingAdd => format!("{left} + {right}"),
        Operator::ExactMultiply | Operator::OverflowingMultiply => format!("{left} * {right}"),
        Operator::Divide => format!("divide({left}, {right})"),
        Operator::Remainder => format!("modulo({left}, {right})"),
        Operator::And => format!("{left} & {right}"),
        Operator::Or => format!("{left} | {right}"),
        Operator::Xor => format!("{left} ^ {right}"),
        Operator::ShiftLeft => format!("{wide_left} << {shift}"),
        Operator::ShiftRight => format!("{left} >> {shift}"),
        Operator::Minimum => format!("least({left}, {right})"),
        Operator::Less => format!("{left} < {right}"),
        Operator::Equal => format!("{left} == {right}"),
        Operator::FloatMultiply => format!("u32(float({left} & 1023) * float({right} & 1023))"),
        Operator::Distance => format!("__builtin_popcountll(i64({left}) ^ i64({right}))"),
        Operator::Rebase => right,
    }
}

//! The intrinsics that the device library itself calls. Each release of AMD's math library uses different ones.
//!
//! This works on the library's text, since the build script does not link LLVM.

use std::collections::HashSet;

/// The CPU's back end takes all of these too.
const KNOWN_TO_BACK_ENDS: &str = include_str!("../src/ptx/intrinsics.txt");

/// Points the library's own uses of intrinsics at their stand-ins, and drops what would clash with a program's flags.
pub fn lower(text: &str) -> String {
    let definitions = text.lines().filter(|line| line.starts_with("define "));
    let stand_ins: HashSet<&str> = definitions.filter_map(|line| name_after(line, "@lowered.")).collect();
    let has_pair = |name: &str| (0..2).all(|result| stand_ins.contains(&*format!("{name}.{result}")));
    let is_named_metadata = |line: &str| line.starts_with("!llvm.") || line.starts_with("!opencl.");
    let rewrite = |line: &str| match (name_after(line, "@llvm."), line.starts_with("declare ")) {
        (Some(name), true) if stand_ins.contains(name) => String::new(),
        (Some(name), true) if has_pair(name) => join_pair(line, name).unwrap_or_else(|| line.into()),
        (Some(name), false) if stand_ins.contains(name) || has_pair(name) => line.replace("@llvm.", "@lowered."),
        // LLVM inlines only between functions with like features and a like treatment of denormals.
        _ => line.replace("\"target-features\"=", "\"features\"=").replace("\"denormal-fp-math", "\"denormals"),
    };
    text.lines().filter(|line| !is_named_metadata(line)).map(|line| rewrite(line) + "\n").collect()
}

/// The intrinsics that the finished library calls, and that a back end would refuse.
pub fn unknown(text: &str) -> Vec<&str> {
    let is_known = |name: &str| {
        let continues = |known| name.strip_prefix(known).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        KNOWN_TO_BACK_ENDS.split_whitespace().any(continues)
    };
    let declarations = text.lines().filter(|line| line.starts_with("declare "));
    declarations.filter_map(|line| name_after(line, "@llvm.")).filter(|name| !is_known(name)).collect()
}

/// An intrinsic of one operand and two results, such as `frexp`, has a stand-in for each. This defines one for both.
fn join_pair(declaration: &str, name: &str) -> Option<String> {
    let (first, second) = between(declaration, "{ ", " }")?.split_once(", ")?;
    let operand = between(declaration, "(", ")")?;
    let pair = format!("{{ {first}, {second} }}");
    Some(format!(
        "define internal {pair} @lowered.{name}({operand} %x) alwaysinline {{
           %first = call {first} @lowered.{name}.0({operand} %x)
           %second = call {second} @lowered.{name}.1({operand} %x)
           %half = insertvalue {pair} poison, {first} %first, 0
           %both = insertvalue {pair} %half, {second} %second, 1
           ret {pair} %both
         }}"
    ))
}

fn name_after<'a>(line: &'a str, prefix: &str) -> Option<&'a str> {
    between(line, prefix, "(")
}

fn between<'a>(line: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(line.split_once(start)?.1.split_once(end)?.0)
}

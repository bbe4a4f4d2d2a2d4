//! Kernels whose values or blocks are reached by exponentially many paths. Twice the depth may give about twice the code.

use rosehip_abi::compile::Variant;
use rosehip_abi::image::Options;
use rosehip_compiler::llvm::Module;
use rosehip_compiler::pipeline::{Pipeline, Stopped};
use rosehip_compiler::{Source, cpu};

fn widened_lines(body: &str) -> usize {
    let head = "define amdgpu_kernel void @kernel(ptr %out, i32 %n) {\n%x = call i32 @__rosehip_thread_id(i32 0)";
    let text = format!("{}{head}\n{body}\nret void\n}}", include_str!("passes/prelude.txt"));
    let bitcode = Module::from_text(&text).unwrap().to_bitcode();
    let source = Source { bitcode: &bitcode, wave_size: 32, options: Options::default() };
    let variant = Variant { block: Some([64, 1, 1]), ..Variant::default() };
    let pipeline = Pipeline { verify: true, stop_after: Some("widen".into()), ..Pipeline::default() };
    let stopped = cpu::run(&source, "kernel", &variant, false, &pipeline).unwrap_err();
    stopped.downcast::<Stopped>().unwrap().0.lines().count()
}

/// `step` is the text of one level, in which `I` stands for its number and `J` for the next.
fn grows_linearly(start: &str, step: &str, end: &str) {
    let [short, long] = [24, 48].map(|depth| {
        let level = |text: &str, i: u32| text.replace('I', &i.to_string()).replace('J', &(i + 1).to_string());
        let steps: Vec<String> = (0..depth).map(|i| level(step, i)).collect();
        widened_lines(&[start, &steps.join("\n"), &level(end, depth)].join("\n"))
    });
    assert!(short < long && long < 3 * short, "{short} lines, then {long}");
}

#[test]
fn a_condition_that_uses_each_part_twice() {
    grows_linearly(
        "%c0 = icmp slt i32 %x, %n",
        "%atI = getelementptr i32, ptr %out, i32 10I\n%nI = load i32, ptr %atI
         %belowI = icmp slt i32 %x, %nI\n%oddI = trunc i32 %nI to i1\n%highI = icmp sgt i32 %nI, 77
         %aI = and i1 %cI, %belowI\n%bI = or i1 %cI, %oddI\n%dI = and i1 %bI, %highI\n%cJ = or i1 %aI, %dI",
        "br i1 %cI, label %then, label %done\nthen:\nstore i32 %x, ptr %out\nbr label %done\ndone:",
    );
}

#[test]
fn an_address_that_uses_each_part_twice() {
    grows_linearly(
        "%index = add i32 %x, %n\n%i0 = sext i32 %index to i64",
        "%atI = getelementptr i64, ptr %out, i32 10I\n%nI = load i64, ptr %atI\n%oddI = trunc i64 %nI to i1
         %aI = add i64 %iI, %nI\n%bI = sub i64 %iI, %nI\n%iJ = select i1 %oddI, i64 %aI, i64 %bI",
        "%place = getelementptr i32, ptr %out, i64 %iI\nstore i32 %x, ptr %place",
    );
}

#[test]
fn divergent_branches_that_jump_into_each_other() {
    grows_linearly(
        "%first = icmp slt i32 %x, %n\nbr i1 %first, label %left0, label %right0",
        "leftI:\n%toI = getelementptr [64 x i32], ptr %out, i32 I, i32 %x\n%lI = load volatile i32, ptr %toI
         %lcI = icmp slt i32 %lI, %n\nbr i1 %lcI, label %leftJ, label %rightI
         rightI:\n%fromI = getelementptr [64 x i32], ptr %out, i32 10I, i32 %x\n%rI = load volatile i32, ptr %fromI
         %rcI = icmp slt i32 %rI, %n\nbr i1 %rcI, label %leftJ, label %rightJ",
        "leftI:\nstore i32 %x, ptr %out\nbr label %rightI\nrightI:",
    );
}

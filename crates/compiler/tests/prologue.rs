//! LLVM 22 probes a large stack frame with a register that it takes to be free, which it is only at a function's start.

use rosehip_compiler::llvm::{Machine, Module, Output};

const LARGE_FRAME_BEHIND_A_TEST: &str = r#"
declare void @use(ptr)
define void @blocks(i32 %count) "probe-stack"="inline-asm" {
entry:
  %saved = alloca [65536 x i8], align 64
  %none = icmp eq i32 %count, 0
  br i1 %none, label %done, label %work
work:
  call void @use(ptr %saved)
  br label %done
done:
  ret void
}
"#;

#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "it reads x86 assembly")]
fn the_frame_is_made_before_anything_else() {
    let machine = Machine::new(&Machine::host_triple(), "x86-64-v3", "").unwrap();
    let module = Module::from_text(LARGE_FRAME_BEHIND_A_TEST).unwrap();
    module.set_target(&machine.triple(), &machine.data_layout());
    let assembly = String::from_utf8(machine.emit(&module, Output::Assembly).unwrap()).unwrap();
    assert!(assembly.find("%r11").unwrap() < assembly.find("%edi").unwrap(), "{assembly}");
}

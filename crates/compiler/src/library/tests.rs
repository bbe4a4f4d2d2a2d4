use super::*;
use crate::primitive::Primitive;

const HEADER: &str = "target triple = \"amdgcn-amd-amdhsa\"\ntarget datalayout = \"e-p5:32:32-i64:64-A5-G1\"\n";

fn linked(text: &str, target: Target) -> Module {
    let module = Module::from_text(&format!("{HEADER}{text}")).unwrap();
    link(&module, target).unwrap();
    module.verify().unwrap();
    module
}

fn callees(module: &Module) -> Vec<String> {
    module.function("f").unwrap().instructions().into_iter().filter_map(Value::callee).map(Value::name).collect()
}

/// The build has already checked which intrinsics it calls.
#[test]
fn the_library_itself_needs_only_primitives_and_instructions() {
    for target in [Target::Cpu, Target::Nvidia] {
        let library = Module::from_bitcode(target.library()).unwrap();
        for function in library.functions().into_iter().filter(|function| function.is_used()) {
            let name = function.intrinsic_name().unwrap_or_else(|| function.name());
            let allowed = (name.starts_with("llvm.") && !name.starts_with("llvm.nvvm."))
                || Primitive::ALL.iter().any(|primitive| primitive.name() == name)
                || (target == Target::Cpu && name.starts_with("cpu."))
                || (target == Target::Nvidia && name.starts_with("llvm.nvvm."));
            assert!(allowed, "the library for {target:?} calls {name}");
        }
    }
}

#[test]
fn only_what_is_called_is_linked() {
    let text = "define float @f(float %x) { %y = call float @llvm.exp.f32(float %x) ret float %y }";
    let module = linked(text, Target::Cpu);
    let defined: Vec<String> = module.defined_functions().into_iter().map(Value::name).collect();
    assert_eq!(defined, ["f", "lowered.exp.f32"]);
}

#[test]
fn an_approximate_call_takes_the_fast_form() {
    let text = "define float @f(float %x) { %y = call afn float @llvm.exp.f32(float %x) ret float %y }";
    let module = linked(text, Target::Nvidia);
    assert_eq!(callees(&module), ["lowered.fast.exp.f32"]);
    assert!(module.to_string().contains("llvm.nvvm.ex2.approx"));
}

#[test]
fn vectors_and_pairs_are_taken_apart() {
    let text = "define void @f(<2 x float> %x) {
        %remainder = frem <2 x float> %x, %x
        %pair = call { float, i32 } @llvm.frexp.f32.i32(float 1.0)
        ret void
    }";
    let expected = ["frem.f32", "frem.f32", "frexp.f32.i32.0", "frexp.f32.i32.1"].map(|name| format!("lowered.{name}"));
    assert_eq!(callees(&linked(text, Target::Cpu)), expected);
}

#[test]
fn what_is_unknown_or_declared_wrongly_stays_undefined() {
    let text = "declare double @__ocml_sin_f32(double)
    define void @f() {
        call void @llvm.amdgcn.s.ttracedata(i32 0)
        call double @__ocml_sin_f32(double 1.0)
        ret void
    }";
    let module = linked(text, Target::Cpu);
    assert_eq!(callees(&module), ["llvm.amdgcn.s.ttracedata", "__ocml_sin_f32.declared.with.another.type"]);
    assert_eq!(module.defined_functions().len(), 1);
}

#[test]
fn a_vote_is_defined_under_amds_declaration_and_that_of_image_format_1() {
    for result in ["i1", "i32"] {
        let text = format!(
            "declare {result} @__ockl_wfany_i32(i32)
            define void @f() {{ call {result} @__ockl_wfany_i32(i32 1) ret void }}"
        );
        let module = linked(&text, Target::Cpu);
        assert!(!module.function(&callees(&module)[0]).unwrap().is_declaration(), "{result}");
    }
}

#[test]
fn printf_gets_its_arguments_at_their_natural_alignment() {
    let text = "declare i32 @printf(ptr, ...)
    define void @f(ptr %format) {
        call i32 (ptr, ...) @printf(ptr %format, i32 1, double 2.0, i32 3)
        ret void
    }";
    let module = linked(text, Target::Cpu);
    assert_eq!(Primitive::Printf.calls(&module)[0].operand(2).as_unsigned(), Some(24));
}

#[test]
fn a_format_says_how_wide_its_arguments_are() {
    use format::Slot::*;
    let format = format::Format::parse(b"%%d %-*.*LF %hhu|%#'lx %zu%c %s %hd %\0%d");
    assert_eq!(format.slots, [Int, Int, Long, UnsignedByte, Long, Long, Int, Long, Int]);
    assert_eq!(format.plain_text, b"%%d %-*.*f %u|%#llx %llu%c %s %hd %\0");
}

#[test]
fn assembly_that_is_not_wholly_understood_stays() {
    for instruction in ["flat_load_dword $0, $1 offset:4", "flat_load_dwordx3 $0, $1", "flat_load_dword $1, $0"] {
        let text = format!("define void @f(ptr %p) {{ call i32 asm \"{instruction}\", \"=v,v\"(ptr %p) ret void }}");
        assert!(linked(&text, Target::Cpu).to_string().contains(instruction));
    }
}

#[test]
fn assembly_with_an_address_of_32_bits_stays() {
    let text = "define void @f(i32 %address) { call i32 asm \"ds_read_b32 $0, $1\", \"=v,v\"(i32 %address) ret void }";
    assert!(linked(text, Target::Cpu).to_string().contains("ds_read_b32 $0, $1"));
}

#[test]
fn math_on_bfloats_is_done_in_single_precision() {
    let text = "define bfloat @f(bfloat %x) { %y = call bfloat @llvm.ldexp.bf16.i32(bfloat %x, i32 2) ret bfloat %y }";
    let expected = ["fpext.f32.bf16", "ldexp.f32.i32", "fptrunc.bf16.f32"].map(|name| format!("lowered.{name}"));
    assert_eq!(callees(&linked(text, Target::Cpu)), expected);
}

/// Which functions there are, and what they are made of, depends on the `ocml` that this was built with.
#[test]
fn every_math_function_has_ptx() {
    let library = Module::from_bitcode_lazily(Target::Nvidia.library()).unwrap();
    let mut text = String::from(HEADER);
    let mut count = 0;
    for function in library.defined_functions().into_iter().filter(|function| function.name().starts_with("__ocml_")) {
        let (name, ty) = (function.name(), function.value_type());
        // Only the library's own code can call one that returns a struct.
        if ty.return_type().is_struct() {
            continue;
        }
        let result = format!("{:?}", ty.return_type());
        let types: Vec<String> = ty.parameter_types().iter().map(|ty| format!("{ty:?}")).collect();
        let values: Vec<String> = types.iter().enumerate().map(|(index, ty)| format!("{ty} %x{index}")).collect();
        let (types, values) = (types.join(", "), values.join(", "));
        text += &format!(
            "declare {result} @{name}({types})
             define amdgpu_kernel void @calls{name}(ptr addrspace(1) %out, {values}) {{
               %result = call {result} @{name}({values})
               store {result} %result, ptr addrspace(1) %out
               ret void
             }}\n"
        );
        count += 1;
    }
    let bitcode = Module::from_text(&text).unwrap().to_bitcode();
    let source = crate::Source { bitcode: &bitcode, wave_size: 32, options: Default::default() };
    let ptx = crate::ptx::compile(&source, 75).unwrap();
    assert_eq!(ptx.refused.first().map(|refusal| &refusal.reason), None);
    assert_eq!(ptx.text.matches(".entry ").count(), count);
    assert!(count > 450, "only {count} functions were found");
}

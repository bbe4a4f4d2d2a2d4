//! The build of the device library, on what releases of AMD's math library other than this machine's contain.

#[path = "../build/intrinsics.rs"]
mod intrinsics;

use rosehip_compiler::llvm::Module;

#[test]
fn an_intrinsic_with_two_results_goes_to_both_its_stand_ins() {
    let library = "define float @lowered.frexp.f32.i32.0(float %x) { ret float 0.5 }
define i32 @lowered.frexp.f32.i32.1(float %x) { ret i32 7 }
declare { float, i32 } @llvm.frexp.f32.i32(float)
define { float, i32 } @user(float %x) {
  %pair = tail call { float, i32 } @llvm.frexp.f32.i32(float %x)
  ret { float, i32 } %pair
}";
    assert_eq!(intrinsics::unknown(library), ["frexp.f32.i32"]);
    let module = Module::from_text(&intrinsics::lower(library)).unwrap();
    module.run_passes("default<O1>", None).unwrap();
    let text = module.to_string();
    assert!(intrinsics::unknown(&text).is_empty());
    assert!(text.contains("ret { float, i32 } { float 5.000000e-01, i32 7 }"), "{text}");
}

#[test]
fn only_intrinsics_that_a_back_end_would_refuse_are_reported() {
    let library = "declare void @llvm.amdgcn.s.setreg(i32, i32)
declare float @llvm.fma.f32(float, float, float)
declare float @llvm.fmaximal.f32(float)";
    assert_eq!(intrinsics::unknown(library), ["amdgcn.s.setreg", "fmaximal.f32"]);
}

; RUN: --after addresses
; CHECK: the builtin llvm.set.rounding is not supported
define amdgpu_kernel void @kernel(i32 %mode) {
  call void @llvm.set.rounding(i32 %mode)
  ret void
}

; RUN: --after round --block 64,1,1
; A product with one use is fused. One with two is not, and no later pass has leave to.
; CHECK: call float @llvm.fma.f32
; CHECK: fmul float
; CHECK: fadd float
; CHECK-NOT: contract
define amdgpu_kernel void @kernel(ptr %out, float %a, float %b, float %c) {
  %once = fmul contract float %a, %b
  %fused = fsub contract float %c, %once
  %twice = fmul contract float %fused, %a
  %sum = fadd contract float %twice, %c
  store volatile float %twice, ptr %out
  store volatile float %sum, ptr %out
  ret void
}

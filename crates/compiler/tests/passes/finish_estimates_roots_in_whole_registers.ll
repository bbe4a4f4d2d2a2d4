; RUN: --after finish --block 32,1,1 --processor x86-64-v4
; CHECK-COUNT-2: call <16 x float> @llvm.x86.avx512.rsqrt14.ps.512
; CHECK-NOT: fdiv
define amdgpu_kernel void @kernel(ptr %values) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr float, ptr %values, i32 %x
  %value = load float, ptr %place
  %root = call float @llvm.amdgcn.rsq.f32(float %value)
  store float %root, ptr %place
  ret void
}

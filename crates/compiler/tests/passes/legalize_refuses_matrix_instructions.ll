; RUN: --after addresses
; CHECK: __builtin_amdgcn_mfma_f32_4x4x1f32 is not supported
define amdgpu_kernel void @kernel(ptr %out, float %a) {
  %product = call <4 x float> @llvm.amdgcn.mfma.f32.4x4x1f32(float %a, float %a, <4 x float> zeroinitializer, i32 0, i32 0, i32 0)
  store <4 x float> %product, ptr %out
  ret void
}

; RUN: --after points --block 64,1,1
; LLVM alone would drop the first store, and the lanes need a point on each side of it.
; CHECK: load i32
; CHECK: @rosehip.wave_point
; CHECK: store i32
; CHECK: @rosehip.wave_point
; CHECK: load i32
; CHECK: @rosehip.wave_point
; CHECK: store i32
define amdgpu_kernel void @kernel(ptr noalias %s) {
  %t = call i32 @__rosehip_thread_id(i32 0)
  %own = getelementptr i32, ptr %s, i32 %t
  %far = getelementptr i32, ptr %own, i32 16
  %near = getelementptr i32, ptr %own, i32 8
  %first = load i32, ptr %far
  store i32 %first, ptr %own
  %second = load i32, ptr %near
  store i32 %second, ptr %own
  ret void
}

; RUN: --after widen --block 32,1,1 --processor znver4
; CHECK: load volatile i64
declare i64 @__rosehip_ballot(i1)
define amdgpu_kernel void @kernel(ptr %bins, ptr %data) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr i32, ptr %data, i32 %x
  %index = load i32, ptr %place
  %bin = getelementptr i32, ptr %bins, i32 %index
  %old = atomicrmw add ptr %bin, i32 1 monotonic
  %wave = call i64 @__rosehip_ballot(i1 true)
  store i64 %wave, ptr %data
  ret void
}

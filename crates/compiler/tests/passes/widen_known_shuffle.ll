; RUN: --after widen --block 32,1,1
; CHECK: shufflevector <32 x i32> %{{.*}}, <32 x i32> poison, <32 x i32> <i32 1, i32 0, i32 3, i32 2,
define amdgpu_kernel void @kernel(ptr %out) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr i32, ptr %out, i32 %x
  %own = load i32, ptr %place
  %lane = call i32 @__rosehip_lane_id()
  %partner = xor i32 %lane, 1
  %theirs = call i32 @__rosehip_shuffle(i32 %own, i32 %partner)
  store i32 %theirs, ptr %place
  ret void
}

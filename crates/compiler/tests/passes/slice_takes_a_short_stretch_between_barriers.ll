; RUN: --after widen --block 128,1,1 --wave-size 64 --cheap
; One store between two barriers runs in a loop, rather than as 8 copies.
; CHECK-LABEL: define {{.*}} @cpu.kernel.wave
; CHECK: shufflevector <64 x i32>
; CHECK: call void @cpu.region.wave
; CHECK-LABEL: define {{.*}} @cpu.region.wave
; CHECK: store <8 x i32>
define amdgpu_kernel void @kernel(ptr %out) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %lane = call i32 @__rosehip_lane_id()
  %partner = xor i32 %lane, 33
  %theirs = call i32 @__rosehip_shuffle(i32 %x, i32 %partner)
  call void @__rosehip_barrier()
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %theirs, ptr %place
  call void @__rosehip_barrier()
  ret void
}

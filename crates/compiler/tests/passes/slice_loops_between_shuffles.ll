; RUN: --after widen --block 64,1,1 --wave-size 64 --cheap
; The shuffle sees all 64 lanes, and the loop before it runs for each of 8 slices.
; CHECK-LABEL: define {{.*}} @cpu.kernel.wave
; CHECK: call void @cpu.region.wave
; CHECK: icmp ult i32 {{.*}}, 8
; CHECK: shufflevector <64 x i32>
; CHECK-LABEL: define {{.*}} @cpu.region.wave
; CHECK-NOT: <64 x
; CHECK: mul <8 x i32>
; CHECK-NOT: <64 x
; CHECK: ret void
define amdgpu_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next_i, %loop ]
  %hash = phi i32 [ %x, %entry ], [ %f, %loop ]
  %a = mul i32 %hash, %hash
  %b = lshr i32 %a, 7
  %c = xor i32 %a, %b
  %d = mul i32 %c, %hash
  %e = lshr i32 %d, 3
  %f = add i32 %e, %c
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %next_i, %n
  br i1 %more, label %loop, label %done
done:
  %lane = call i32 @__rosehip_lane_id()
  %partner = xor i32 %lane, 33
  %theirs = call i32 @__rosehip_shuffle(i32 %f, i32 %partner)
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %theirs, ptr %place
  ret void
}

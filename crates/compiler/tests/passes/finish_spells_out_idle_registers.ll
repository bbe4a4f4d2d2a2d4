; RUN: --after finish --block 64,1,1 --wave-size 64 --processor x86-64-v4
; Only the first 33 lanes can count, so the last register is zero.
; CHECK: %[[COUNTS:.*]] = zext <64 x i1> {{.*}} to <64 x i32>
; CHECK: shufflevector <64 x i32> %[[COUNTS]], <64 x i32> zeroinitializer, {{.*}} i32 47, i32 112,
define amdgpu_kernel void @kernel(ptr %values) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr i32, ptr %values, i32 %x
  %value = load i32, ptr %place
  %is_low = icmp ult i32 %x, 33
  %is_large = icmp sgt i32 %value, 7
  %counts = and i1 %is_low, %is_large
  %one = zext i1 %counts to i32
  %sum = add i32 %value, %one
  store i32 %sum, ptr %place
  ret void
}

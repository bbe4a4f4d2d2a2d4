; RUN: --after widen --block 16,16,1
; CHECK-COUNT-2: store <16 x i32> {{.*}} align 1
; CHECK-NOT: store {{.*}} align 1
define amdgpu_kernel void @kernel(ptr %out, i32 %pitch) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %y = call i32 @__rosehip_thread_id(i32 1)
  %row = mul i32 %y, %pitch
  %index = add nsw i32 %row, %x
  %place = getelementptr i32, ptr %out, i32 %index
  store i32 %x, ptr %place
  ret void
}

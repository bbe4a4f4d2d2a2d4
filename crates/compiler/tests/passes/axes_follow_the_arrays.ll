; RUN: --after widen --block 16,16,1
; CHECK: store <16 x i32>
define amdgpu_kernel void @kernel(ptr %out, i32 %pitch) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %y = call i32 @__rosehip_thread_id(i32 1)
  %column = mul i32 %x, %pitch
  %index = add i32 %column, %y
  %place = getelementptr i32, ptr %out, i32 %index
  store i32 %y, ptr %place
  ret void
}

; RUN: --after suspend --block 64,1,1
; CHECK: switch i32
; CHECK: store <32 x i32>
; CHECK-NEXT: ret i32 3
; CHECK: store <32 x i32>
; CHECK-NOT: store
define amdgpu_kernel void @kernel(ptr %out) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr i32, ptr %out, i32 %x
  %value = load i32, ptr %place
  call void @__rosehip_barrier()
  %sum = add i32 %value, 1
  store i32 %sum, ptr %place
  ret void
}

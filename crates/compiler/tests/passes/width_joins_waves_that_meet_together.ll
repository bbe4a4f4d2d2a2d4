; RUN: --after widen --block 128,1,1 --processor x86-64-v4
; CHECK: load <64 x i32>
define amdgpu_kernel void @kernel(ptr %values) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr i32, ptr %values, i32 %x
  %value = load i32, ptr %place
  call void @__rosehip_barrier()
  %sum = add i32 %value, 1
  store i32 %sum, ptr %place
  ret void
}

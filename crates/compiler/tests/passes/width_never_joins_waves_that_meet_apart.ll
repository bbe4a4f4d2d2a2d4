; RUN: --after widen --block 128,1,1 --processor x86-64-v4
; CHECK-NOT: <64 x
; CHECK: <32 x i32>
; CHECK-NOT: <64 x
define amdgpu_kernel void @kernel(ptr %values) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr i32, ptr %values, i32 %x
  %is_first = icmp ult i32 %x, 32
  br i1 %is_first, label %write, label %read
write:
  store i32 %x, ptr %place
  call void @__rosehip_barrier()
  ret void
read:
  call void @__rosehip_barrier()
  %value = load i32, ptr %values
  store i32 %value, ptr %place
  ret void
}

; RUN: --after optimize --block 64,1,1
; CHECK: store i1 true
define amdgpu_kernel void @kernel(ptr %out) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %inside = icmp ult i32 %x, 64
  store i1 %inside, ptr %out
  ret void
}

; RUN: --after widen --block 64,1,1
; CHECK: store <32 x i32>
; CHECK: load <32 x i32>
define amdgpu_kernel void @kernel(ptr %out, i64 %i, i64 %j) {
  %array = alloca [100 x i32], addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %array to ptr
  %x = call i32 @__rosehip_thread_id(i32 0)
  %first = getelementptr i32, ptr %flat, i64 %i
  store i32 %x, ptr %first
  %second = getelementptr i32, ptr %flat, i64 %j
  %value = load i32, ptr %second
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %value, ptr %place
  ret void
}

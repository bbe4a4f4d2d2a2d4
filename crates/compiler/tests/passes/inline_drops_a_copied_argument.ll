; RUN: --after optimize --block 64,1,1
; CHECK: define
; CHECK-NOT: alloca
define internal i32 @look_up(ptr %table, i32 %index) {
  %place = getelementptr i32, ptr %table, i32 %index
  %value = load i32, ptr %place
  ret i32 %value
}
define amdgpu_kernel void @kernel(ptr addrspace(4) byref([500 x i32]) align 4 %table, ptr %out, i32 %index) {
  %own = alloca [500 x i32], align 4, addrspace(5)
  %copy = addrspacecast ptr addrspace(5) %own to ptr
  call void @llvm.memcpy.p0.p4.i64(ptr align 4 %copy, ptr addrspace(4) align 4 %table, i64 2000, i1 false)
  %value = call i32 @look_up(ptr %copy, i32 %index)
  store i32 %value, ptr %out
  ret void
}

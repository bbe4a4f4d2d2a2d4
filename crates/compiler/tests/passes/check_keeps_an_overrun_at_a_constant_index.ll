; RUN: --checked --after optimize --block 64,1,1
; CHECK: call void @cpu.check.event.if(i32 0, i1 true, i64 16)
define amdgpu_kernel void @kernel() {
  %own = alloca [4 x i32], addrspace(5)
  %at = getelementptr i32, ptr addrspace(5) %own, i32 4
  store i32 1, ptr addrspace(5) %at
  ret void
}

; RUN: --after extract
; CHECK-NOT: @other
; CHECK: define internal void @kernel(i8 %byte, ptr %out)
; CHECK-NOT: @other
; CHECK: define void @cpu.kernel()
; CHECK: getelementptr i8, ptr %{{.*}}, i64 8
define amdgpu_kernel void @other() {
  ret void
}
define amdgpu_kernel void @kernel(i8 %byte, ptr addrspace(1) %out) {
  store i8 %byte, ptr addrspace(1) %out
  ret void
}

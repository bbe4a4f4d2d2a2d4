; RUN: --after addresses --block 64,1,1
; CHECK-COUNT-3: load i32
; CHECK-COUNT-3: store i32
; CHECK-NOT: call void @llvm.memcpy
define amdgpu_kernel void @kernel(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %to, ptr align 4 %from, i64 12, i1 false)
  ret void
}

; RUN: --after addresses --block 64,1,1
; The size is a constant to LLVM, but not a number.
; CHECK: call void @llvm.memset
@variable = addrspace(1) global [64 x i8] zeroinitializer
define amdgpu_kernel void @kernel(ptr %out) {
  call void @llvm.memset.p0.i64(ptr %out, i8 1, i64 xor (i64 ptrtoint (ptr addrspace(1) @variable to i64), i64 8), i1 false)
  ret void
}

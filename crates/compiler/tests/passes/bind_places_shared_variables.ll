; RUN: --after addresses --block 64,1,1
; CHECK: [[SHARED:%.*]] = call ptr @cpu.context.1()
; CHECK-DAG: getelementptr i8, ptr [[SHARED]], i64 16
; CHECK-DAG: store i32 1, ptr [[SHARED]]
@fixed = addrspace(3) global [3 x i32] undef
@dynamic = external addrspace(3) global [0 x i32]
define amdgpu_kernel void @kernel() {
  store i32 1, ptr addrspace(3) @fixed
  store i32 2, ptr addrspace(3) @dynamic
  ret void
}

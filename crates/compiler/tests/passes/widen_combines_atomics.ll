; RUN: --after widen --block 64,1,1
; CHECK: [[SUM:%.*]] = call i32 @llvm.vector.reduce.add.v32i32
; CHECK: atomicrmw add ptr %{{.*}}, i32 [[SUM]]
define amdgpu_kernel void @kernel(ptr %total) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  atomicrmw add ptr %total, i32 %x monotonic
  ret void
}

; RUN: --after widen --block 64,1,1
; CHECK: store i32 %{{.*}}, ptr
; CHECK-NOT: store
define amdgpu_kernel void @kernel(ptr %out, i32 %value) {
  store i32 %value, ptr %out
  ret void
}

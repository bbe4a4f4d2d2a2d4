; RUN: --after inline
; CHECK: define void @cpu.kernel()
; CHECK: switch i64
; CHECK-DAG: store i32 1
; CHECK-DAG: store i32 2
@table = addrspace(1) global [2 x ptr] [ptr @one, ptr @two]
define void @one(ptr %out) {
  store i32 1, ptr %out
  ret void
}
define void @two(ptr %out) {
  store i32 2, ptr %out
  ret void
}
define amdgpu_kernel void @kernel(ptr %target, ptr %out) {
  call void %target(ptr %out)
  ret void
}

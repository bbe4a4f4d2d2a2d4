; RUN: --checked --after optimize --block 64,1,1
; CHECK: call { i32, i8 } @cpu.check.load.i32x1(i32 0, ptr {{.*}}%{{.*}}, ptr {{.*}}%{{.*}})
define amdgpu_kernel void @kernel(ptr %in) {
  %at = getelementptr i32, ptr %in, i64 1000
  %unused = load i32, ptr %at
  ret void
}

; RUN: --checked --after inline --block 64,1,1
; CHECK: [[BASE:%.*]] = select i1 [[WHICH:%[^,]*]], ptr
; CHECK-NEXT: [[ADDRESS:%.*]] = select i1 [[WHICH]], ptr
; CHECK: @cpu.check.store.i32x1(i32 0, ptr [[ADDRESS]], ptr [[BASE]],
define amdgpu_kernel void @kernel(ptr %a, ptr %b, i32 %n) {
  %in_a = getelementptr i32, ptr %a, i32 %n
  %in_b = getelementptr i32, ptr %b, i64 7
  %which = icmp eq i32 %n, 3
  %at = select i1 %which, ptr %in_a, ptr %in_b
  store i32 1, ptr %at
  ret void
}

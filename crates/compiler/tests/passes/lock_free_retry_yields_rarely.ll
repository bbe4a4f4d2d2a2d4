; RUN: --after poll --block 64,1,1
; CHECK-NOT: call void @cpu.suspend(i32 1)
; CHECK: call void @cpu.suspend(i32 3)
; CHECK-NOT: call void @cpu.suspend(i32 1)
define amdgpu_kernel void @kernel(ptr %product, i32 %factor) {
entry:
  %first = load i32, ptr %product
  br label %retry
retry:
  %old = phi i32 [ %first, %entry ], [ %seen, %retry ]
  %new = mul i32 %old, %factor
  %swap = cmpxchg ptr %product, i32 %old, i32 %new monotonic monotonic
  %seen = extractvalue { i32, i1 } %swap, 0
  %swapped = icmp eq i32 %seen, %old
  br i1 %swapped, label %done, label %retry
done:
  ret void
}

; RUN: --after addresses --block 64,1,1
; CHECK: atomicrmw
; CHECK-NOT: cpu.suspend
define amdgpu_kernel void @kernel(ptr %counter, ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %ticket = atomicrmw add ptr %counter, i32 1 monotonic
  store i32 %ticket, ptr %out
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

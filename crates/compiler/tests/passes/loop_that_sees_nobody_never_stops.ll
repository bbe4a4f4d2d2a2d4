; RUN: --after poll --block 64,1,1
; The atomic's result is unused, and the counter ends the loop even though its limit is loaded again in each trip.
; CHECK: atomicrmw
; CHECK-NOT: cpu.suspend
define amdgpu_kernel void @kernel(ptr %bins, ptr %limit) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %bin = getelementptr i32, ptr %bins, i32 %i
  %unused = atomicrmw add ptr %bin, i32 1 monotonic
  %next = add i32 %i, 1
  %n = load i32, ptr %limit
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

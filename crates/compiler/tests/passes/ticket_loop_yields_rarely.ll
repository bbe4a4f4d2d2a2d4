; RUN: --after addresses --block 64,1,1
; CHECK-NOT: call void @cpu.suspend(i32 1)
; CHECK: call void @cpu.suspend(i32 3)
; CHECK-NOT: call void @cpu.suspend(i32 1)
define amdgpu_kernel void @kernel(ptr %counter, ptr %out, i32 %n) {
entry:
  br label %loop
loop:
  %ticket = atomicrmw add ptr %counter, i32 1 monotonic
  store i32 %ticket, ptr %out
  %more = icmp slt i32 %ticket, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

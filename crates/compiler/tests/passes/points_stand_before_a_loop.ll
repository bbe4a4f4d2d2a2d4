; RUN: --after points --block 64,1,1
; CHECK: store i32
; CHECK: @rosehip.wave_point
; CHECK: phi i32
; CHECK-NOT: call void @rosehip.wave_point
define amdgpu_kernel void @kernel(ptr %s, ptr %out, i32 %n) {
entry:
  %t = call i32 @__rosehip_thread_id(i32 0)
  %own = getelementptr i32, ptr %s, i32 %t
  store i32 %t, ptr %own
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %cell = getelementptr i32, ptr %s, i32 %i
  %value = load i32, ptr %cell
  %more = add i32 %sum, %value
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %result = getelementptr i32, ptr %out, i32 %t
  store i32 %more, ptr %result
  ret void
}

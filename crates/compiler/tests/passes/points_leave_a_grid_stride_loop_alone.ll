; RUN: --after points --block 64,1,1
; CHECK-NOT: @rosehip.wave_point
; CHECK: store i32
; CHECK-NOT: @rosehip.wave_point
define amdgpu_kernel void @kernel(ptr %y, i32 %n) {
entry:
  %t = call i32 @__rosehip_thread_id(i32 0)
  %blocks = call i32 @__rosehip_grid_size(i32 0)
  %stride = mul i32 %blocks, 64
  br label %loop
loop:
  %i = phi i32 [ %t, %entry ], [ %next, %loop ]
  %first = getelementptr [2 x i32], ptr %y, i32 %i, i32 0
  %second = getelementptr [2 x i32], ptr %y, i32 %i, i32 1
  %old = load i32, ptr %first
  store i32 %old, ptr %second
  store i32 %i, ptr %first
  %next = add i32 %i, %stride
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

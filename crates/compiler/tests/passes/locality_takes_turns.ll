; RUN: --after addresses --block 64,1,1
; CHECK: call void @cpu.suspend(i32 2)
define amdgpu_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  %blocks = call i32 @__rosehip_grid_size(i32 0)
  %stride = mul i32 %blocks, 64
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %place = getelementptr i32, ptr %out, i32 %i
  store i32 0, ptr %place
  %next = add i32 %i, %stride
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

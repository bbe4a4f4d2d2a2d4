; RUN: --after widen --block 64,1,1
; CHECK-COUNT-32: load <4 x i32>
define amdgpu_kernel void @kernel(ptr %out, ptr %in, i32 %length) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  %row = mul i32 %x, %length
  br label %loop
loop:
  %k = phi i32 [0, %entry], [%next, %loop]
  %sum = phi i32 [0, %entry], [%more, %loop]
  %index = add i32 %row, %k
  %from = getelementptr i32, ptr %in, i32 %index
  %value = load i32, ptr %from
  %more = add i32 %sum, %value
  %next = add nsw i32 %k, 1
  %again = icmp slt i32 %next, %length
  br i1 %again, label %loop, label %done
done:
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %more, ptr %place
  ret void
}

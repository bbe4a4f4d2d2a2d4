; RUN: --after points --block 16,16,1
; Rows of unknown length are apart, since the column is below that length.
; CHECK-NOT: @rosehip.wave_point
; CHECK: store i32
define amdgpu_kernel void @kernel(ptr %c, i32 %n) {
entry:
  %column = call i32 @__rosehip_thread_id(i32 0)
  %row = call i32 @__rosehip_thread_id(i32 1)
  %inside = icmp slt i32 %column, %n
  br i1 %inside, label %update, label %done
update:
  %start = mul i32 %row, %n
  %index = add i32 %start, %column
  %cell = getelementptr i32, ptr %c, i32 %index
  %old = load i32, ptr %cell
  %new = add i32 %old, 1
  store i32 %new, ptr %cell
  br label %done
done:
  ret void
}

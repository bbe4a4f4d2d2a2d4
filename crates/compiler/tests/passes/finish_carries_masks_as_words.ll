; RUN: --after finish --block 64,1,1
; CHECK-NOT: phi <{{[0-9]+}} x i1>
; CHECK: ret void
; CHECK-NOT: phi <{{[0-9]+}} x i1>
define amdgpu_kernel void @kernel(ptr %out) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  br label %loop
loop:
  %value = phi i32 [ %x, %entry ], [ %next, %loop ]
  %square = mul i32 %value, %value
  %next = add i32 %square, 3
  %more = icmp ult i32 %next, 1000000
  br i1 %more, label %loop, label %done
done:
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %next, ptr %place
  ret void
}

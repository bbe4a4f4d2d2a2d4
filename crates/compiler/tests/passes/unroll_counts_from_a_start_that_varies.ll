; RUN: --after unroll --block 64,1,1
; CHECK-NOT: phi
; CHECK-COUNT-3: store i32
; CHECK-NOT: store
define amdgpu_kernel void @kernel(ptr %out, i32 %value) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  %first = getelementptr inbounds [3 x i32], ptr %out, i32 %x
  %end = getelementptr inbounds i8, ptr %first, i64 12
  br label %loop
loop:
  %place = phi ptr [ %first, %entry ], [ %next, %loop ]
  store i32 %value, ptr %place
  %next = getelementptr inbounds i32, ptr %place, i64 1
  %more = icmp ne ptr %next, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}

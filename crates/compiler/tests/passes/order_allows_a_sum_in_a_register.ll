; RUN: --after optimize --block 64,1,1
; The address may be another lane's too, but it is one and the same for the thread.
; CHECK: phi float
; CHECK-NOT: store float
; CHECK: br i1
; CHECK: store float
define amdgpu_kernel void @kernel(ptr noalias %c, ptr noalias %a, i32 %n) {
entry:
  %t = call i32 @__rosehip_thread_id(i32 0)
  %index = mul i32 %t, %n
  %cell = getelementptr float, ptr %c, i32 %index
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr float, ptr %a, i32 %i
  %term = load float, ptr %from
  %old = load float, ptr %cell
  %new = fadd float %old, %term
  store float %new, ptr %cell
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

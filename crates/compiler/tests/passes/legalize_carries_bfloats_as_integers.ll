; RUN: --after addresses --block 64,1,1
; CHECK-LABEL: define
; CHECK-NOT: bfloat
; CHECK: phi i16
; CHECK-NOT: bfloat
define amdgpu_kernel void @kernel(ptr %to, ptr %from, i32 %count) {
entry:
  br label %loop
loop:
  %index = phi i32 [ 0, %entry ], [ %next, %loop ]
  %least = phi bfloat [ 0xR7F80, %entry ], [ %lesser, %loop ]
  %address = getelementptr i16, ptr %from, i32 %index
  %value = load bfloat, ptr %address
  %is_less = fcmp olt bfloat %value, %least
  %lesser = select i1 %is_less, bfloat %value, bfloat %least
  %next = add i32 %index, 1
  %more = icmp slt i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  %negated = fneg bfloat %lesser
  store bfloat %negated, ptr %to
  ret void
}

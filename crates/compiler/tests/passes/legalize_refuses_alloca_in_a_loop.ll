; RUN: --after addresses --block 64,1,1
; CHECK: is not supported
define amdgpu_kernel void @kernel(ptr %out, i32 %count) {
entry:
  br label %loop
loop:
  %k = phi i32 [0, %entry], [%next, %loop]
  %cell = alloca i32, addrspace(5)
  %place = getelementptr i64, ptr %out, i32 %k
  store ptr addrspace(5) %cell, ptr %place
  %next = add i32 %k, 1
  %again = icmp slt i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  ret void
}

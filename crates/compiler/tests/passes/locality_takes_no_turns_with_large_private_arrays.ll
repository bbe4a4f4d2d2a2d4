; RUN: --after addresses --block 256,1,1
; CHECK: alloca
; CHECK-NOT: call void @cpu.suspend
define amdgpu_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %table = alloca [8192 x i32], addrspace(5)
  %x = call i32 @__rosehip_thread_id(i32 0)
  %blocks = call i32 @__rosehip_grid_size(i32 0)
  %stride = mul i32 %blocks, 256
  br label %loop
loop:
  %i = phi i32 [ %x, %entry ], [ %next, %loop ]
  %place = getelementptr i32, ptr %out, i32 %i
  %key = load i32, ptr %place
  %cell = getelementptr i32, ptr addrspace(5) %table, i32 %key
  %earlier = load i32, ptr addrspace(5) %cell
  store i32 %i, ptr addrspace(5) %cell
  store i32 %earlier, ptr %place
  %next = add i32 %i, %stride
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

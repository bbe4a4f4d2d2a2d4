; RUN: --after widen --block 64,1,1
; CHECK-NOT: {{gather|br i1}}
; CHECK: load <{{[0-9]+}} x i32>
; CHECK-NOT: gather
@tile = addrspace(3) global [256 x i32] poison

define amdgpu_kernel void @kernel(ptr %out, i32 %shift) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %row = addrspacecast ptr addrspace(3) @tile to ptr
  %index = sub i32 %x, %shift
  %wide = zext i32 %index to i64
  %from = getelementptr i32, ptr %row, i64 %wide
  store i32 %x, ptr %from
  call void @__rosehip_barrier()
  %value = load i32, ptr %from
  %to = getelementptr i32, ptr %out, i32 %x
  store i32 %value, ptr %to
  ret void
}

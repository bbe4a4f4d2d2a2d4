; RUN: --after widen --block 256,1,1 --processor x86-64-v4
; CHECK-NOT: <64 x
; CHECK: store <32 x i32>
define amdgpu_kernel void @kernel(ptr %out, ptr %indices, ptr %table) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %own = getelementptr i32, ptr %indices, i32 %x
  %index = load i32, ptr %own
  %entry = getelementptr i32, ptr %table, i32 %index
  %found = load i32, ptr %entry
  %square = mul i32 %found, %found
  %cube = mul i32 %square, %found
  %mixed = xor i32 %cube, %index
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %mixed, ptr %place
  ret void
}

; RUN: --checked --after widen --block 32,1,1
; CHECK: store <32 x i32>
; CHECK: call void %{{.*}}(ptr %{{.*}}, i32 0, i64 4294967295,
; CHECK-NOT: call void
; CHECK: ret i32
define amdgpu_kernel void @kernel(ptr %out) {
  %thread = call i32 @__rosehip_thread_id(i32 0)
  %at = getelementptr i32, ptr %out, i32 %thread
  store i32 %thread, ptr %at
  ret void
}

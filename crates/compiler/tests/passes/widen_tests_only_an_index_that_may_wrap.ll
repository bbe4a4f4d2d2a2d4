; RUN: --after widen --block 64,1,1
; A signed index promises not to wrap, so only the store has a test and a second form.
; CHECK-NOT: br i1
; CHECK: load <{{[0-9]+}} x i32>
; CHECK: br i1 {{.*}} !prof
; CHECK: store <{{[0-9]+}} x i32>
; CHECK: store i32
define amdgpu_kernel void @kernel(ptr %out, ptr %in, i32 %first, i32 %second) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %signed = add nsw i32 %x, %first
  %from = getelementptr i32, ptr %in, i32 %signed
  %value = load i32, ptr %from
  %unsigned = add i32 %x, %second
  %wide = zext i32 %unsigned to i64
  %to = getelementptr i32, ptr %out, i64 %wide
  store i32 %value, ptr %to
  ret void
}

; RUN: --after drive --block 256,1,1
; The array that is read as well is written as usual.
; CHECK: store <32 x i32> {{.*}} !nontemporal
; CHECK-NOT: !nontemporal
; CHECK: fence seq_cst
define amdgpu_kernel void @kernel(ptr %out, ptr %both) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %old = getelementptr i32, ptr %both, i32 %x
  %value = load i32, ptr %old
  %new = getelementptr i32, ptr %out, i32 %x
  store i32 %value, ptr %new
  store i32 %x, ptr %old
  ret void
}

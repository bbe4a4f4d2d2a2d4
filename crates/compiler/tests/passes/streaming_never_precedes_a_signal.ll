; RUN: --after drive --block 256,1,1
; A processor's streaming stores ignore its usual ordering, so not even the program's own hint is kept.
; CHECK: store <32 x i32>
; CHECK-NOT: nontemporal
define amdgpu_kernel void @kernel(ptr %out, ptr %flag) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %x, ptr %place
  store i32 1, ptr %out, !nontemporal !{i32 1}
  store atomic i32 1, ptr %flag release, align 4
  ret void
}

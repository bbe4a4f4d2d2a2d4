; RUN: --after widen --block 64,1,1 --processor x86-64-v4
; CHECK-NOT: <64 x
; CHECK: <32 x i32>
; CHECK-NOT: <64 x
define amdgpu_kernel void @kernel(ptr %flag, ptr %out) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  br label %spin
spin:
  %seen = load atomic i32, ptr %flag monotonic, align 4
  %set = icmp ne i32 %seen, 0
  br i1 %set, label %done, label %spin
done:
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %x, ptr %place
  ret void
}

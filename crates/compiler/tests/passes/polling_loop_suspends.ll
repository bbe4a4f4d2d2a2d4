; RUN: --after addresses --block 64,1,1
; CHECK: call void @cpu.suspend(i32 1)
define amdgpu_kernel void @kernel(ptr %flag) {
  br label %spin
spin:
  %seen = load volatile i32, ptr %flag
  %set = icmp ne i32 %seen, 0
  br i1 %set, label %done, label %spin
done:
  ret void
}

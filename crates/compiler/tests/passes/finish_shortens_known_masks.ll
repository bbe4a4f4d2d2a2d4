; RUN: --after finish --block 16,1,1 --processor x86-64-v4
; CHECK: load <4 x float>
; CHECK: store <4 x float>
; Three lanes make no vector.
; CHECK: call void @llvm.masked.store
define amdgpu_kernel void @kernel(ptr %values, ptr %marks) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %place = getelementptr float, ptr %values, i32 %x
  %is_low = icmp ult i32 %x, 4
  br i1 %is_low, label %four, label %next
four:
  %value = load float, ptr %place
  %twice = fadd float %value, %value
  store float %twice, ptr %place
  br label %next
next:
  %is_lower = icmp ult i32 %x, 3
  br i1 %is_lower, label %three, label %done
three:
  %mark = getelementptr i32, ptr %marks, i32 %x
  store i32 1, ptr %mark
  br label %done
done:
  ret void
}

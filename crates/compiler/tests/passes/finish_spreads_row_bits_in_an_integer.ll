; RUN: --after finish --block 16,16,1 --processor x86-64-v4
; CHECK-NOT: insertelement <{{[0-9]+}} x i1>
; CHECK: select i1 {{.*}}, i64 65535, i64 0
; CHECK-NOT: insertelement <{{[0-9]+}} x i1>
define amdgpu_kernel void @kernel(ptr %out, i32 %height) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  %y = call i32 @__rosehip_thread_id(i32 1)
  %inside = icmp slt i32 %y, %height
  br i1 %inside, label %write, label %done
write:
  %row = mul i32 %y, 100
  %index = add i32 %row, %x
  %place = getelementptr i32, ptr %out, i32 %index
  store i32 %x, ptr %place
  br label %done
done:
  ret void
}

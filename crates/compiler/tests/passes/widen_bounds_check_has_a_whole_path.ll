; RUN: --after widen --block 64,1,1
; CHECK-DAG: store <32 x i32>
; CHECK-DAG: call void @llvm.masked.store.v32i32
define amdgpu_kernel void @kernel(ptr %out, i32 %n) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %inside = icmp slt i32 %x, %n
  br i1 %inside, label %write, label %done
write:
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %x, ptr %place
  br label %done
done:
  ret void
}

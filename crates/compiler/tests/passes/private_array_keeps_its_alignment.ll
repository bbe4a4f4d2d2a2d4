; RUN: --after widen --block 64,1,1
; CHECK: alloca {{.*}} align 256
define void @again(ptr %out, i32 %depth) {
  %array = alloca [4 x i32], align 256, addrspace(5)
  store ptr addrspace(5) %array, ptr %out
  %more = icmp ne i32 %depth, 0
  br i1 %more, label %deeper, label %done
deeper:
  %less = sub i32 %depth, 1
  call void @again(ptr %out, i32 %less)
  br label %done
done:
  ret void
}
define amdgpu_kernel void @kernel(ptr %out, i32 %depth) {
  call void @again(ptr %out, i32 %depth)
  ret void
}

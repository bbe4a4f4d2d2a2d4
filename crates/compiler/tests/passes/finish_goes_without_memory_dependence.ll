; RUN: --after finish --block 1,1,1
; GVN's analysis of memory dependence crashes LLVM 22 on a few kernels. It alone would make a phi of the last load.
; CHECK: store i32 12345
; CHECK-NOT: phi {{.*}}12345
; CHECK: mul i32 {{.*}}, 777
define amdgpu_kernel void @kernel(ptr %all, i32 %choice) {
entry:
  %block = call i32 @__rosehip_block_id(i32 0)
  %cells = getelementptr [3 x i32], ptr %all, i32 %block
  %second = getelementptr i32, ptr %cells, i64 1
  %writes = icmp eq i32 %choice, 0
  br i1 %writes, label %write, label %read
write:
  store i32 12345, ptr %cells
  br label %done
read:
  %old = load i32, ptr %cells
  store i32 %old, ptr %second
  br label %done
done:
  %last = load i32, ptr %cells
  %product = mul i32 %last, 777
  %third = getelementptr i32, ptr %cells, i64 2
  store i32 %product, ptr %third
  ret void
}

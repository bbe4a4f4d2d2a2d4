; RUN: --after extract --block 64,1,1
define amdgpu_kernel void @kernel(ptr %out, i32 %n) {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %sum = phi i32 [ 0, %entry ], [ %larger, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %done
body:
  ; CHECK: %index = mul nsw i32
  %index = mul nsw i32 %i, %n
  %place = getelementptr i32, ptr %out, i32 %index
  ; CHECK: %larger = add i32
  %larger = add nsw i32 %sum, 1000000
  store i32 %larger, ptr %place
  ; CHECK: %next = add nsw i32
  %next = add nsw i32 %i, 4
  br label %header
done:
  ret void
}

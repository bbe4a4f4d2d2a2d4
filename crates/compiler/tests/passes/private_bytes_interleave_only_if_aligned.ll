; RUN: --after addresses --block 64,1,1
; Both stores claim to be aligned, but only the one that steps by four bytes is.
; CHECK: alloca [100 x i8], align 4, !rosehip.granule
; CHECK: alloca [200 x i8], align 4{{$}}
define amdgpu_kernel void @kernel(ptr %out, i64 %count) {
entry:
  %aligned = alloca [100 x i8], align 4, addrspace(5)
  %straddled = alloca [200 x i8], align 4, addrspace(5)
  br label %loop
loop:
  %fours = phi i64 [ 0, %entry ], [ %more_fours, %loop ]
  %threes = phi i64 [ 0, %entry ], [ %more_threes, %loop ]
  %first = getelementptr i8, ptr addrspace(5) %aligned, i64 %fours
  store i32 1, ptr addrspace(5) %first, align 4
  %second = getelementptr i8, ptr addrspace(5) %straddled, i64 %threes
  store i32 2, ptr addrspace(5) %second, align 4
  %more_fours = add i64 %fours, 4
  %more_threes = add i64 %threes, 3
  %again = icmp slt i64 %more_fours, %count
  br i1 %again, label %loop, label %done
done:
  %here = getelementptr i8, ptr addrspace(5) %aligned, i64 %count
  %there = getelementptr i8, ptr addrspace(5) %straddled, i64 %count
  %one = load i8, ptr addrspace(5) %here
  %other = load i8, ptr addrspace(5) %there
  %sum = add i8 %one, %other
  store i8 %sum, ptr %out
  ret void
}

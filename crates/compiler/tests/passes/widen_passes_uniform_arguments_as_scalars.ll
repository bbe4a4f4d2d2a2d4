; RUN: --after widen --block 64,1,1 --cheap
; CHECK: define {{.*}} @sum.wave({{.*}}, <8 x i1> {{%[0-9]+}}, ptr {{%[0-9]+}}, <8 x i32> {{%[0-9]+}})
define i32 @sum(ptr %values, i32 %count) {
entry:
  %is_empty = icmp eq i32 %count, 0
  br i1 %is_empty, label %done, label %more
more:
  %fewer = sub i32 %count, 1
  %rest = call i32 @sum(ptr %values, i32 %fewer)
  %place = getelementptr i32, ptr %values, i32 %fewer
  %value = load i32, ptr %place
  %total = sub i32 %value, %rest
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %total, %more ]
  ret i32 %result
}

define amdgpu_kernel void @kernel(ptr %in, ptr %out) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %total = call i32 @sum(ptr %in, i32 %x)
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %total, ptr %place
  ret void
}

; RUN: --checked --after inline --block 64,1,1
; CHECK: [[LOADED:%.*]] = call { i32, i8 } @cpu.check.load
; CHECK: [[TAINT:%.*]] = extractvalue { i32, i8 } [[LOADED]], 1
; CHECK: [[IS_UNSET:%.*]] = icmp ne i8 [[TAINT]], 0
; CHECK: @cpu.check.event.if(i32 {{.*}}, i1 [[IS_UNSET]],
; CHECK-NEXT: br i1
define amdgpu_kernel void @kernel(ptr %data) {
  %value = load i32, ptr %data
  %more = add i32 %value, 1
  %is_zero = icmp eq i32 %more, 0
  br i1 %is_zero, label %then, label %done
then:
  store i32 1, ptr %data
  br label %done
done:
  ret void
}

; One index into elements of 16 bytes and of 12 gives two places. The stores, which conflict, make us join accesses early.
; has: ld.global
; has: ld.global
declare i32 @__rosehip_thread_id(i32)

define amdgpu_kernel void @kernel(ptr %in, ptr %out, i32 %n) {
  %t = call i32 @__rosehip_thread_id(i32 0)
  %i = add nsw i32 %t, %n
  %index = sext i32 %i to i64
  %four = getelementptr inbounds [4 x i32], ptr %in, i64 %index
  %three = getelementptr inbounds [3 x i32], ptr %in, i64 %index
  %middle = getelementptr inbounds i8, ptr %three, i64 4
  %first = load i32, ptr %four, align 16
  %second = load i32, ptr %middle, align 4
  %own = getelementptr i32, ptr %out, i32 %t
  %far = getelementptr i32, ptr %own, i32 3
  store i32 %first, ptr %own
  store i32 %second, ptr %far
  ret void
}

; The two tests make one branch, though the store needs the second one's sum.
; has: or.pred
; has: bra
; has: st.global
declare i32 @__rosehip_thread_id(i32)

define amdgpu_kernel void @guarded(ptr %out, i32 %width, i32 %height, i32 %row) {
  %x = call i32 @__rosehip_thread_id(i32 0)
  %inside = icmp slt i32 %x, %width
  br i1 %inside, label %second, label %end
second:
  %y = add i32 %row, %x
  %above = icmp slt i32 %y, %height
  br i1 %above, label %store, label %end
store:
  %cell = getelementptr i32, ptr %out, i32 %y
  store i32 0, ptr %cell
  br label %end
end:
  ret void
}

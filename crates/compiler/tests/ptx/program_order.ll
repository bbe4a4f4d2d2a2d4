; Lanes meet before they read their neighbours' cells. Two stores are only made volatile.
; has: .entry exchange
; has: st.
; has: bar.warp.sync -1
; has: ld.global
; has: .entry overwrite
; has: st.volatile.global
; has: st.volatile.global
; lacks: vote.sync
declare i32 @__rosehip_thread_id(i32)

define amdgpu_kernel void @exchange(ptr %s, ptr %out) {
  %t = call i32 @__rosehip_thread_id(i32 0)
  %own = getelementptr i32, ptr %s, i32 %t
  %next = getelementptr i32, ptr %own, i32 1
  store i32 %t, ptr %own
  %value = load i32, ptr %next
  %result = getelementptr i32, ptr %out, i32 %t
  store i32 %value, ptr %result
  ret void
}

define amdgpu_kernel void @overwrite(ptr %s) {
  %t = call i32 @__rosehip_thread_id(i32 0)
  %own = getelementptr i32, ptr %s, i32 %t
  %next = getelementptr i32, ptr %own, i32 1
  store i32 %t, ptr %own
  store i32 0, ptr %next
  ret void
}

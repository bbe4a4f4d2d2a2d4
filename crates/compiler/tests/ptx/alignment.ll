; The load is aligned if its pointer is and the pitch is a multiple of 4. The store's offset is loaded, so it is tested.
; lacks: @%is ld.
; has: @%is st.global.v
; has: // assumes kernel 1:0:15:16 2:0:3:16
declare i32 @__rosehip_thread_id(i32)

define amdgpu_kernel void @kernel(ptr %out, ptr %rows, i32 %pitch) {
  %t = call i32 @__rosehip_thread_id(i32 0)
  %start = mul i32 %t, %pitch
  %from = getelementptr i32, ptr %rows, i32 %start
  %four = load <4 x i32>, ptr %from, align 16
  %offset = extractelement <4 x i32> %four, i32 0
  %to = getelementptr i32, ptr %out, i32 %offset
  store <4 x i32> %four, ptr %to, align 16
  ret void
}

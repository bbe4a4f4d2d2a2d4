; A struct is read where the driver put it, and only a kernel that asks for the grid's state has a parameter for it.
; lacks: .local
; lacks: plain$2e1_param_2
declare ptr @__rosehip_grid_state()

; has: .entry plain$2e1(
; has: .param .align 8 .b8 plain$2e1_param_1[64] ) .maxntid 128
; has: st.global
define amdgpu_kernel void @plain.1(ptr addrspace(1) %out, ptr addrspace(4) byref([8 x i64]) align 8 %table) #0 {
  %copy = alloca [8 x i64], addrspace(5)
  call void @llvm.memcpy.p5.p4.i64(ptr addrspace(5) align 8 %copy, ptr addrspace(4) align 8 %table, i64 64, i1 false)
  %index = load i32, ptr addrspace(1) %out
  %element = getelementptr i64, ptr addrspace(5) %copy, i32 %index
  %value = load i64, ptr addrspace(5) %element
  store i64 %value, ptr addrspace(1) %out
  ret void
}

define ptr @state() noinline {
  %state = call ptr @__rosehip_grid_state()
  ret ptr %state
}

; has: .entry cooperative(
; has: cooperative_param_0
define amdgpu_kernel void @cooperative() {
  %state = call ptr @state()
  store i32 1, ptr %state
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="1,128" }

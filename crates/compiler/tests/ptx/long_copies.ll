; lacks: ld.global.b8
; lacks: st.global.b8
; has: .entry copy(
; has: ld.global.b32
; has: st.global.b32
define amdgpu_kernel void @copy(ptr addrspace(1) %to, ptr addrspace(1) %from) {
  call void @llvm.memcpy(ptr addrspace(1) align 4 %to, ptr addrspace(1) align 4 %from, i64 400, i1 false)
  ret void
}

; has: .entry fill(
; has: st.global.v
define amdgpu_kernel void @fill(ptr addrspace(1) %to, i8 %byte) {
  call void @llvm.memset(ptr addrspace(1) align 16 %to, i8 %byte, i64 4096, i1 false)
  ret void
}

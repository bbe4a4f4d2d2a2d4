; An index that wraps in eight bits is added before it is extended.
; lacks: +69]
; has: , 69;
define amdgpu_kernel void @wrapping(ptr addrspace(1) %bytes, i8 %start) {
  %sum = add i8 %start, 69
  %index = sext i8 %sum to i64
  %element = getelementptr inbounds i8, ptr addrspace(1) %bytes, i64 %index
  store i8 1, ptr addrspace(1) %element
  ret void
}

; has: .entry convert(
; lacks: call
define amdgpu_kernel void @convert(ptr addrspace(1) %out) {
  %wide = load i128, ptr addrspace(1) %out
  %real = sitofp i128 %wide to double
  store double %real, ptr addrspace(1) %out
  ret void
}

; A variadic function's arguments are only four bytes apart, so a double among them is stored in halves.
; has: st.local.b32
; lacks: st.local.b64
declare void @llvm.va_start.p0(ptr)

define void @first(ptr %out, ...) noinline {
  %list = alloca ptr, addrspace(5)
  %generic = addrspacecast ptr addrspace(5) %list to ptr
  call void @llvm.va_start.p0(ptr %generic)
  %buffer = load ptr, ptr %generic
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %buffer, i64 12, i1 false)
  ret void
}

define amdgpu_kernel void @variadic(ptr %out, i32 %whole, double %real) {
  call void (ptr, ...) @first(ptr %out, i32 %whole, double %real)
  ret void
}

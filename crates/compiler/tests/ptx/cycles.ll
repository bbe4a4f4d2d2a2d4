; Variables that point at themselves or at each other are declared before any is defined.
; has: .extern .global .align 16 .u64 head[2];
; has: .extern .global .align 16 .u64 tail[2];
; has: .extern .const .align 16 .u64 alone;
; has: .visible .global .align 16 .u64 head[2] = {generic(tail)+8, 1};
; has: .visible .const .align 16 .u64 alone = generic(alone);
; lacks: ahead
@head = addrspace(1) externally_initialized global { ptr, i64 } { ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(1) @tail to ptr), i64 8), i64 1 }
@tail = addrspace(1) externally_initialized global { ptr, i64 } { ptr addrspacecast (ptr addrspace(1) @head to ptr), i64 2 }
@alone = addrspace(4) externally_initialized constant ptr addrspacecast (ptr addrspace(4) @alone to ptr)

define amdgpu_kernel void @cycles(ptr addrspace(1) %out) {
  %next = load ptr, ptr addrspace(1) @head
  store ptr %next, ptr addrspace(1) %out
  ret void
}

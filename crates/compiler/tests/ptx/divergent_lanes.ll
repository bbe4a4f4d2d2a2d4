; A divergent branch votes to find its lanes, which are in step around a volatile store, and all meet afterwards.
; has: vote.sync.ballot.b32
; has: bar.warp.sync %r
; has: st.volatile.shared
; has: bar.warp.sync %r
; has: bar.warp.sync -1;
; has: ld.volatile.shared
@cell = addrspace(3) global i32 undef
declare i32 @__rosehip_thread_id(i32)

define amdgpu_kernel void @divergent(ptr addrspace(1) %out) {
entry:
  %thread = call i32 @__rosehip_thread_id(i32 0)
  %chosen = icmp ult i32 %thread, 3
  br i1 %chosen, label %write, label %read
write:
  store volatile i32 %thread, ptr addrspacecast (ptr addrspace(3) @cell to ptr)
  br label %read
read:
  %value = load volatile i32, ptr addrspacecast (ptr addrspace(3) @cell to ptr)
  store i32 %value, ptr addrspace(1) %out
  ret void
}

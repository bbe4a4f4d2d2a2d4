; Read-modify-writes keep their scope and ordering.
define amdgpu_kernel void @atomics(ptr addrspace(1) %p) {
  ; has: atom.global.add.u32
  %a = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("agent") monotonic
  ; has: atom.relaxed.sys.max.u32
  %b = atomicrmw umax ptr addrspace(1) %p, i32 %a monotonic
  ; has: fence.acq_rel.gpu; atom.global.exch.b32
  ; has: fence.acq_rel.gpu;
  %c = atomicrmw xchg ptr addrspace(1) %p, i32 %b syncscope("agent-one-as") acq_rel
  ; has: st.release.cta
  store atomic i32 %c, ptr addrspace(1) %p syncscope("singlethread") release, align 4
  ret void
}

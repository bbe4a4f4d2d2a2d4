; The hardware's sum flushes denormals in global memory, so a tiny addend is swapped in. Shared memory keeps them.
@tile = addrspace(3) global float poison

define amdgpu_kernel void @sums(ptr addrspace(1) %p, float %x) {
  ; has: atom.shared.add.f32
  %a = atomicrmw fadd ptr addrspace(3) @tile, float %x syncscope("agent") monotonic
  ; has: 0f0D000000
  ; has: cas.b32
  ; lacks: shared.cas
  %b = atomicrmw fadd ptr addrspace(1) %p, float %a syncscope("agent") monotonic
  store float %b, ptr addrspace(1) %p
  ret void
}

; A kernel that flushes denormal floats keeps those of halves, and the hardware's atomic sum suits it as it is.
define amdgpu_kernel void @flushing(ptr addrspace(1) %p, float %x, half %h) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
  ; has: mul.rn.ftz.f32
  %square = fmul float %x, %x
  ; has: add.rn.f16
  %twice = fadd half %h, %h
  ; lacks: cas.b32
  %old = atomicrmw fadd ptr addrspace(1) %p, float %square syncscope("agent") monotonic
  store half %twice, ptr addrspace(1) %p
  %b = bitcast half %h to bfloat
  %less = fcmp olt bfloat %b, 1.0
  ; lacks: ftz.bf16
  store volatile i1 %less, ptr addrspace(1) %p
  ret void
}

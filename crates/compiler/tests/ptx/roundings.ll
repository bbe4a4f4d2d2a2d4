; has: cvt.rn.f32.f64
; lacks: cvt.rn.f16.f64
define amdgpu_kernel void @twice(ptr addrspace(1) %out, double %wide) {
  %single = fptrunc contract double %wide to float
  %half = fptrunc contract float %single to half
  store half %half, ptr addrspace(1) %out
  ret void
}

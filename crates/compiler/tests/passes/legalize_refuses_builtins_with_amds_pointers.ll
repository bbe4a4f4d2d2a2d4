; RUN: --after addresses
; CHECK: __builtin_amdgcn_queue_ptr is not supported
define amdgpu_kernel void @kernel(ptr %out) {
  %queue = call ptr addrspace(4) @llvm.amdgcn.queue.ptr()
  store ptr addrspace(4) %queue, ptr %out
  ret void
}

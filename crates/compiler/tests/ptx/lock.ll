; The critical section stays inside the loop, among the lanes that have the lock. After it, they would wait for ever.
; has: bar.warp.sync %r
; has: fence.sc
; has: vote.sync.ballot
define amdgpu_kernel void @kernel(ptr %lock) {
entry:
  br label %try
try:
  %found = cmpxchg ptr %lock, i32 0, i32 1 monotonic monotonic
  %has_lock = extractvalue { i32, i1 } %found, 1
  br i1 %has_lock, label %critical, label %again
critical:
  fence syncscope("agent") seq_cst
  %old = atomicrmw xchg ptr %lock, i32 0 monotonic
  br label %again
again:
  br i1 %has_lock, label %done, label %try
done:
  ret void
}

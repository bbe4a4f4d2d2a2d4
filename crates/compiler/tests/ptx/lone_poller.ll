; One lane polls global memory while the others wait at a station. If it named them too, all would wait for ever.
; has: ld.volatile.global
; has: shfl.sync
; lacks: bar.warp.sync -1; ld.volatile
declare i32 @__rosehip_thread_id(i32)
declare i32 @__rosehip_block_id(i32)
declare i32 @__rosehip_shuffle(i32, i32)

define amdgpu_kernel void @kernel(ptr %flags, ptr %out, i32 %n) {
entry:
  %t = call i32 @__rosehip_thread_id(i32 0)
  %block = call i32 @__rosehip_block_id(i32 0)
  %is_first = icmp eq i32 %t, 0
  br i1 %is_first, label %start, label %joined
start:
  %flag = getelementptr i32, ptr %flags, i32 %block
  br label %poll
poll:
  %seen = load volatile i32, ptr %flag
  %is_set = icmp ne i32 %seen, 0
  br i1 %is_set, label %joined, label %poll
joined:
  %is_low = icmp slt i32 %t, %n
  br i1 %is_low, label %swap, label %done
swap:
  %other = call i32 @__rosehip_shuffle(i32 %t, i32 1)
  br label %done
done:
  %value = phi i32 [ %other, %swap ], [ 0, %joined ]
  %last = call i32 @__rosehip_shuffle(i32 %value, i32 2)
  %own = getelementptr i32, ptr %out, i32 %t
  store i32 %last, ptr %own
  ret void
}

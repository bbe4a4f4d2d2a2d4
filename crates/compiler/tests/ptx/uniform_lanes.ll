; Lanes that return, and loops that the whole wave goes round, need no vote to find a shuffle's lanes.
; has: shfl.sync.idx.b32
; has: 31, -1;
; lacks: bar.warp.sync
; lacks: fence
declare i32 @__rosehip_thread_id(i32)
declare i32 @__rosehip_shuffle(i32, i32)
declare void @__rosehip_barrier()

define amdgpu_kernel void @uniform(ptr addrspace(1) %out, i32 %count) {
entry:
  %thread = call i32 @__rosehip_thread_id(i32 0)
  %inside = icmp ult i32 %thread, %count
  br i1 %inside, label %loop, label %done
loop:
  %round = phi i32 [0, %entry], [%next, %loop]
  %value = phi i32 [%thread, %entry], [%other, %loop]
  %other = call i32 @__rosehip_shuffle(i32 %value, i32 %round)
  fence syncscope("workgroup") release
  call void @__rosehip_barrier()
  fence syncscope("workgroup") acquire
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %store
store:
  store i32 %other, ptr addrspace(1) %out
  br label %done
done:
  ret void
}

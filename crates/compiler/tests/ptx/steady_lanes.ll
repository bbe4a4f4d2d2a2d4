; The vote that finds which lanes exist is taken before a loop that loses none.
; has: vote.sync.ballot.b32
; has: $L__BB0_1:
; has: shfl.sync.idx.b32
declare i32 @__rosehip_thread_id(i32)
declare i32 @__rosehip_shuffle(i32, i32)

define amdgpu_kernel void @steady(ptr addrspace(1) %out, i32 %count) {
entry:
  %thread = call i32 @__rosehip_thread_id(i32 0)
  br label %loop
loop:
  %round = phi i32 [0, %entry], [%next, %loop]
  %value = phi i32 [%thread, %entry], [%other, %loop]
  %other = call i32 @__rosehip_shuffle(i32 %value, i32 %round)
  %next = add i32 %round, 1
  %again = icmp ult i32 %next, %count
  br i1 %again, label %loop, label %done
done:
  store i32 %other, ptr addrspace(1) %out
  ret void
}

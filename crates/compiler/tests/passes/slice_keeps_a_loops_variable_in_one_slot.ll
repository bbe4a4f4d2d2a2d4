; RUN: --after slice --block 64,1,1 --wave-size 64 --cheap
; Within the loop, the whole wave copies nothing: the region reads and writes the same slot.
; CHECK-LABEL: define {{.*}} @cpu.kernel(
; CHECK: phi i32
; CHECK-NOT: phi
; CHECK: call void @cpu.region()
; CHECK-NOT: {{load|store}}
; CHECK: br i1
; CHECK-LABEL: define {{.*}} @cpu.region(
; CHECK: load i32, ptr [[SLOT:%[0-9]+]], align 4{{$}}
; CHECK: store i32 {{.*}}, ptr [[SLOT]]
define amdgpu_kernel void @kernel(ptr %out, i32 %n) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  %square = mul i32 %x, %x
  br label %outer
outer:
  %i = phi i32 [ 0, %entry ], [ %next_i, %latch ]
  %carried = phi i32 [ %square, %entry ], [ %f, %latch ]
  br label %inner
inner:
  %j = phi i32 [ 0, %outer ], [ %next_j, %inner ]
  %hash = phi i32 [ %carried, %outer ], [ %f, %inner ]
  %a = mul i32 %hash, %hash
  %b = lshr i32 %a, 7
  %c = xor i32 %a, %b
  %d = mul i32 %c, %hash
  %e = lshr i32 %d, 3
  %f = add i32 %e, %c
  %next_j = add i32 %j, 1
  %again = icmp ult i32 %next_j, %n
  br i1 %again, label %inner, label %latch
latch:
  call void @__rosehip_barrier()
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %next_i, %n
  br i1 %more, label %outer, label %done
done:
  %first = call i32 @__rosehip_shuffle(i32 %f, i32 5)
  %place = getelementptr i32, ptr %out, i32 %x
  store i32 %first, ptr %place
  ret void
}

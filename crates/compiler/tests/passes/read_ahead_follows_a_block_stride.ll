; RUN: --after addresses --block 64,1,1
; CHECK: rows.i:
; CHECK: getelementptr i8, ptr %{{.*}}, i64 4096
; CHECK-NEXT: call void @cpu.prefetch
; A column is not read from end to end.
; CHECK-NOT: call void @cpu.prefetch
define amdgpu_kernel void @kernel(ptr %values, i32 %count, i32 %pitch) {
entry:
  %x = call i32 @__rosehip_thread_id(i32 0)
  br label %rows
rows:
  %i = phi i32 [ %x, %entry ], [ %next_i, %rows ]
  %sum = phi i32 [ 0, %entry ], [ %next_sum, %rows ]
  %in_row = getelementptr i32, ptr %values, i32 %i
  %first = load i32, ptr %in_row
  %next_sum = add i32 %sum, %first
  %next_i = add nsw i32 %i, 64
  %more_i = icmp slt i32 %next_i, %count
  br i1 %more_i, label %rows, label %columns
columns:
  %j = phi i32 [ %x, %rows ], [ %next_j, %columns ]
  %total = phi i32 [ %next_sum, %rows ], [ %next_total, %columns ]
  %in_column = getelementptr i32, ptr %values, i32 %j
  %second = load i32, ptr %in_column
  %next_total = add i32 %total, %second
  %next_j = add nsw i32 %j, %pitch
  %more_j = icmp slt i32 %next_j, %count
  br i1 %more_j, label %columns, label %done
done:
  call void @__rosehip_barrier()
  %own = getelementptr i32, ptr %values, i32 %x
  store i32 %next_total, ptr %own
  ret void
}

; RUN: --after unroll --block 64,1,1
; A long loop stays, though the program asks for it to be unrolled, and a short one goes.
; CHECK: icmp {{.*}}, {{199|200}}
; CHECK-COUNT-4: store i32
; CHECK-NOT: phi
define amdgpu_kernel void @kernel(ptr %in, ptr %out) {
entry:
  br label %long
long:
  %i = phi i32 [ 0, %entry ], [ %next_i, %long ]
  %hash = phi i32 [ 0, %entry ], [ %next_hash, %long ]
  %from = getelementptr i32, ptr %in, i32 %i
  %value = load i32, ptr %from
  %scaled = mul i32 %hash, 31
  %next_hash = xor i32 %scaled, %value
  %next_i = add i32 %i, 1
  %more = icmp ult i32 %next_i, 200
  br i1 %more, label %long, label %short, !llvm.loop !0
short:
  %j = phi i32 [ 0, %long ], [ %next_j, %short ]
  %to = getelementptr i32, ptr %out, i32 %j
  store i32 %next_hash, ptr %to
  %next_j = add i32 %j, 1
  %again = icmp ult i32 %next_j, 4
  br i1 %again, label %short, label %done
done:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.enable"}

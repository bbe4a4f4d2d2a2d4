; A kernel that cannot be lowered is named with its cause, and costs its neighbours nothing.
; lacks: .entry assembly
declare i32 @absent()

define i32 @helper() noinline !dbg !3 {
  %value = call i32 asm "v_mov_b32 $0, 1", "=v"(), !dbg !4
  ret i32 %value
}

; refused: kernel assembly cannot run on an NVIDIA GPU: the inline assembly `v_mov_b32 $0, 1` at app.hip:12 is not supported
define amdgpu_kernel void @assembly(ptr addrspace(1) %out) {
  %value = call i32 @helper()
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; refused: kernel builtin cannot run on an NVIDIA GPU: __builtin_amdgcn_queue_ptr is not supported
define amdgpu_kernel void @builtin(ptr addrspace(1) %out) {
  %queue = call ptr addrspace(4) @llvm.amdgcn.queue.ptr()
  store ptr addrspace(4) %queue, ptr addrspace(1) %out
  ret void
}

; refused: kernel undefined cannot run on an NVIDIA GPU: a call of the undefined function absent is not supported
define amdgpu_kernel void @undefined() {
  call i32 @absent()
  ret void
}

; refused: kernel wide cannot run on an NVIDIA GPU: an atomic operation on more than 64 bits is not supported
define amdgpu_kernel void @wide(ptr addrspace(1) %total) {
  atomicrmw add ptr addrspace(1) %total, i128 1 monotonic
  ret void
}

; has: .entry neighbour(
; has: 42;
define amdgpu_kernel void @neighbour(ptr addrspace(1) %out) {
  %value = call i32 asm "", "=v,0"(i32 42)
  store i32 %value, ptr addrspace(1) %out
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "app.hip", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "helper", file: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 12, scope: !3)

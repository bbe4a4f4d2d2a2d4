; Constants go to the constant bank while they fit, and more shared memory than PTX can declare becomes dynamic.
; has: .visible .global .align 16 .b8 huge[80000];
; has: .extern .shared .align 16 .b8 all_shared[];
; has: .visible .const .align 16 .u32 small = 7;
; has: ld.const
; has: [all_shared+59996]
@huge = addrspace(4) externally_initialized constant [20000 x i32] zeroinitializer
@small = addrspace(4) externally_initialized constant i32 7
@tile = internal addrspace(3) global [15000 x i32] undef
declare void @__rosehip_barrier()

define amdgpu_kernel void @variables(ptr addrspace(1) %out, i32 %index) {
  %value = load i32, ptr addrspace(4) @small
  store i32 %value, ptr getelementptr (i32, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i64 14999)
  call void @__rosehip_barrier()
  %element = getelementptr i32, ptr addrspace(3) @tile, i32 %index
  %read = load i32, ptr addrspace(3) %element
  store i32 %read, ptr addrspace(1) %out
  ret void
}

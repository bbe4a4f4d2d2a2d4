//! What `hip_runtime.h` gives device code, and what it withholds because the header of ROCm 7.2 does.

use rosehip_tests::Sandbox;

/// Each refused statement, and one like it that is accepted.
const STATEMENTS: &[(&str, &str)] = &[
    ("__shared__ int a[warpSize];", "__shared__ int a[64]; a[0] = warpSize;"),
    ("std::array<int, warpSize> a;", "std::array<int, 32> a;"),
    ("*p = __AMDGCN_WAVEFRONT_SIZE;", "*p = __builtin_amdgcn_wavefrontsize();"),
    ("*p = __AMDGCN_WAVEFRONT_SIZE__;", "*p = 1024 / warpSize;"),
    ("*p = __shfl_down_sync(0xffffffffu, *p, 1);", "*p = __shfl_down_sync(0xffffffffull, *p, 1);"),
    ("*p = __ballot_sync(-1, *p);", "*p = __ballot_sync(-1l, *p);"),
    ("__syncwarp(short(1));", "__syncwarp(__activemask());"),
    ("__shfl_sync(~0ull, float2(), 0);", "__shfl_sync(~0ull, 'c', 0);"),
    ("__shfl_xor_sync(~0ull, p, 1);", "__shfl_xor_sync(~0ull, size_t(p), 1);"),
    ("__match_any(short(1));", "__match_any(1.0);"),
    ("__reduce_add_sync(~0ull, 1.0f);", "__reduce_add_sync(~0ull, 1u);"),
    ("__reduce_max_sync(~0ull, 1ll);", "__reduce_max_sync(~0ull, 1);"),
    ("__ffsll(uint64_t(1));", "static_assert(std::is_same_v<decltype(__ffsll(1ull)), int>);"),
    ("uint3 t = threadIdx;", "dim3 t = threadIdx;"),
    ("__ldg((const float3*)p);", "__ldg((const float4*)p);"),
    ("__ldg(&p);", "__ldg(p);"),
    ("std::printf(\"%d\", 1);", "printf(\"%d\", 1);"),
    ("std::abort();", "abort();"),
    ("assert(*p);", "__hip_assert(*p);"),
    ("__fadd_rz(1, 2);", "__fadd_rn(1, 2);"),
    ("__dsqrt_ru(2);", "__double2float_ru(2);"),
    ("int MASK1 = 0;", "*p = MASK1;"),
];

/// The statements start on line 2, each in a kernel of its own.
fn kernels<'a>(statements: impl Iterator<Item = &'a str>) -> String {
    let kernel = |(index, statement)| format!("__global__ void kernel_{index}(int* p) {{ {statement} }}\n");
    let kernels: String = statements.enumerate().map(kernel).collect();
    format!("#include <hip/hip_runtime.h>\n{kernels}")
}

#[test]
fn kernels_that_rocm_refuses_are_refused() {
    let here = Sandbox::default();
    here.write("accepted.hip", kernels(STATEMENTS.iter().map(|(_, accepted)| *accepted)));
    here.write("refused.hip", kernels(STATEMENTS.iter().map(|(refused, _)| *refused)));
    here.ok("hipcc -fsyntax-only --cuda-device-only accepted.hip");
    let errors = here.ok("! hipcc -fsyntax-only --cuda-device-only -w -ferror-limit=0 refused.hip 2>&1");
    for (line, (statement, _)) in (2..).zip(STATEMENTS) {
        assert!(errors.contains(&format!("refused.hip:{line}:")), "{statement} was accepted");
    }
    assert!(errors.contains("ROCm 7.2 refuses this too. Write ~0ull"), "{errors}");
}

#[test]
fn the_host_cannot_read_the_wave_size() {
    let here = Sandbox::default();
    here.write("host.hip", "#include <hip/hip_runtime.h>\nint lanes() { return warpSize; }");
    here.refused("hipcc -fsyntax-only --cuda-host-only host.hip", "warpSize");
}

#[test]
fn the_standard_headers_are_those_that_rocm_brings() {
    let here = Sandbox::default();
    here.write("has.hip", "#include <hip/hip_runtime.h>\nstd::function<void(std::tuple<std::array<int, 1>>)> f;");
    here.write("lacks.hip", "#include <hip/hip_runtime.h>\nstd::thread t;");
    here.ok("hipcc -fsyntax-only --cuda-host-only has.hip");
    here.refused("hipcc -fsyntax-only --cuda-host-only lacks.hip", "thread");
}

#[test]
fn a_launch_is_a_function_template_on_request() {
    let here = Sandbox::default();
    here.write(
        "launch.hip",
        r#"#include <hip/hip_runtime.h>
        __global__ void show(double real, long whole) { printf("%g %ld\n", real, whole); }
        int main() {
          (hipLaunchKernelGGL)(show, 1, 1, 0, nullptr, 1.5f, -2);
          return hipDeviceSynchronize();
        }"#,
    );
    assert_eq!(here.ok("hipcc -DHIP_TEMPLATE_KERNEL_LAUNCH launch.hip && ./a.out"), "1.5 -2\n");
}

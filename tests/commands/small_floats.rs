//! The headers of small floats, under host compilers and with the macros that change them.

use rosehip_tests::Sandbox;

const HOST_FLAGS: &str = "-Wall -Wextra -Werror -O2 -D__HIP_PLATFORM_AMD__ -I$PREFIX/include";

/// Prints a digest of every conversion that a host compiler gets. Those of NaNs count too.
const HOST_HALVES: &str = r#"
#include <hip/hip_fp16.h>
#include <cstdio>

unsigned long long digest = 0;
void add(unsigned bits) { digest = (digest + bits + 1) * 0x9e3779b97f4a7c15, digest ^= digest >> 29; }
void add(__half x) { add(static_cast<unsigned>(static_cast<__half_raw>(x).x)); }
void add(float x) {
  unsigned bits;
  std::memcpy(&bits, &x, sizeof x);
  add(bits);
}

int main() {
  for (unsigned upper = 0; upper <= 0xffff; ++upper) {
    for (unsigned lower : {0x0000, 0x0001, 0x0fff, 0x1000, 0x1001, 0x3000, 0xe000, 0xefff, 0xf000}) {
      const unsigned bits = upper << 16 | lower;
      float x;
      std::memcpy(&x, &bits, sizeof x);
      for (__half rounded : {__half(x), __half(x * (1 + 1e-12)), __float2half(x), __float2half_rn(x),
                             __float2half_rz(x), __float2half_ru(x), __float2half_rd(x), __float2half2_rn(x).y,
                             __floats2half2_rn(1, x).y})
        add(rounded);
    }
    const __half2 pair = __half2_raw{static_cast<unsigned short>(upper), static_cast<unsigned short>(~upper)};
    for (float widened : {__half2float(pair.x), __low2float(pair), __high2float(pair), __half22float2(pair).y})
      add(widened);
  }
  std::printf("%llx %zu", digest, alignof(__half2));
}
"#;

/// The digest was recorded with the headers of HIP 7.2.4.
#[test]
fn halves_under_gxx_convert_as_amds_do() {
    let here = Sandbox::default();
    here.write("halves.cpp", HOST_HALVES);
    assert_eq!(here.ok(&format!("g++ {HOST_FLAGS} halves.cpp && ./a.out")), "ec1ef6f691da252e 2");
}

#[test]
fn the_other_small_floats_need_clang() {
    let here = Sandbox::default();
    here.write(
        "main.cpp",
        "#include <hip/hip_bf16.h>\nint main(int n, char**) { return __hip_bfloat16(n) - HIPRT_ONE_BF16; }",
    );
    here.refused(&format!("g++ {HOST_FLAGS} main.cpp"), "needs clang and C++, as in ROCm 7.2");
    here.ok(&format!("clang++-22 {HOST_FLAGS} main.cpp && ./a.out"));
}

#[test]
fn the_narrow_floats_are_clean_and_need_cxx17() {
    let here = Sandbox::default();
    here.write("empty.hip", "");
    for header in ["hip_fp4.h", "hip_fp6.h", "hip_ext_ocp.h"] {
        let compile = format!("hipcc -fsyntax-only -include hip/{header} empty.hip");
        let strict = "-Wall -Wextra -Werror --no-system-header-prefix=hip/ --offload-arch=gfx950";
        assert_eq!(here.ok(&format!("{compile} {strict} -DN=1 -DK=1 2>&1")), "");
        here.refused(&format!("{compile} -std=c++14"), "need C++17 or later");
    }
}

/// PyTorch builds with the first two, and brings operators of its own.
#[test]
fn a_program_can_leave_out_conversions_and_operators() {
    let here = Sandbox::default();
    here.write(
        "main.hip",
        "#include <hip/hip_runtime.h>\n#include <hip/hip_fp4.h>\n#include <hip/hip_ext_ocp.h>\n#include <type_traits>\n\
         __device__ __half operator+(const __half& a, const __half& b) { return __hadd_sat(a, b); }\n\
         static_assert(!std::is_constructible_v<__half, float> && !std::is_constructible_v<float, __half>);\n\
         static_assert(!std::is_constructible_v<__hip_fp4_e2m1, float>);\n\
         static_assert(!std::is_constructible_v<float, __hip_fp4_e2m1>);\n\
         struct half;",
    );
    here.ok("hipcc -fsyntax-only -D__HIP_NO_HALF_OPERATORS__ -D__HIP_NO_HALF_CONVERSIONS__ -DHIP_NO_HALF \
         -D__HIP_NO_FP4_CONVERSIONS__ -D__HIP_NO_FP4_CONVERSION_OPERATORS__ main.hip");
}

// What a source may use with no #include, and what the optimiser reports when it is asked.
// output: fmul fast float
// flags: -lhiprtc
#include "support/rtc.h"

static hiprtcProgram compiled(const char* source, std::vector<const char*> options = {}) {
  hiprtcProgram program;
  OK(hiprtcCreateProgram(&program, source, "source.hip", 0, nullptr, nullptr));
  compile(program, options);
  return program;
}

static bool is_refused(const char* source) {
  hiprtcProgram program;
  OK(hiprtcCreateProgram(&program, source, "source.hip", 0, nullptr, nullptr));
  return hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_ERROR_COMPILATION;
}

int main() {
  const char* built_ins = R"(
    static_assert(__hip_internal::is_same<std::ptrdiff_t, long>::value && sizeof(__hip_int16_t) == 2, "");
    static_assert(HIP_VERSION_MAJOR == 7 && HIP_VERSION_MINOR == 2, "");
    static_assert(hipTextureType2DLayered == 0xf2 && hipAddressModeBorder == 3, "");
    extern "C" __global__ void k(int* result) {
      uint* volatile heap = (uint*)malloc(sizeof(uint));
      *heap = cooperative_groups::this_thread_block().size();
      const hipFloatComplex square = hipCmulf(make_hipFloatComplex(0, 4), make_hipFloatComplex(0, 5));
      *result = *heap - hipCrealf(square) + float(__half(300)) + float(hip_bfloat16(4096)) + (HIP_INF_F > 0) * 50000;
      free(heap);
      const char4 bytes = __hip_hc_mul8pk(__hip_hc_sub8pk(make_char4(1, 2, 3, 18), make_char4(1, 1, 1, 1)),
                                          __hip_hc_add8pk(make_char4(0, 1, 2, 8), make_char4(0, 1, 2, 8)));
      if (bytes != make_char4(0, 2, 8, 16) || float(__clamp_01(2.5f)) != 1) *result = -1;
      if (!operator<(hip_bfloat16(1), hip_bfloat16(2))) *result = -2;
    })";
  MUST(run(code_of(compiled(built_ins)).data(), "k") == 54417);
  compiled("#include <hip/hip_fp16.h>\n#include <cstddef>\n#include <cstdint>\ntypedef unsigned uint;");
  const char* small_floats = R"(
    #include <hip/hip_fp8.h>
    extern "C" __global__ void k(int* result) {
      *result = static_cast<int>(__hip_fp8_e4m3(17.5f * blockDim.x)) + 2 * static_cast<int>(__hip_bfloat16(257));
    })";
  MUST(run(code_of(compiled(small_floats)).data(), "k") == 18 + 512);
  compiled("__global__ void k(hipDataType* type) { *type = HIP_R_32F; }");

  // The standard library is the program's to include, and brings `new` and `assert` with it.
  const char* with_standard_headers = R"(
    #include <algorithm>
    #include <cassert>
    #include <complex>
    #include <cstdint>
    #include <functional>
    #include <new>
    #include <type_traits>
    extern "C" __global__ void k(int* result) {
      int* volatile heap = new int(std::max(3, 4));
      assert(heap != nullptr);
      new (result) std::int32_t(*heap + std::complex<float>(1, 20).imag());
      delete heap;
    })";
  MUST(run(code_of(compiled(with_standard_headers)).data(), "k") == 24);
  MUST(is_refused("int version = HIP_VERSION;"));
  MUST(is_refused("__global__ void k(int* p) { assert(p); }"));
  MUST(is_refused("__global__ void k(int* p) { new (p) int; }"));

  compiled("typedef int ptrdiff_t;", {"-D__HIP_NO_STD_DEFS__=1"});

  const char* small = R"(
    __device__ float square(float x) { return x * x; }
    extern "C" __global__ void k(int* result) { *result = square(blockDim.x + 6); })";
  MUST(log_of(compiled(small)).empty());
  MUST(log_of(compiled(small, {"-Rpass=inline"})).find("'_Z6squaref' inlined into 'k'") != std::string::npos);
  const hiprtcProgram listed = compiled(small, {"-ffast-math", "-mllvm", "-print-after=constmerge"});
  MUST(log_of(listed).empty() && run(code_of(listed).data(), "k") == 49);
  puts("ok");
}

// Code that is first needed while a kernel waits for the host still runs, though a GPU's driver loads none then.
// flags: -lhiprtc -lhipblas -lhipfft
#include <hip/hiprtc.h>
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>

#include <vector>

#include "support/check.h"

__global__ void await(volatile int* flags) {
  flags[1] = 1;
  __threadfence_system();
  while (flags[0] == 0) {}
}

__global__ void copy(float4* to, const float4* from) { *to = *from; }

constexpr char SOURCE[] = R"(
  __device__ int total = 40;
  __constant__ int steps[2] = {1, 2};
  extern "C" __global__ void count(int* out, int which) { *out = total += steps[which]; })";

static std::vector<char> compile() {
  hiprtcProgram program;
  REQUIRE(hiprtcCreateProgram(&program, SOURCE, "count.hip", 0, nullptr, nullptr) == HIPRTC_SUCCESS);
  REQUIRE(hiprtcCompileProgram(program, 0, nullptr) == HIPRTC_SUCCESS);
  size_t bytes = 0;
  REQUIRE(hiprtcGetCodeSize(program, &bytes) == HIPRTC_SUCCESS);
  std::vector<char> code(bytes);
  REQUIRE(hiprtcGetCode(program, code.data()) == HIPRTC_SUCCESS && hiprtcDestroyProgram(&program) == HIPRTC_SUCCESS);
  return code;
}

int main() {
  const std::vector<char> code = compile();
  int *flags = pinned<int>(2), *counted = pinned<int>(1);
  float *floats = pinned<float>(64), *on_device;
  SUCCEEDS(hipMalloc(&on_device, 4 * sizeof(float)));
  hipStream_t waiting, other;
  SUCCEEDS(hipStreamCreateWithFlags(&waiting, hipStreamNonBlocking));
  SUCCEEDS(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));
  flags[0] = flags[1] = 0;
  await<<<1, 1, 0, waiting>>>(flags);
  while (((volatile int*)flags)[1] == 0) {}

  hipModule_t module;
  hipFunction_t count;
  SUCCEEDS(hipModuleLoadData(&module, code.data()));
  SUCCEEDS(hipModuleGetFunction(&count, module, "count"));
  hipblasHandle_t blas;
  REQUIRE(hipblasCreate(&blas) == HIPBLAS_STATUS_SUCCESS && hipblasSetStream(blas, other) == HIPBLAS_STATUS_SUCCESS);
  hipfftHandle plan;
  REQUIRE(hipfftPlan1d(&plan, 4, HIPFFT_C2C, 1) == HIPFFT_SUCCESS && hipfftSetStream(plan, other) == HIPFFT_SUCCESS);

  auto use_all = [&](int which, int expected_count) {
    for (int index = 0; index < 64; ++index) floats[index] = index;
    void* arguments[] = {&counted, &which};
    SUCCEEDS(hipModuleLaunchKernel(count, 1, 1, 1, 1, 1, 1, 0, other, arguments, nullptr));
    copy<<<1, 1, 0, other>>>((float4*)(floats + 9), (float4*)(floats + 1));

    // The square of {0, 1, 2, 3} is {2, 3, 6, 11}, which is then doubled.
    const float zero = 0, one = 1, two = 2;
    REQUIRE(hipblasSgemm(blas, HIPBLAS_OP_N, HIPBLAS_OP_N, 2, 2, 2, &one, floats, 2, floats, 2, &zero, on_device, 2) == 0);
    REQUIRE(hipblasSscal(blas, 4, &two, on_device, 1) == HIPBLAS_STATUS_SUCCESS);
    SUCCEEDS(hipMemcpyAsync(floats + 16, on_device, 4 * sizeof(float), hipMemcpyDeviceToHost, other));
    REQUIRE(hipfftExecC2C(plan, (hipfftComplex*)(floats + 32), (hipfftComplex*)(floats + 48), HIPFFT_FORWARD) == 0);
    SUCCEEDS(hipStreamSynchronize(other));
    REQUIRE(*counted == expected_count && floats[12] == 4 && floats[16] == 4 && floats[19] == 22);
    REQUIRE(floats[48] == 32 + 34 + 36 + 38);
  };
  use_all(0, 41);
  REQUIRE(hipStreamQuery(waiting) == hipErrorNotReady);
  flags[0] = 1;
  SUCCEEDS(hipStreamSynchronize(waiting));
  use_all(1, 43);

  hipDeviceptr_t total;
  SUCCEEDS(hipModuleGetGlobal(&total, nullptr, module, "total"));
  *counted = 0;
  SUCCEEDS(hipMemcpyDtoH(counted, total, sizeof(int)));
  REQUIRE(*counted == 43);
  REQUIRE(hipfftDestroy(plan) == HIPFFT_SUCCESS && hipblasDestroy(blas) == HIPBLAS_STATUS_SUCCESS);
  SUCCEEDS(hipModuleUnload(module));
  SUCCEEDS(hipFree(on_device));
  puts("ok");
}

// Code that is first needed while a kernel waits for the host still runs, though a GPU's driver loads none then.
// flags: -lhiprtc -lhipblas -lhipfft
#include <hip/hiprtc.h>
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>

#include <algorithm>
#include <type_traits>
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

// A product and a transform, of ones.
template <class Real>
class Early {
 public:
  // They are queued behind a callback that returns once the flag is set.
  Early(hipblasHandle_t blas, hipStream_t stream, int* flag) : Early(stream) {
    SUCCEEDS(hipLaunchHostFunc(stream, [](void* flag) { while (*(volatile int*)flag == 0) {} }, flag));
    call(blas);
  }

  Early(hipblasHandle_t blas, hipStream_t stream, hipGraph_t* graph) : Early(stream) {
    SUCCEEDS(hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed));
    call(blas);
    SUCCEEDS(hipStreamEndCapture(stream, graph));
  }

  ~Early() { REQUIRE(hipfftDestroy(plan) == HIPFFT_SUCCESS); }

  void check() {
    SUCCEEDS(hipStreamSynchronize(stream));
    REQUIRE(product[0] == N && product[N * N - 1] == N && spectrum[0] == N * N / 2);
  }

 private:
  static constexpr int N = 64;
  static constexpr bool IS_SINGLE = std::is_same_v<Real, float>;
  hipStream_t stream;
  hipfftHandle plan;
  Real *ones = pinned<Real>(N * N), *product = pinned<Real>(N * N), *spectrum = pinned<Real>(N * N);

  explicit Early(hipStream_t stream) : stream(stream) {
    std::fill_n(ones, N * N, 1);
    REQUIRE(hipfftPlan1d(&plan, N * N / 2, IS_SINGLE ? HIPFFT_C2C : HIPFFT_Z2Z, 1) == HIPFFT_SUCCESS);
    REQUIRE(hipfftSetStream(plan, stream) == HIPFFT_SUCCESS);
  }

  void call(hipblasHandle_t blas) {
    const Real zero = 0, one = 1;
    REQUIRE(hipblasSetStream(blas, stream) == HIPBLAS_STATUS_SUCCESS);
    if constexpr (IS_SINGLE) {
      REQUIRE(hipblasSgemm(blas, HIPBLAS_OP_N, HIPBLAS_OP_T, N, N, N, &one, ones, N, ones, N, &zero, product, N) == 0);
      REQUIRE(hipfftExecC2C(plan, (hipfftComplex*)ones, (hipfftComplex*)spectrum, HIPFFT_FORWARD) == 0);
    } else {
      REQUIRE(hipblasDgemm(blas, HIPBLAS_OP_N, HIPBLAS_OP_T, N, N, N, &one, ones, N, ones, N, &zero, product, N) == 0);
      REQUIRE(hipfftExecZ2Z(plan, (hipfftDoubleComplex*)ones, (hipfftDoubleComplex*)spectrum, HIPFFT_FORWARD) == 0);
    }
  }
};

int main() {
  const std::vector<char> code = compile();
  int *flags = pinned<int>(2), *counted = pinned<int>(1);
  float *floats = pinned<float>(64), *on_device;
  SUCCEEDS(hipMalloc(&on_device, 4 * sizeof(float)));
  hipStream_t waiting, other;
  SUCCEEDS(hipStreamCreateWithFlags(&waiting, hipStreamNonBlocking));
  SUCCEEDS(hipStreamCreateWithFlags(&other, hipStreamNonBlocking));

  // These calls come before the kernel that waits, but their turns come after it.
  hipblasHandle_t blas;
  hipfftHandle plan;
  hipStream_t behind_callback, capturing;
  SUCCEEDS(hipStreamCreateWithFlags(&behind_callback, hipStreamNonBlocking));
  SUCCEEDS(hipStreamCreateWithFlags(&capturing, hipStreamNonBlocking));
  REQUIRE(hipblasCreate(&blas) == HIPBLAS_STATUS_SUCCESS);
  flags[0] = flags[1] = 0;
  Early<float> called_back(blas, behind_callback, flags + 1);
  hipGraph_t graph;
  hipGraphExec_t instance;
  Early<double> captured(blas, capturing, &graph);

  await<<<1, 1, 0, waiting>>>(flags);
  while (((volatile int*)flags)[1] == 0) {}

  SUCCEEDS(hipGraphInstantiate(&instance, graph, nullptr, nullptr, 0));
  SUCCEEDS(hipGraphLaunch(instance, capturing));
  called_back.check();
  captured.check();

  hipModule_t module;
  hipFunction_t count;
  SUCCEEDS(hipModuleLoadData(&module, code.data()));
  SUCCEEDS(hipModuleGetFunction(&count, module, "count"));
  REQUIRE(hipblasSetStream(blas, other) == HIPBLAS_STATUS_SUCCESS);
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
  SUCCEEDS(hipGraphExecDestroy(instance));
  SUCCEEDS(hipGraphDestroy(graph));
  SUCCEEDS(hipModuleUnload(module));
  SUCCEEDS(hipFree(on_device));
  puts("ok");
}

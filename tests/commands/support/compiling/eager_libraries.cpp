// A constructor holds the loader's lock. This one leaves its tasks to the workers, and only watches for their results.
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#include <hipfft/hipfft.h>

#include <cstdio>

static float* numbers;

extern "C" void print() { std::printf("%g %g\n", numbers[2048], numbers[4096]); }

__attribute__((constructor)) static void compute_and_watch() {
  (void)hipHostMalloc(&numbers, 4097 * sizeof(float));
  for (int i = 0; i <= 4096; ++i) numbers[i] = i < 2048;
  const auto points = reinterpret_cast<hipfftComplex*>(numbers);
  hipfftHandle plan;
  hipfftPlan1d(&plan, 1024, HIPFFT_C2C, 1);
  hipfftExecC2C(plan, points, points + 1024, HIPFFT_FORWARD);

  hipblasHandle_t blas;
  hipblasCreate(&blas);
  const float one = 1;
  hipblasSgemm(blas, HIPBLAS_OP_N, HIPBLAS_OP_N, 1, 1, 7, &one, numbers, 1, numbers, 7, &one, numbers + 4096, 1);
  while (static_cast<volatile float*>(numbers)[4096] == 0) {}
}

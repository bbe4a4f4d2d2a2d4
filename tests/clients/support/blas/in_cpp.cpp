// As if hipSOLVER's header had come first, with an enumeration that both have.
#define HIPBLAS_SIDE_MODE_DECLARED
typedef enum { HIPBLAS_SIDE_LEFT = 141, HIPBLAS_SIDE_RIGHT = 142, HIPBLAS_SIDE_BOTH = 143 } hipblasSideMode_t;

#define HIPBLAS_BFLOAT16_CLASS
#include <hipblas/hipblas.h>

#include <cstdio>

int main() {
  const hipblasBfloat16 x[] = {hipblasBfloat16::float_to_bfloat16(1.5f), hipblasBfloat16::float_to_bfloat16(-2)};
  hipblasBfloat16* on_device;
  hipblasBfloat16 square;
  hipblasHandle_t handle;
  if (hipMalloc(&on_device, sizeof x) || hipblasSetVector(2, sizeof *x, x, 1, on_device, 1)) return 1;
  if (hipblasCreate(&handle) || hipblasBfdot(handle, 2, on_device, 1, on_device, 1, &square)) return 1;
  std::printf("%g\n", float(square));
  return hipblasDestroy(handle) || hipFree(on_device);
}

// One of each call that goes to cuBLAS, and one that it has no function for. The stand-in's GPU uses the host's memory.
#include <hipblas/hipblas.h>
#include <stdio.h>

int main(void) {
  static int numbers[] = {1, 2, 3};
  void *a = &numbers[0], *b = &numbers[1], *c = &numbers[2];
  const float values[] = {2, 0, 3, 0};
  const void *alpha = &values[0], *beta = &values[2];
  const hipblasOperation_t N = HIPBLAS_OP_N, T = HIPBLAS_OP_T, C = HIPBLAS_OP_C;
  const hipblasFillMode_t UPPER = HIPBLAS_FILL_MODE_UPPER, LOWER = HIPBLAS_FILL_MODE_LOWER;
  const hipblasSideMode_t LEFT = HIPBLAS_SIDE_LEFT, RIGHT = HIPBLAS_SIDE_RIGHT;
  hipblasHandle_t handle;
  int status = hipblasCreate(&handle);
  status |= hipblasCgemm(handle, C, T, 4, 5, 6, alpha, a, 11, b, 12, beta, c, 13);
  status |= hipblasGemmBatchedEx(handle, T, N, 4, 5, 6, alpha, (const void**)&a, HIP_R_16BF, 11, (const void**)&b, HIP_R_16BF, 12,
                                 beta, &c, HIP_R_32F, 13, 1, HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
  status |= hipblasSgemmStridedBatched(handle, N, N, 4, 5, 6, alpha, a, 11, 100, b, 12, 200, beta, c, 13, 300, 7);
  status |= hipblasChemm(handle, RIGHT, UPPER, 4, 5, alpha, a, 11, b, 12, beta, c, 13);
  status |= hipblasCherk(handle, LOWER, C, 4, 6, alpha, a, 11, beta, c, 13);
  status |= hipblasSsyrkx(handle, LOWER, N, 4, 6, alpha, a, 11, b, 12, beta, c, 13);
  status |= hipblasStrmm(handle, RIGHT, UPPER, T, HIPBLAS_DIAG_UNIT, 4, 5, alpha, a, 11, b, 12, c, 13);
  status |= hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE);
  status |= hipblasSsyrk(handle, UPPER, N, 4, 6, alpha, a, 11, beta, c, 13);
  status |= hipblasCtrsm(handle, LEFT, LOWER, C, HIPBLAS_DIAG_NON_UNIT, 4, 5, alpha, a, 11, b, 12);
  status |= hipblasStrsmBatched(handle, RIGHT, UPPER, N, HIPBLAS_DIAG_NON_UNIT, 4, 5, alpha, (const float**)&a, 11, (float**)&b, 12, 1);
  puts(status || hipDeviceSynchronize() ? "failed" : "done");
}

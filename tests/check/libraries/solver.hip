// The solvers declare what they read and write, and their faults are reported at the caller's line.
// flags: -lrocsolver -lrocblas -lhipblas
#include <hipblas/hipblas.h>
#include <rocsolver/rocsolver.h>

#include "../support/buffer.h"
#include "../support/host.h"

struct Hipblas {
  hipblasHandle_t handle;
  QUIET explicit Hipblas(hipStream_t stream = nullptr) { MUST(!hipblasCreate(&handle) && !hipblasSetStream(handle, stream)); }
  QUIET ~Hipblas() { MUST(!hipblasDestroy(handle)); }
  QUIET operator rocblas_handle() const { return rocblas_handle(handle); }
};

BUG(matrix_is_still_being_filled) {
  Stream filling, computing;
  Buffer<float> a(8 * 8, 1);
  Buffer<int> info(1);
  OK(hipDeviceSynchronize());
  OK(hipMemsetAsync(a, 0, 8 * 8 * sizeof(float), filling));
  if (fixed) order(filling, computing);
  MUST(!rocsolver_spotrf(Hipblas(computing), rocblas_fill_lower, 8, a, 8, info));
}

BUG(pivots_are_too_few) {
  Buffer<float> a(8 * 8, 1);
  Buffer<int> pivots(8 - !fixed), info(1);
  MUST(!hipblasSgetrf(Hipblas().handle, 8, a, 8, pivots, info));
}

CORRECT(only_the_reflectors_need_be_set) {
  Buffer<float> a(8 * 8), tau(2);
  Hipblas handle;
  OK(hipMemset(a, 0, 8 * 2 * sizeof(float)));
  MUST(!rocsolver_sgeqrf(handle, 8, 2, a, 8, tau));
  MUST(!rocsolver_sorgqr(handle, 8, 8, 2, a, 8, tau));
  EXPECT(a.at(8 * 8 - 1) == 1);
}

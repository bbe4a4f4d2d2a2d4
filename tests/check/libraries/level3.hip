// Level 3 declares what it reads and writes: through tables, by triangles, and on the device's scalars.
// flags: -lrocblas
#include <rocblas/rocblas.h>

#include "../support/buffer.h"
#include "../support/host.h"

#define BLAS(call) MUST((call) == rocblas_status_success)

struct Rocblas {
  rocblas_handle handle;
  QUIET explicit Rocblas(hipStream_t stream = nullptr) {
    BLAS(rocblas_create_handle(&handle));
    BLAS(rocblas_set_stream(handle, stream));
  }
  QUIET ~Rocblas() { BLAS(rocblas_destroy_handle(handle)); }
  QUIET operator rocblas_handle() const { return handle; }
};

const float ZERO = 0, ONE = 1;
constexpr auto PLAIN = rocblas_operation_none;
constexpr auto LOWER = rocblas_fill_lower, UPPER = rocblas_fill_upper;

BUG(factor_is_still_being_filled) {
  Stream filling, computing;
  Buffer<float> a(N * N, 1), c(N * N);
  OK(hipDeviceSynchronize());
  OK(hipMemsetAsync(a, 0, N * N * sizeof(float), filling));
  if (fixed) order(filling, computing);
  BLAS(rocblas_sgemm(Rocblas(computing), PLAIN, PLAIN, N, N, N, &ONE, a, N, a, N, &ZERO, c, N));
}

BUG(last_strided_factor_is_too_small) {
  Buffer<float> a(2 * N * N - !fixed, 1), c(2 * N * N);
  BLAS(rocblas_sgemm_strided_batched(Rocblas(), PLAIN, PLAIN, N, N, N, &ONE, a, N, N * N, a, N, 0, &ZERO, c, N, N * N, 2));
}

BUG(member_of_a_table_is_too_small) {
  Buffer<float> a(N * N, 1), first(N * N), second(N * N - !fixed);
  Buffer<float*> factors(2, a), results(2);
  results.set({first, second});
  BLAS(rocblas_sgemm_batched(Rocblas(), PLAIN, PLAIN, N, N, N, &ONE, factors, N, factors, N, &ZERO, results, N, 2));
}

BUG(table_is_too_short) {
  Buffer<float> a(N * N, 1), first(N * N), second(N * N);
  Buffer<float*> factors(fixed ? 2 : 1, a), results(2);
  results.set({first, second});
  BLAS(rocblas_sgemm_batched(Rocblas(), PLAIN, PLAIN, N, N, N, &ONE, factors, N, factors, N, &ZERO, results, N, 2));
}

BUG(member_of_a_table_is_not_waited_for) {
  Stream computing, clearing;
  Buffer<float> a(N * N, 1), c(N * N);
  Buffer<float*> factors(1, a), results(1, c);
  Rocblas blas(computing);
  OK(hipDeviceSynchronize());
  BLAS(rocblas_sgemm_batched(blas, PLAIN, PLAIN, N, N, N, &ONE, factors, N, factors, N, &ZERO, results, N, 1));
  if (fixed) order(computing, clearing);
  OK(hipMemsetAsync(c, 0, sizeof(float), clearing));
}

// The upper triangle starts one column further on, unless that is forgotten.
BUG(triangles_share_their_diagonal) {
  Stream first, second;
  Buffer<float> a(N * N, 1), c(N * N + N);
  Rocblas lower(first), upper(second);
  OK(hipDeviceSynchronize());
  BLAS(rocblas_ssyrk(lower, LOWER, PLAIN, N, N, &ONE, a, N, &ZERO, c, N));
  BLAS(rocblas_ssyrk(upper, UPPER, PLAIN, N, N, &ONE, a, N, &ZERO, c + (fixed ? N : 0), N));
}

CORRECT(zero_on_the_device_needs_no_factors) {
  Buffer<float> unset(N * N), c(N * N), zero(1, 0);
  Rocblas blas;
  BLAS(rocblas_set_pointer_mode(blas, rocblas_pointer_mode_device));
  BLAS(rocblas_sgemm(blas, PLAIN, PLAIN, N, N, N, zero, unset, N, unset, N, zero, c, N));
  EXPECT(c.at(N * N - 1) == 0);
}

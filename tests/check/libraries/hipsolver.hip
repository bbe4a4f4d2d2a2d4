// A finding in a dense solver is the caller's.
// flags: -lhipsolver
#include <hipsolver/hipsolver.h>

#include "../support/buffer.h"
#include "../support/host.h"

#define SOLVER(call) MUST((call) == HIPSOLVER_STATUS_SUCCESS)

constexpr int ORDER = 8;
constexpr auto VECTORS = HIPSOLVER_EIG_MODE_VECTOR;
constexpr auto LOWER = HIPSOLVER_FILL_MODE_LOWER;

struct Handle {
  hipsolverHandle_t handle;
  QUIET explicit Handle(hipStream_t stream = nullptr) {
    SOLVER(hipsolverCreate(&handle));
    SOLVER(hipsolverSetStream(handle, stream));
  }
  QUIET ~Handle() { SOLVER(hipsolverDestroy(handle)); }
  QUIET operator hipsolverHandle_t() const { return handle; }
};

BUG(eigenvalues_lack_room) {
  Buffer<float> a(ORDER * ORDER, 1), values(fixed ? ORDER : ORDER - 1, 0);
  Buffer<int> info(1, 1);
  SOLVER(hipsolverSsyevd(Handle(), VECTORS, LOWER, ORDER, a, ORDER, values, nullptr, 0, info));
  EXPECT(info.at(0) == 0);
}

BUG(factorisation_does_not_wait_for_its_matrix) {
  Buffer<float> a(ORDER * ORDER, 1), tau(ORDER, 0);
  Buffer<int> info(1, 1);
  Stream producer, consumer;
  OK(hipDeviceSynchronize());
  OK(hipMemsetAsync(a, 0, ORDER * sizeof(float), producer));
  linger();
  if (fixed) order(producer, consumer);
  SOLVER(hipsolverSgeqrf(Handle(consumer), ORDER, ORDER, a, ORDER, tau, nullptr, 0, info));
  OK(hipDeviceSynchronize());
}

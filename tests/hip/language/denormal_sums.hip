// An atomic sum of floats keeps denormals, in memory and as addends, in every scope and however many threads compete.
#include <algorithm>
#include <cmath>

#include "support/check.h"

constexpr int blocks = 8, threads = 96;

struct Cells {
  float of_least, of_least_for_system, untouched_by_zero, negative_zero, cancelled, mixed;
  float found[blocks * threads];
};

__global__ void add(Cells* cells, float least, float zero) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  cells->found[i] = atomicAdd(&cells->of_least, least);
  atomicAdd_system(&cells->of_least_for_system, least);
  atomicAdd(&cells->untouched_by_zero, zero);
  atomicAdd(&cells->negative_zero, zero);
  if (i == 0) atomicAdd(&cells->cancelled, -0x1p-104f);
  atomicAdd(&cells->mixed, i % 2 ? 1 : least);
}

int main() {
  constexpr float least = 0x1p-149f;
  Cells* cells = managed<Cells>(1);
  cells->untouched_by_zero = 5 * least;
  cells->negative_zero = -0.0f;
  cells->cancelled = 0x1.000002p-104f;
  add<<<blocks, threads>>>(cells, least, 0);
  must(hipGetLastError());
  must(hipDeviceSynchronize());
  EXPECT(cells->of_least == blocks * threads * least && cells->of_least_for_system == cells->of_least);
  EXPECT(cells->untouched_by_zero == 5 * least);
  EXPECT(cells->negative_zero == 0 && !std::signbit(cells->negative_zero));
  EXPECT(cells->cancelled == 0x1p-127f);
  EXPECT(cells->mixed == blocks * threads / 2);
  std::sort(std::begin(cells->found), std::end(cells->found));
  for (int i = 0; i < blocks * threads; i++) EXPECT(cells->found[i] == i * least);
  return verdict();
}

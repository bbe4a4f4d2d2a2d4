// A wide access at any address works, as on an AMD GPU. rocPRIM copies arrays of int as 128-bit integers.
// arch: gfx1030 gfx90a
// cpu-only: an NVIDIA GPU faults on a misaligned access
#include <numeric>

#include "../language/support/check.h"

constexpr int threads = 100;

template <class Wide> void copy_as() {
  constexpr int count = threads * sizeof(Wide) / sizeof(int);
  int* from = managed<int>(count + 1) + 1;
  int* to = managed<int>(count + 1) + 1;
  std::iota(from, from + count, 1);
  for_each(threads, [=] __device__(int index) {
    reinterpret_cast<Wide*>(to)[index] = reinterpret_cast<const Wide*>(from)[index];
  });
  EXPECT(std::equal(from, from + count, to), "%s", __PRETTY_FUNCTION__);
}

int main() {
  copy_as<__int128>();
  copy_as<float4>();
  copy_as<double4>();
  copy_as<double4::Native_vec_>();
  return verdict();
}

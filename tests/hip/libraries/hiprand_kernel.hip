// The generators of hiprand_kernel.h give in a kernel what they give on the host.
// needs: rocrand hiprand
// arch: gfx1030 gfx90a
#include <hiprand/hiprand_kernel.h>

#include "../language/support/check.h"

constexpr int threads = 100;

struct Draws {
  unsigned bits;
  float uniform;
  double normal;
  unsigned poisson;
};

template <class State> Draws draw(int thread) {
  State state;
  rocrand_init(1234, thread, 5, &state);
  return {rocrand(&state), rocrand_uniform(&state), rocrand_normal_double(&state), rocrand_poisson(&state, 4.0)};
}

template <class State> __global__ void draw_with_hiprand(Draws* draws) {
  State state;
  hiprand_init(1234, threadIdx.x, 5, &state);
  draws[threadIdx.x] = {hiprand(&state), hiprand_uniform(&state), hiprand_normal_double(&state),
                        hiprand_poisson(&state, 4.0)};
}

template <class State, class HostState> void compare(const char* name) {
  Draws* draws = managed<Draws>(threads);
  draw_with_hiprand<State><<<1, threads>>>(draws);
  must(hipDeviceSynchronize());
  for (int thread = 0; thread < threads; ++thread) {
    const Draws expected = draw<HostState>(thread);
    const Draws& found = draws[thread];
    EXPECT(found.bits == expected.bits && found.poisson == expected.poisson, "%s, thread %d", name, thread);
    EXPECT(std::abs(found.uniform - expected.uniform) < 1e-6, "%s, thread %d", name, thread);
    EXPECT(std::abs(found.normal - expected.normal) < 1e-9, "%s, thread %d", name, thread);
  }
}

int main() {
  compare<hiprandStateXORWOW_t, rocrand_state_xorwow>("XORWOW");
  compare<hiprandStatePhilox4_32_10_t, rocrand_state_philox4x32_10>("Philox");
  compare<hiprandStateMRG32k3a_t, rocrand_state_mrg32k3a>("MRG32k3a");
  return verdict();
}

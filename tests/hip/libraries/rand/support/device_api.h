// Compares each generator's first draws with AMD's device functions, run on the host.
#pragma once

#include <rocrand/rocrand_kernel.h>

#include "generator.h"

namespace device_api {

constexpr unsigned long long seed = 0x9e3779b97f4a7c15;
constexpr size_t draws = 24;

// An interleaved generator gives each draw an engine of its own.
template <class Start> struct Engines {
  rocrand_rng_type type;
  bool is_interleaved;
  Start start;

  template <class T, class Draw, class... Parameters>
  void compare(rocrand_status (*generate)(rocrand_generator, T*, size_t, Parameters...), double tolerance, Draw draw,
               std::type_identity_t<Parameters>... parameters) const {
    std::vector<T> expected;
    auto state = start(0);
    for (size_t index = 0; index < draws; ++index) {
      if (is_interleaved) state = start(index);
      const auto drawn = draw(&state);
      if constexpr (std::is_arithmetic_v<decltype(drawn)>)
        expected.push_back(drawn);
      else
        expected.insert(expected.end(), {drawn.x, drawn.y});
    }
    const Generator generator(type);
    must(rocrand_set_seed(generator, seed));
    const std::vector<T> found = generator.take(generate, expected.size(), 0, parameters...);
    for (size_t k = 0; k < found.size(); ++k)
      EXPECT(found[k] == expected[k] || std::abs(double(found[k]) - double(expected[k])) < tolerance,
             "generator %d, value %zu of %zu bytes: %g and %g", type, k, sizeof(T), double(found[k]),
             double(expected[k]));
  }

  // With Threefry and LFSR113, AMD's own library and device functions disagree on some other distributions.
  void compare_bits() const {
    if constexpr (sizeof(rocrand(static_cast<decltype(start(0))*>(nullptr))) == 8)
      compare(rocrand_generate_long_long, 0, [](auto* state) { return rocrand(state); });
    else
      compare(rocrand_generate, 0, [](auto* state) { return rocrand(state); });
    compare(rocrand_generate_uniform, 0, [](auto* state) { return rocrand_uniform(state); });
  }

  void compare_uniform() const {
    compare_bits();
    compare(rocrand_generate_uniform_double, 0, [](auto* state) { return rocrand_uniform_double(state); });
  }

  void compare_pseudo_random() const {
    compare_uniform();
    compare(rocrand_generate_normal, 1e-5, [](auto* state) { return rocrand_normal2(state); }, 0, 1);
    compare(rocrand_generate_log_normal, 1e-4, [](auto* state) { return rocrand_log_normal2(state, 1, 0.5); }, 1, 0.5);
    compare(rocrand_generate_normal_double, 1e-13, [](auto* state) { return rocrand_normal_double2(state); }, 0, 1);
    const auto log_normal = [](auto* state) { return rocrand_log_normal_double2(state, 1, 0.5); };
    compare(rocrand_generate_log_normal_double, 1e-12, log_normal, 1, 0.5);
  }

  void compare_quasi_random() const {
    compare_uniform();
    compare(rocrand_generate_normal, 5e-3, [](auto* state) { return rocrand_normal(state); }, 0, 1);
    compare(rocrand_generate_normal_double, 1e-9, [](auto* state) { return rocrand_normal_double(state); }, 0, 1);
  }
};

template <class State> void compare_seeded(rocrand_rng_type type, bool is_interleaved) {
  Engines{type, is_interleaved, [](size_t index) { return State(seed, index, 0); }}.compare_pseudo_random();
}

template <class State> void compare_threefry(rocrand_rng_type type) {
  Engines{type, false, [](size_t) { return State(seed, 0, 0); }}.compare_bits();
}

}  // namespace device_api

inline void compare_with_device_api() {
  using namespace device_api;
  compare_seeded<rocrand_state_xorwow>(ROCRAND_RNG_PSEUDO_XORWOW, true);
  compare_seeded<rocrand_state_mrg32k3a>(ROCRAND_RNG_PSEUDO_MRG32K3A, true);
  compare_seeded<rocrand_state_mrg31k3p>(ROCRAND_RNG_PSEUDO_MRG31K3P, true);
  compare_seeded<rocrand_state_philox4x32_10>(ROCRAND_RNG_PSEUDO_PHILOX4_32_10, false);
  compare_threefry<rocrand_state_threefry2x32_20>(ROCRAND_RNG_PSEUDO_THREEFRY2_32_20);
  compare_threefry<rocrand_state_threefry2x64_20>(ROCRAND_RNG_PSEUDO_THREEFRY2_64_20);
  compare_threefry<rocrand_state_threefry4x32_20>(ROCRAND_RNG_PSEUDO_THREEFRY4_32_20);
  compare_threefry<rocrand_state_threefry4x64_20>(ROCRAND_RNG_PSEUDO_THREEFRY4_64_20);

  const auto lfsr113 = [](size_t index) {
    const auto part = [](int shift) { return unsigned(seed >> shift); };
    return rocrand_state_lfsr113({part(0), part(16), part(32), part(48)}, index);
  };
  Engines{ROCRAND_RNG_PSEUDO_LFSR113, true, lfsr113}.compare_bits();

  const unsigned* narrow;
  const unsigned long long* wide;
  must(rocrand_get_direction_vectors32(&narrow, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6));
  must(rocrand_get_direction_vectors64(&wide, ROCRAND_DIRECTION_VECTORS_64_JOEKUO6));
  Engines{ROCRAND_RNG_QUASI_SOBOL32, false, [&](size_t) { return rocrand_state_sobol32(narrow, 0); }}
      .compare_quasi_random();
  Engines{ROCRAND_RNG_QUASI_SOBOL64, false, [&](size_t) { return rocrand_state_sobol64(wide, 0); }}
      .compare_quasi_random();
}

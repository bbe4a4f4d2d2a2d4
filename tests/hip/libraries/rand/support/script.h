// A long series of calls on one generator. Each goes on from the last, so a wrong step shows in all that follow.
#pragma once

#include "generator.h"

inline bool is_quasi_random(rocrand_rng_type type) { return type >= ROCRAND_RNG_QUASI_DEFAULT; }

inline bool has_wide_words(rocrand_rng_type type) {
  return type == ROCRAND_RNG_PSEUDO_THREEFRY2_64_20 || type == ROCRAND_RNG_PSEUDO_THREEFRY4_64_20 ||
         type == ROCRAND_RNG_QUASI_SOBOL64 || type == ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64;
}

// `exact` gets the values that are the same on any processor, and `rounded` those that depend on its math library.
template <class Exact, class Rounded>
void each_distribution(const Generator& generator, rocrand_rng_type type, size_t n, size_t shift, Exact exact,
                       Rounded rounded) {
  exact(generator.take(rocrand_generate_char, n, shift));
  rounded(generator.take(rocrand_generate_normal, n, shift, 1, 2));
  exact(generator.take(rocrand_generate_short, n, shift));
  rounded(generator.take(rocrand_generate_normal_double, n, shift, -3, 0.5));
  exact(generator.take(rocrand_generate, n, shift));
  rounded(generator.take(rocrand_generate_normal_half, n, shift, __half(2.0f), __half(0.25f)));
  exact(generator.take(rocrand_generate_uniform_half, n, shift));
  rounded(generator.take(rocrand_generate_log_normal, n, shift, 0.5, 0.25));
  exact(generator.take(rocrand_generate_uniform, n, shift));
  rounded(generator.take(rocrand_generate_log_normal_double, n, shift, 1, 0.75));
  exact(generator.take(rocrand_generate_uniform_double, n, shift));
  rounded(generator.take(rocrand_generate_log_normal_half, n, shift, __half(0.5f), __half(0.125f)));
  for (double mean : {0.01, 7.5, 4000.0, 1e6}) exact(generator.take(rocrand_generate_poisson, n, shift, mean));
  if (has_wide_words(type)) exact(generator.take(rocrand_generate_long_long, n, shift));
}

template <class Exact, class Rounded>
void run_script(rocrand_rng_type type, Create create, Exact exact, Rounded rounded) {
  const Generator generator(type, create);
  const bool is_twister = type == ROCRAND_RNG_PSEUDO_MT19937 || type == ROCRAND_RNG_PSEUDO_MTGP32;
  // MT19937 takes long to seed, so it is seeded only once.
  if (type != ROCRAND_RNG_PSEUDO_MT19937) exact(generator.take(rocrand_generate, 100));
  must(rocrand_set_seed(generator, 0x0123456789abcdef));
  const size_t dimensions = is_quasi_random(type) ? 3 : 1;
  if (is_quasi_random(type)) must(rocrand_set_quasi_random_generator_dimensions(generator, dimensions));

  const size_t counts_and_shifts[][2] = {{1024, 0}, {1, 0}, {777, 0}, {1, 1}, {2, 3}, {1000, 1}, {1003, 3}, {1001, 6}};
  for (auto [n, shift] : counts_and_shifts) each_distribution(generator, type, n * dimensions, shift, exact, rounded);

  // These go round all the engines more than once, and through a whole round of MT19937.
  exact(generator.take(rocrand_generate, 300'003, 1));
  exact(generator.take(rocrand_generate_uniform_double, type == ROCRAND_RNG_PSEUDO_MT19937 ? 3'000'000 : 600'003, 1));
  exact(generator.take(rocrand_generate_char, 1'200'009, 3));

  if (is_twister) return;
  for (unsigned long long offset : {5ull, 131'071ull, 4'000'000'003ull}) {
    must(rocrand_set_offset(generator, offset));
    exact(generator.take(rocrand_generate, 3000));
    exact(generator.take(rocrand_generate_uniform_double, 3000));
  }
  must(rocrand_set_seed(generator, 1));
  exact(generator.take(rocrand_generate, 300));
  if (type != ROCRAND_RNG_PSEUDO_LFSR113) return;
  must(rocrand_set_seed_uint4(generator, {1, 0x12345678, 3, 100}));
  exact(generator.take(rocrand_generate, 300));
}

// FNV-1a.
struct Digest {
  unsigned long long value = 0xcbf29ce484222325;

  void add(const void* data, size_t bytes) {
    for (size_t k = 0; k < bytes; ++k) value = (value ^ static_cast<const unsigned char*>(data)[k]) * 0x100000001b3;
  }
};

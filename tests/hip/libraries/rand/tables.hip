// The tables that the library makes for the device API: Sobol's constants, and discrete distributions.
// needs: rocrand hiprand
// flags: -std=c++20 -lhiprand -lrocrand
#include <hiprand/hiprand.h>
#include <rocrand/rocrand_kernel.h>

#include "support/script.h"

// The digests are those of the tables in AMD's library.
void compare_sobol_tables() {
  const auto digest_of = [](const auto* table, size_t count) {
    Digest digest;
    digest.add(table, count * sizeof *table);
    return digest;
  };
  const unsigned* narrow;
  const unsigned long long* wide;
  must(rocrand_get_direction_vectors32(&narrow, ROCRAND_DIRECTION_VECTORS_32_JOEKUO6));
  EXPECT(digest_of(narrow, 640'000).value == 0x977d0241e3974985);
  must(rocrand_get_direction_vectors64(&wide, ROCRAND_DIRECTION_VECTORS_64_JOEKUO6));
  EXPECT(digest_of(wide, 1'280'000).value == 0xd1d26f6f25e5d2f2);

  hiprandDirectionVectors32_t* narrow_rows;
  hiprandDirectionVectors64_t* wide_rows;
  EXPECT(hiprandGetDirectionVectors32(&narrow_rows, HIPRAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6) == 0);
  EXPECT(digest_of(narrow_rows, 20'000).value == 0xa9fd58b1a3a42ad6);
  EXPECT(hiprandGetDirectionVectors64(&wide_rows, HIPRAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6) == 0);
  EXPECT(digest_of(wide_rows, 20'000).value == 0x5906e009fc411b6a);

  const Generator generator(ROCRAND_RNG_QUASI_SOBOL32);
  must(rocrand_set_quasi_random_generator_dimensions(generator, 20'000));
  must(rocrand_set_offset(generator, 123'456));
  const std::vector<unsigned> point = generator.take(rocrand_generate, 20'000);
  for (size_t k = 0; k < point.size(); ++k) EXPECT(point[k] == rocrand_state_sobol32(narrow + 32 * k, 123'456).next());

  must(rocrand_get_scramble_constants32(&narrow));
  EXPECT(hiprandGetScrambleConstants64(&wide) == 0);
  Digest constants = digest_of(narrow, 20'000);
  constants.add(wide, 20'000 * sizeof *wide);
  EXPECT(constants.value == 0xf28bb3c5d4b2449a);
}

// Evenly spaced words must fall on each value as often as it is likely, by either method.
template <class Probability> void compare_shares(rocrand_discrete_distribution table, Probability probability) {
  constexpr int samples = 1 << 16;
  constexpr unsigned values = 200;
  unsigned* const drawn = managed<unsigned>(2 * samples);
  for_each(samples, [=] __device__(int index) {
    drawn[index] = rocrand_device::detail::discrete_alias(unsigned(index) << 16 | 1, *table);
    drawn[samples + index] = rocrand_device::detail::discrete_cdf(unsigned(index) << 16 | 1, *table);
  });
  for (const unsigned* method : {drawn, drawn + samples})
    for (unsigned value = 0; value < values; ++value) {
      const double share = double(std::count(method, method + samples, value)) / samples;
      EXPECT(std::abs(share - probability(value)) < 3e-4, "%u has %g", value, share);
    }
  must(hipFree(drawn));
}

int main() {
  compare_sobol_tables();

  const double weights[] = {1, 0, 5, 2};
  rocrand_discrete_distribution table;
  must(rocrand_create_discrete_distribution(weights, 4, 10, &table));
  compare_shares(table, [&](unsigned value) { return value - 10 < 4 ? weights[value - 10] / 8 : 0; });
  must(rocrand_destroy_discrete_distribution(table));

  for (const double mean : {1e-20, 0.5, 100.0}) {
    EXPECT(hiprandCreatePoissonDistribution(mean, &table) == 0);
    compare_shares(table, [&](unsigned value) {
      double probability = std::exp(-mean);
      for (unsigned k = 1; k <= value; ++k) probability *= mean / k;
      return probability;
    });
    EXPECT(hiprandDestroyDistribution(table) == 0);
  }
  return verdict();
}

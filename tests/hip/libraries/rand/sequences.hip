// Every generator and distribution gives the numbers of AMD's library, and of its device headers.
// needs: rocrand
// flags: -std=c++20 -lrocrand
// Its many kernels compile twice as fast in this tier, which computes the same values.
// env: ROSEHIP_TIER=cheap
#include <span>

#include "support/device_api.h"
#include "support/script.h"

// What the script gave with the host generators of librocrand 4.2.0, from Debian's package of ROCm 7.2.4. The digest is
// of the exact values. The others are summed with random weights, for each precision.
struct Record {
  rocrand_rng_type type;
  unsigned long long digest;
  double halves, floats, doubles;
};

constexpr Record records[] = {
    {ROCRAND_RNG_PSEUDO_XORWOW, 0x65cbd173fcac52a2, 53.44, 78.7609, 153.723611797},
    {ROCRAND_RNG_PSEUDO_MRG32K3A, 0x151565777144c9ce, 62.03, -61.1928, -158.096332590},
    {ROCRAND_RNG_PSEUDO_MRG31K3P, 0xfa44ba975dbfd1ac, 35.54, -120.7956, 196.495340810},
    {ROCRAND_RNG_PSEUDO_LFSR113, 0x511e27411d68ad54, 49.95, -47.9037, 14.668958084},
    {ROCRAND_RNG_PSEUDO_PHILOX4_32_10, 0x4920f306dade6e2d, 45.70, -19.1432, 125.487864313},
    {ROCRAND_RNG_PSEUDO_THREEFRY2_32_20, 0x13c09bd4e56321fa, 56.67, 33.2211, 2.897342628},
    {ROCRAND_RNG_PSEUDO_THREEFRY2_64_20, 0x6fc6dfa381faa6d2, 45.12, -12.0326, -177.702397343},
    {ROCRAND_RNG_PSEUDO_THREEFRY4_32_20, 0x2caa3dc7b19ded7a, 20.08, -83.7919, -86.194064240},
    {ROCRAND_RNG_PSEUDO_THREEFRY4_64_20, 0x1561293ae767393c, 35.01, 25.0934, -30.495793435},
    {ROCRAND_RNG_PSEUDO_MTGP32, 0x6e70a8f5c92eb7c6, 28.71, 56.4969, 157.031054749},
    {ROCRAND_RNG_PSEUDO_MT19937, 0x3b1b5aabd534bb4f, -26.05, 91.4721, 68.432007686},
    {ROCRAND_RNG_QUASI_SOBOL32, 0x70655fc097d6498b, -192.64, -74.2280, -397.659281435},
    {ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32, 0xa30f6a271523b7f7, -206.47, -30.8457, -128.163986440},
    {ROCRAND_RNG_QUASI_SOBOL64, 0xe86214a57029a586, -199.36, -78.4842, -241.388433167},
    {ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64, 0xf25195918130608f, -243.37, 46.6396, -112.565775602},
};

// AMD's host generator for MT19937 spoils the ends of an unaligned output. references.hip checks those.
template <class T> std::span<const T> trusted(rocrand_rng_type type, const std::vector<T>& values) {
  if (type != ROCRAND_RNG_PSEUDO_MT19937) return values;
  return values.size() > 6 ? std::span(values).subspan(3, values.size() - 6) : std::span<const T>();
}

void compare_with(const Record& record, Create create) {
  const rocrand_rng_type type = record.type;
  Digest digest;
  double sums[9] = {};
  std::minstd_rand weights;
  const auto exact = [&](const auto& values) {
    const auto part = trusted(type, values);
    digest.add(part.data(), part.size_bytes());
  };
  const auto rounded = [&](const auto& values) {
    for (const auto value : trusted(type, values)) sums[sizeof value] += double(value) * (weights() * 0x1p-30 - 1);
  };
  run_script(type, create, exact, rounded);
  EXPECT(digest.value == record.digest, "generator %d gives %#llx", type, digest.value);
  EXPECT(std::abs(sums[2] - record.halves) < 0.3, "generator %d gives %.2f", type, sums[2]);
  // AMD's inverse of the normal distribution loses digits near the mean.
  EXPECT(std::abs(sums[4] - record.floats) < (is_quasi_random(type) ? 0.05 : 0.001), "generator %d gives %.4f", type,
         sums[4]);
  EXPECT(std::abs(sums[8] - record.doubles) < 1e-8, "generator %d gives %.9f", type, sums[8]);
}

int main() {
  for (const Record& record : records) {
    compare_with(record, rocrand_create_generator);
    if (record.type == ROCRAND_RNG_PSEUDO_MT19937) continue;
    compare_with(record, record.type % 2 ? rocrand_create_generator_host : rocrand_create_generator_host_blocking);
  }
  compare_with_device_api();
  return verdict();
}

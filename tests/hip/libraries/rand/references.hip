// The engines agree with their authors' code, the C++ library and published values, in a wave64 process too.
// needs: rocrand
// arch: gfx90a
// flags: -std=c++20 -lrocrand
#include <Random123/philox.h>
#include <Random123/threefry.h>

#include "support/generator.h"

constexpr unsigned long long seed = 0x0123456789abcdef;

// rocRAND's Threefry with four words mixes them in another order than its authors', so it has no such reference.
template <class Cipher, class T>
void compare_cipher(rocrand_rng_type type, rocrand_status (*generate)(rocrand_generator, T*, size_t),
                    typename Cipher::key_type key) {
  constexpr size_t words = Cipher::ctr_type::static_size;
  const Generator generator(type);
  must(rocrand_set_seed(generator, seed));
  // The second run passes word 2^64.
  for (const unsigned long long offset : {0ull, ~0ull - 100}) {
    must(rocrand_set_offset(generator, offset));
    for (unsigned call = 0; call < 2; ++call) {
      const std::vector<T> found = generator.take(generate, 1001);
      for (size_t k = 0; k < found.size(); ++k) {
        const __uint128_t position = __uint128_t(offset) + call * found.size() + k;
        typename Cipher::ctr_type counter = {};
        counter.incr(static_cast<unsigned long long>(position / words));
        EXPECT(found[k] == Cipher()(counter, key)[position % words], "generator %d, word %zu", type, k);
      }
    }
  }
}

// The first of the 8,192 twisters is the standard one. Eight lanes share it, and each pass takes a word from each.
void compare_mersenne_twister() {
  constexpr size_t pass = 65536;
  std::mt19937 standard;
  std::vector<unsigned> words(2 * 624);
  for (unsigned& word : words) word = standard();

  const Generator generator(ROCRAND_RNG_PSEUDO_MT19937);
  must(rocrand_set_seed(generator, std::mt19937::default_seed));
  const std::vector<unsigned> round = generator.take(rocrand_generate, 78 * pass);
  std::vector<unsigned> found;
  for (size_t start = 0; start < round.size(); start += pass)
    found.insert(found.end(), &round[start], &round[start + 8]);
  EXPECT(std::is_permutation(found.begin(), found.end(), words.begin()));

  // The next round starts with its words 0 and 113. The second gives both edges, and the tail is backwards.
  const std::vector<unsigned char> bytes = generator.take(rocrand_generate_char, 7, 3);
  const auto byte = [&](size_t word, int index) { return static_cast<unsigned char>(words[624 + word] >> 8 * index); };
  const std::vector expected = {byte(113, 0), byte(0, 0),   byte(0, 1),  byte(0, 2),
                                byte(0, 3),   byte(113, 3), byte(113, 2)};
  EXPECT(bytes == expected);
}

// Joe and Kuo's sample: ten points in three dimensions, here in sixteenths.
void compare_sobol() {
  const unsigned sixteenths[] = {0, 8, 12, 4, 6, 14, 10, 2,  3,  11,  //
                                 0, 8, 4,  12, 6, 14, 2, 10, 5,  13,  //
                                 0, 8, 4,  12, 10, 2, 14, 6, 15, 7};
  for (const rocrand_rng_type type : {ROCRAND_RNG_QUASI_SOBOL32, ROCRAND_RNG_QUASI_SOBOL64}) {
    const Generator generator(type);
    must(rocrand_set_quasi_random_generator_dimensions(generator, 3));
    const std::vector<unsigned> found = generator.take(rocrand_generate, 30);
    for (size_t k = 0; k < found.size(); ++k) EXPECT(found[k] == sixteenths[k] << 28, "generator %d, %zu", type, k);
  }
}

// The first dimension is the point's Gray code, reversed. Sobol32 starts again after 2^32 points, and Sobol64 goes on.
void pass_point_2_to_the_32() {
  constexpr unsigned long long first = (1ull << 32) - 1000;
  const Generator narrow(ROCRAND_RNG_QUASI_SOBOL32);
  const Generator wide(ROCRAND_RNG_QUASI_SOBOL64);
  must(rocrand_set_offset(narrow, first));
  must(rocrand_set_offset(wide, first));
  const auto narrow_values = narrow.take(rocrand_generate, 2000);
  const auto wide_values = wide.take(rocrand_generate_long_long, 2000);
  for (unsigned long long point = first; point < first + 2000; ++point) {
    EXPECT(narrow_values[point - first] == __builtin_bitreverse32(unsigned(point) ^ unsigned(point) >> 1));
    EXPECT(wide_values[point - first] == __builtin_bitreverse64(point ^ point >> 1));
  }
}

int main() {
  const unsigned low = unsigned(seed);
  const unsigned high = seed >> 32;
  compare_cipher<r123::Philox4x32>(ROCRAND_RNG_PSEUDO_PHILOX4_32_10, rocrand_generate, {{low, high}});
  compare_cipher<r123::Threefry2x32>(ROCRAND_RNG_PSEUDO_THREEFRY2_32_20, rocrand_generate, {{low, high}});
  compare_cipher<r123::Threefry2x64>(ROCRAND_RNG_PSEUDO_THREEFRY2_64_20, rocrand_generate_long_long, {{seed, high}});
  compare_mersenne_twister();
  compare_sobol();
  pass_point_2_to_the_32();
  return verdict();
}

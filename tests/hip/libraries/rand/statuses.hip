// Bad arguments get AMD's statuses, and leave the output and the sequence alone.
// needs: rocrand hiprand
// flags: -std=c++20 -lhiprand -lrocrand
#include <hiprand/hiprand.h>

#include "support/generator.h"

constexpr rocrand_status type_error = ROCRAND_STATUS_TYPE_ERROR;
constexpr rocrand_status out_of_range = ROCRAND_STATUS_OUT_OF_RANGE;

void refuse_settings(Create create) {
  const bool is_on_host = create != rocrand_create_generator;
  for (const int number : {400, 401, 402, 403, 404, 405, 406, 407, 408, 409, 410, 411, 500, 501, 502, 504, 505}) {
    const auto type = rocrand_rng_type(number);
    const Generator generator(type, create);
    const auto expect = [&](rocrand_status found, bool is_allowed, rocrand_status refusal) {
      EXPECT(found == (is_allowed ? ROCRAND_STATUS_SUCCESS : refusal), "generator %d gives %d", type, found);
    };
    const bool is_quasi = type >= ROCRAND_RNG_QUASI_DEFAULT;
    const bool is_mt19937 = type == ROCRAND_RNG_PSEUDO_MT19937;
    expect(rocrand_set_seed(generator, 1), true, type_error);
    expect(rocrand_set_seed_uint4(generator, {1, 2, 3, 4}), type == ROCRAND_RNG_PSEUDO_LFSR113, type_error);
    expect(rocrand_set_offset(generator, 1), !is_mt19937 && type != ROCRAND_RNG_PSEUDO_MTGP32, type_error);
    expect(rocrand_set_quasi_random_generator_dimensions(generator, 20'000), is_quasi, type_error);
    for (const unsigned dimensions : {0, 20'001})
      expect(rocrand_set_quasi_random_generator_dimensions(generator, dimensions), false,
             is_quasi ? out_of_range : type_error);
    for (const auto ordering :
         {ROCRAND_ORDERING_PSEUDO_BEST, ROCRAND_ORDERING_PSEUDO_DEFAULT, ROCRAND_ORDERING_PSEUDO_LEGACY})
      expect(rocrand_set_ordering(generator, ordering), !is_quasi, out_of_range);
    expect(rocrand_set_ordering(generator, ROCRAND_ORDERING_PSEUDO_SEEDED), type <= ROCRAND_RNG_PSEUDO_XORWOW,
           out_of_range);
    expect(rocrand_set_ordering(generator, ROCRAND_ORDERING_PSEUDO_DYNAMIC), !is_quasi && !is_mt19937 && !is_on_host,
           out_of_range);
    expect(rocrand_set_ordering(generator, ROCRAND_ORDERING_QUASI_DEFAULT), is_quasi, out_of_range);
    expect(rocrand_set_ordering(generator, rocrand_ordering(0)), false, out_of_range);
  }
}

void refuse_requests(Create create) {
  unsigned long long* const output = managed<unsigned long long>(8);
  unsigned* const words = reinterpret_cast<unsigned*>(output);
  const Generator refusing(ROCRAND_RNG_QUASI_SOBOL32, create);
  const Generator undisturbed(ROCRAND_RNG_QUASI_SOBOL32, create);
  for (const Generator* generator : {&refusing, &undisturbed}) {
    must(rocrand_set_quasi_random_generator_dimensions(*generator, 2));
    generator->take(rocrand_generate, 6);
  }
  EXPECT(rocrand_generate_long_long(refusing, output, 3) == type_error);
  EXPECT(rocrand_generate(refusing, words, 3) == ROCRAND_STATUS_LENGTH_NOT_MULTIPLE);
  EXPECT(rocrand_generate_poisson(refusing, words, 3, 0) == out_of_range);
  EXPECT(rocrand_generate_poisson(refusing, words, 4, -1) == out_of_range);
  EXPECT(rocrand_set_quasi_random_generator_dimensions(refusing, 0) == out_of_range);
  // These succeed, and do nothing either.
  must(rocrand_generate(refusing, nullptr, 4));
  must(rocrand_set_seed(refusing, 5));
  must(rocrand_initialize_generator(refusing));
  must(hipDeviceSynchronize());
  EXPECT(std::count(output, output + 8, 0) == 8);
  EXPECT(refusing.take(rocrand_generate, 6) == undisturbed.take(rocrand_generate, 6));
  must(hipFree(output));
}

void refuse_other_arguments() {
  rocrand_generator generator = nullptr;
  EXPECT(rocrand_create_generator(&generator, rocrand_rng_type(503)) == type_error && !generator);
  EXPECT(rocrand_generate_poisson(nullptr, nullptr, 1, -1) == ROCRAND_STATUS_NOT_CREATED);
  EXPECT(rocrand_set_stream(nullptr, nullptr) == ROCRAND_STATUS_NOT_CREATED);
  must(rocrand_destroy_generator(nullptr));
  EXPECT(rocrand_get_version(nullptr) == out_of_range);

  rocrand_discrete_distribution table = nullptr;
  const double weight = 1;
  EXPECT(rocrand_create_poisson_distribution(0, &table) == out_of_range);
  EXPECT(rocrand_create_poisson_distribution(1, nullptr) == out_of_range);
  EXPECT(rocrand_create_discrete_distribution(&weight, 0, 0, &table) == out_of_range && !table);
  EXPECT(rocrand_destroy_discrete_distribution(nullptr) == out_of_range);
  const unsigned* vectors;
  EXPECT(rocrand_get_direction_vectors32(&vectors, ROCRAND_DIRECTION_VECTORS_64_JOEKUO6) == out_of_range);

  EXPECT(hiprandCreateGenerator(&generator, HIPRAND_RNG_TEST) == HIPRAND_STATUS_TYPE_ERROR);
  EXPECT(hiprandCreateGenerator(&generator, hiprandRngType_t(406)) == HIPRAND_STATUS_TYPE_ERROR);
  EXPECT(hiprandGenerate(nullptr, nullptr, 1) == HIPRAND_STATUS_NOT_INITIALIZED);
  EXPECT(hiprandSetGeneratorOrdering(nullptr, hiprandOrdering_t(0)) == HIPRAND_STATUS_TYPE_ERROR);
  int version;
  EXPECT(hiprandGetVersion(&version) == 0 && version == 400'200);
}

// AMD's library crashes on these, or has no defined answer.
void refuse_what_amd_does_not_check() {
  rocrand_generator generator;
  rocrand_discrete_distribution table;
  unsigned word;
  EXPECT(rocrand_create_generator(nullptr, ROCRAND_RNG_PSEUDO_DEFAULT) == out_of_range);
  EXPECT(rocrand_create_poisson_distribution(INFINITY, &table) == out_of_range);
  EXPECT(rocrand_create_discrete_distribution(nullptr, 1, 0, &table) == out_of_range);
  must(rocrand_create_generator_host(&generator, ROCRAND_RNG_PSEUDO_PHILOX4_32_10));
  EXPECT(rocrand_generate_poisson(generator, &word, 1, NAN) == out_of_range);
  EXPECT(rocrand_generate(generator, &word, SIZE_MAX) == out_of_range);
  EXPECT(rocrand_generate(generator, &word, SIZE_MAX / 16) == ROCRAND_STATUS_ALLOCATION_FAILED);
  must(rocrand_destroy_generator(generator));
  EXPECT(rocrand_generate(generator, &word, 1) == ROCRAND_STATUS_NOT_CREATED);
  EXPECT(rocrand_destroy_generator(generator) == ROCRAND_STATUS_NOT_CREATED);
}

int main() {
  refuse_settings(rocrand_create_generator_host_blocking);
  refuse_requests(rocrand_create_generator_host_blocking);
  refuse_other_arguments();
  refuse_settings(rocrand_create_generator);
  refuse_requests(rocrand_create_generator);
  refuse_what_amd_does_not_check();
  return verdict();
}

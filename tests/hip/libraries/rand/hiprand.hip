// Each of hipRAND's generators and functions is the matching one of rocRAND's.
// needs: rocrand hiprand
// flags: -std=c++20 -lhiprand -lrocrand
#include <hiprand/hiprand.h>

#include "support/generator.h"

template <auto function, class T, class... Parameters>
rocrand_status through(rocrand_generator generator, T* output, size_t count, Parameters... parameters) {
  return rocrand_status(function(generator, output, count, parameters...));
}

template <hiprandRngType_t type> rocrand_status create_as(rocrand_generator* generator, rocrand_rng_type) {
  return rocrand_status(hiprandCreateGeneratorHost(generator, type));
}

template <class T> bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return std::memcmp(a.data(), b.data(), a.size() * sizeof(T)) == 0;
}

struct Pair {
  Generator hip;
  Generator roc;

  template <auto hip_function, class T, class... Parameters>
  bool agree(rocrand_status (*roc_function)(rocrand_generator, T*, size_t, Parameters...),
             std::type_identity_t<Parameters>... parameters) const {
    return same_bytes(hip.take(through<hip_function, T, Parameters...>, 60, 0, parameters...),
                      roc.take(roc_function, 60, 0, parameters...));
  }
};

template <hiprandRngType_t hip_type> void compare_type(rocrand_rng_type roc_type) {
  const Pair pair = {Generator(roc_type, create_as<hip_type>), Generator(roc_type)};
  EXPECT(hiprandSetPseudoRandomGeneratorSeed(pair.hip, 1ull << 40) == 0 && hiprandGenerateSeeds(pair.hip) == 0);
  must(rocrand_set_seed(pair.roc, 1ull << 40));
  EXPECT(pair.agree<hiprandGenerateUniformDouble>(rocrand_generate_uniform_double), "generator %d", hip_type);
}

void compare_functions() {
  constexpr rocrand_rng_type type = ROCRAND_RNG_QUASI_SOBOL64;
  const Pair pair = {Generator(type, create_as<HIPRAND_RNG_QUASI_SOBOL64>), Generator(type)};
  EXPECT(hiprandSetGeneratorOrdering(pair.hip, HIPRAND_ORDERING_QUASI_DEFAULT) == 0);
  EXPECT(hiprandSetQuasiRandomGeneratorDimensions(pair.hip, 3) == 0 && hiprandSetGeneratorOffset(pair.hip, 77) == 0);
  must(rocrand_set_quasi_random_generator_dimensions(pair.roc, 3));
  must(rocrand_set_offset(pair.roc, 77));
  EXPECT(pair.agree<hiprandGenerateChar>(rocrand_generate_char));
  EXPECT(pair.agree<hiprandGenerateShort>(rocrand_generate_short));
  EXPECT(pair.agree<hiprandGenerate>(rocrand_generate));
  EXPECT(pair.agree<hiprandGenerateLongLong>(rocrand_generate_long_long));
  EXPECT(pair.agree<hiprandGenerateUniformHalf>(rocrand_generate_uniform_half));
  EXPECT(pair.agree<hiprandGenerateUniform>(rocrand_generate_uniform));
  EXPECT(pair.agree<hiprandGenerateNormalHalf>(rocrand_generate_normal_half, __half(1.0f), __half(0.5f)));
  EXPECT(pair.agree<hiprandGenerateNormal>(rocrand_generate_normal, 1, 0.5));
  EXPECT(pair.agree<hiprandGenerateNormalDouble>(rocrand_generate_normal_double, 1, 0.5));
  EXPECT(pair.agree<hiprandGenerateLogNormalHalf>(rocrand_generate_log_normal_half, __half(1.0f), __half(0.5f)));
  EXPECT(pair.agree<hiprandGenerateLogNormal>(rocrand_generate_log_normal, 1, 0.5));
  EXPECT(pair.agree<hiprandGenerateLogNormalDouble>(rocrand_generate_log_normal_double, 1, 0.5));
  EXPECT(pair.agree<hiprandGeneratePoisson>(rocrand_generate_poisson, 12));
}

int main() {
  compare_type<HIPRAND_RNG_PSEUDO_DEFAULT>(ROCRAND_RNG_PSEUDO_XORWOW);
  compare_type<HIPRAND_RNG_PSEUDO_XORWOW>(ROCRAND_RNG_PSEUDO_XORWOW);
  compare_type<HIPRAND_RNG_PSEUDO_MRG32K3A>(ROCRAND_RNG_PSEUDO_MRG32K3A);
  compare_type<HIPRAND_RNG_PSEUDO_MTGP32>(ROCRAND_RNG_PSEUDO_MTGP32);
  compare_type<HIPRAND_RNG_PSEUDO_MT19937>(ROCRAND_RNG_PSEUDO_MT19937);
  compare_type<HIPRAND_RNG_PSEUDO_PHILOX4_32_10>(ROCRAND_RNG_PSEUDO_PHILOX4_32_10);
  compare_type<HIPRAND_RNG_QUASI_DEFAULT>(ROCRAND_RNG_QUASI_SOBOL32);
  compare_type<HIPRAND_RNG_QUASI_SOBOL32>(ROCRAND_RNG_QUASI_SOBOL32);
  compare_type<HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL32>(ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL32);
  compare_type<HIPRAND_RNG_QUASI_SCRAMBLED_SOBOL64>(ROCRAND_RNG_QUASI_SCRAMBLED_SOBOL64);
  compare_functions();
  return verdict();
}

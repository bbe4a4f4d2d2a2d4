// ocml's functions of halves, which AMD's own hip_fp16.h calls, are within a unit in the last place for every input.
#include "support/digest.h"

bool is_close(_Float16 found, double exact) {
  const _Float16 expected = exact;
  return exact != exact ? found != found : std::abs(as<unsigned short>(found) - as<unsigned short>(expected)) <= 1;
}

template <class Compute> void check(const char* name, double (*exact)(double), Compute compute) {
  _Float16_2* results = reinterpret_cast<_Float16_2*>(result_buffer);
  for_each(every_pattern, [=] __device__(int index) { results[index] = compute(as<_Float16, short>(index)); });
  for (int index = 0; index < every_pattern; ++index) {
    const double x = as<_Float16, short>(index);
    EXPECT(is_close(results[index].x, exact(x)) && is_close(results[index].y, exact(x)), "%s of %a", name, x);
  }
}

#define CHECK(name, exact)                                                               \
  check(#name, [](double x) -> double { return exact; }, [] __device__(_Float16 x) {     \
    return _Float16_2{__ocml_##name##_f16(x), __ocml_##name##_2f16(_Float16_2{1, x}).y}; \
  })
#define CHECK_AGAINST_C(name) CHECK(name, name(x))

int main() {
  CHECK_AGAINST_C(sin);
  CHECK_AGAINST_C(cos);
  CHECK_AGAINST_C(exp);
  CHECK_AGAINST_C(exp2);
  CHECK_AGAINST_C(exp10);
  CHECK_AGAINST_C(log);
  CHECK_AGAINST_C(log2);
  CHECK_AGAINST_C(log10);
  CHECK_AGAINST_C(sqrt);
  CHECK_AGAINST_C(fabs);
  CHECK_AGAINST_C(ceil);
  CHECK_AGAINST_C(floor);
  CHECK_AGAINST_C(rint);
  CHECK_AGAINST_C(trunc);
  CHECK(rsqrt, 1 / sqrt(x));
  check("pown", [](double x) { return x * x * x; },
        [] __device__(_Float16 x) { return _Float16_2{__ocml_pown_f16(x, 3), __ocml_pown_f16(x, 3)}; });
  check("isinf", [](double x) { return std::isinf(x) * 1.0; }, [] __device__(_Float16 x) {
    return _Float16_2{_Float16(__ocml_isinf_f16(x)), _Float16(-__ocml_isinf_2f16(_Float16_2{1, x}).y)};
  });
  check("isnan", [](double x) { return std::isnan(x) * 1.0; }, [] __device__(_Float16 x) {
    return _Float16_2{_Float16(__ocml_isnan_f16(x)), _Float16(-__ocml_isnan_2f16(_Float16_2{1, x}).y)};
  });
  return verdict();
}

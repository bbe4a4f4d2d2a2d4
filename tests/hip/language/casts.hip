// A real number that is out of an integer's range converts as on an AMD GPU.
// variant: -O0
#include "support/check.h"

#include <climits>

struct Results {
  unsigned char byte;
  signed char signed_byte;
  unsigned short word;
  short signed_word;
};

template <class Real> void check() {
  constexpr int count = 5;
  const Real inputs[count] = {-1.5, 300.75, 70000, 1e10, -1e10};
  const Results expected[count] = {
      {255, -1, 0, -1}, {44, 44, 300, 300}, {112, 112, 4464, 4464}, {255, -1, 65535, -1}, {0, 0, 0, 0}};
  Real* xs = managed<Real>(count);
  std::copy(inputs, inputs + count, xs);
  Results* results = managed<Results>(count);
  for_each(count, [=] __device__(int i) {
    results[i] = {(unsigned char)xs[i], (signed char)xs[i], (unsigned short)xs[i], (short)xs[i]};
  });
  for (int i = 0; i < count; ++i) EXPECT(std::memcmp(&results[i], &expected[i], sizeof(Results)) == 0, "of %g", xs[i]);
}

// The last is a constant, which the compiler converts itself.
template <class Real> void check_words() {
  constexpr int count = 5;
  const Real inputs[count] = {-1.5, NAN, -1e10, 3e9, 1e10};
  const int2 expected[count] = {{-1, 0}, {0, 0}, {INT_MIN, 0}, {INT_MAX, int(3000000000u)}, {INT_MAX, -1}};
  Real* xs = managed<Real>(count);
  std::copy(inputs, inputs + count, xs);
  int2* results = managed<int2>(count);
  for_each(count - 1, [=] __device__(int i) {
    const auto convert = [](Real x) { return make_int2(int(x), unsigned(x)); };
    results[i] = convert(xs[i]);
    if (i == 0) results[count - 1] = convert(1e10);
  });
  for (int i = 0; i < count; ++i) EXPECT(results[i] == expected[i], "of %g", xs[i]);
}

int main() {
  check_words<float>();
  check_words<double>();
  check<float>();
  check<double>();
  return verdict();
}

// A real number that is out of a narrow integer's range converts as on an AMD GPU.
// variant: -O0
#include "support/check.h"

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

int main() {
  check<float>();
  check<double>();
  return verdict();
}

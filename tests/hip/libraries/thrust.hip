// rocThrust's vectors, algorithms and complex numbers.
// needs: rocprim thrust
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/reduce.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <algorithm>
#include <complex>
#include <numeric>

#include "../language/support/check.h"

constexpr int count = 100'003;

struct Spiral {
  __device__ thrust::complex<double> operator()(int step) const {
    return thrust::exp(thrust::complex<double>(-1e-3, 1e-2) * static_cast<double>(step));
  }
};

int main() {
  thrust::host_vector<int> keys(count);
  std::generate(keys.begin(), keys.end(), [] { return static_cast<int>(random_bits() % 2001) - 1000; });
  thrust::device_vector<int> on_device = keys;

  thrust::sort(on_device.begin(), on_device.end());
  std::sort(keys.begin(), keys.end());
  EXPECT(thrust::host_vector<int>(on_device) == keys);

  thrust::device_vector<thrust::complex<double>> points(count);
  thrust::transform(on_device.begin(), on_device.end(), points.begin(), Spiral());
  const thrust::complex<double> sum = thrust::reduce(points.begin(), points.end());
  std::complex<double> expected = 0;
  for (const double step : keys) expected += std::exp(std::complex<double>(-1e-3, 1e-2) * step);
  EXPECT(std::abs(std::complex<double>(sum) - expected) < 1e-6, "%g + %gi", sum.real(), sum.imag());
  return verdict();
}

// hipCUB's algorithms over a whole device. In a scan or a selection, each block waits for those before it.
// needs: rocprim hipcub
// arch: gfx1030 gfx90a
#include <hipcub/device/device_histogram.hpp>
#include <hipcub/device/device_reduce.hpp>
#include <hipcub/device/device_scan.hpp>
#include <hipcub/device/device_select.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

#include "../language/support/check.h"

constexpr int count = 300'007;
constexpr int bins = 10;

// The first call asks how much scratch memory the second needs.
template <class Algorithm> void run(Algorithm algorithm) {
  void* scratch = nullptr;
  size_t bytes = 0;
  must(algorithm(scratch, bytes));
  must(hipMalloc(&scratch, bytes));
  must(algorithm(scratch, bytes));
  must(hipDeviceSynchronize());
  must(hipFree(scratch));
}

struct IsOdd {
  __host__ __device__ bool operator()(int value) const { return value % 2 != 0; }
};

int main() {
  int* input = managed<int>(count);
  int* output = managed<int>(count);
  int* selected = managed<int>(1);
  std::generate_n(input, count, [] { return random_bits() % 1000; });
  std::vector<int> expected(count);

  run([&](void* scratch, size_t& bytes) { return hipcub::DeviceReduce::Sum(scratch, bytes, input, output, count); });
  EXPECT(*output == std::reduce(input, input + count));

  run([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceScan::InclusiveSum(scratch, bytes, input, output, count);
  });
  std::inclusive_scan(input, input + count, expected.begin());
  EXPECT(std::equal(expected.begin(), expected.end(), output));

  run([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceSelect::If(scratch, bytes, input, output, selected, count, IsOdd());
  });
  const auto end = std::copy_if(input, input + count, expected.begin(), IsOdd());
  EXPECT(std::equal(expected.begin(), end, output, output + *selected));

  run([&](void* scratch, size_t& bytes) {
    return hipcub::DeviceHistogram::HistogramEven(scratch, bytes, input, output, bins + 1, 0, 1000, count);
  });
  for (int bin = 0; bin < bins; ++bin) {
    EXPECT(output[bin] == std::count_if(input, input + count, [bin](int value) { return value / 100 == bin; }));
  }
  return verdict();
}

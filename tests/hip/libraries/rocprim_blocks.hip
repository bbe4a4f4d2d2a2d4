// rocPRIM's collectives of a wave and of a block, which use AMD's lane moves directly.
// needs: rocprim
// arch: gfx1030 gfx90a
#include <rocprim/block/block_histogram.hpp>
#include <rocprim/block/block_radix_sort.hpp>
#include <rocprim/block/block_reduce.hpp>
#include <rocprim/block/block_scan.hpp>
#include <rocprim/block/block_sort.hpp>
#include <rocprim/warp/warp_reduce.hpp>
#include <rocprim/warp/warp_scan.hpp>
#include <rocprim/warp/warp_sort.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

#include "../language/support/check.h"

constexpr int threads = 128;
constexpr int logical_wave = 32;
constexpr int bins = 16;

struct Answers {
  int wave_sum[threads / logical_wave];
  double wave_scan[threads];
  int wave_sorted[threads];
  int block_sum;
  int block_scan[threads];
  int radix_sorted[threads];
  int merge_sorted[threads];
  unsigned histogram[bins];
};

__global__ __launch_bounds__(threads) void in_waves(const int* input, Answers* answers) {
  using Reduce = rocprim::warp_reduce<int, logical_wave>;
  using Scan = rocprim::warp_scan<double, logical_wave>;
  __shared__ Reduce::storage_type reduce_storage[threads / logical_wave];
  __shared__ Scan::storage_type scan_storage[threads / logical_wave];
  const int thread = threadIdx.x;
  const int wave = thread / logical_wave;
  int value = input[thread];

  int sum;
  Reduce().reduce(value, sum, reduce_storage[wave]);
  if (thread % logical_wave == 0) answers->wave_sum[wave] = sum;
  Scan().inclusive_scan(value, answers->wave_scan[thread], scan_storage[wave]);
  rocprim::warp_sort<int, logical_wave>().sort(value);
  answers->wave_sorted[thread] = value;
}

__global__ __launch_bounds__(threads) void in_the_block(const int* input, Answers* answers) {
  const int thread = threadIdx.x;
  const int value = input[thread];

  int sum;
  rocprim::block_reduce<int, threads>().reduce(value, sum);
  if (thread == 0) answers->block_sum = sum;
  rocprim::block_scan<int, threads>().exclusive_scan(value, answers->block_scan[thread], 0);

  int keys[] = {value};
  rocprim::block_radix_sort<int, threads, 1>().sort(keys);
  answers->radix_sorted[thread] = keys[0];

  int key = value;
  rocprim::block_sort<int, threads, 1, rocprim::empty_type, rocprim::block_sort_algorithm::merge_sort>().sort(key);
  answers->merge_sorted[thread] = key;

  __shared__ unsigned counts[bins];
  unsigned bin[] = {static_cast<unsigned>(value) % bins};
  rocprim::block_histogram<unsigned, threads, 1, bins>().histogram(bin, counts);
  __syncthreads();
  if (thread < bins) answers->histogram[thread] = counts[thread];
}

int main() {
  int* input = managed<int>(threads);
  std::generate_n(input, threads, [] { return static_cast<int>(random_bits() % 2001) - 1000; });
  Answers* answers = managed<Answers>(1);
  in_waves<<<1, threads>>>(input, answers);
  in_the_block<<<1, threads>>>(input, answers);
  must(hipDeviceSynchronize());

  for (int first = 0; first < threads; first += logical_wave) {
    std::vector<int> wave(input + first, input + first + logical_wave);
    std::vector<int> sums(logical_wave);
    std::inclusive_scan(wave.begin(), wave.end(), sums.begin());
    EXPECT(answers->wave_sum[first / logical_wave] == sums.back());
    EXPECT(std::equal(sums.begin(), sums.end(), answers->wave_scan + first));
    std::sort(wave.begin(), wave.end());
    EXPECT(std::equal(wave.begin(), wave.end(), answers->wave_sorted + first));
  }

  std::vector<int> expected(threads);
  std::exclusive_scan(input, input + threads, expected.begin(), 0);
  EXPECT(std::equal(expected.begin(), expected.end(), answers->block_scan));
  EXPECT(answers->block_sum == std::reduce(input, input + threads));
  std::sort(input, input + threads);
  EXPECT(std::equal(input, input + threads, answers->radix_sorted));
  EXPECT(std::equal(input, input + threads, answers->merge_sorted));
  for (unsigned bin = 0; bin < bins; ++bin) {
    const auto is_in_bin = [bin](unsigned value) { return value % bins == bin; };
    EXPECT(answers->histogram[bin] == std::count_if(input, input + threads, is_in_bin), "bin %u", bin);
  }
  return verdict();
}

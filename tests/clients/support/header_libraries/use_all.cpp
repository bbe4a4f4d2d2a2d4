// One kernel that uses each of the header libraries.
#include <hip/hip_runtime.h>
#include <hiprand/hiprand.h>
#include <hiprand/hiprand_kernel.h>
#include <thrust/complex.h>

#include <cstdio>
#include <hipcub/block/block_scan.hpp>
#include <rocprim/block/block_reduce.hpp>

constexpr int threads = 64;

__global__ void use_all(float* results) {
  using Scan = hipcub::BlockScan<int, threads>;
  __shared__ Scan::TempStorage storage;
  int rank, total;
  Scan(storage).InclusiveSum(1, rank);
  rocprim::block_reduce<int, threads>().reduce(rank, total);
  if (threadIdx.x == 0) {
    hiprandStatePhilox4_32_10_t state;
    hiprand_init(0, 0, 0, &state);
    results[0] = total;
    results[1] = thrust::norm(thrust::complex<float>(3, 4));
    // This is the first word of Philox's published test vector for a zero key and counter.
    results[2] = hiprand(&state) == 0x6627e8d5;
  }
}

int main() {
  float* results;
  if (hipMallocManaged(&results, 3 * sizeof(float)) != hipSuccess) return 1;
  use_all<<<1, threads>>>(results);
  if (hipDeviceSynchronize() != hipSuccess) return 1;
  if (results[0] != threads * (threads + 1) / 2 || results[1] != 25 || results[2] != 1) return 2;
  // RAND's targets bring their libraries too.
  int version;
  if (hiprandGetVersion(&version) != 0 || rocrand_get_version(&version) != 0) return 3;
  puts("ok");
}

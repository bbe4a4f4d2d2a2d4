// What ROCm 7.2 lacks of CUDA's cooperative groups is refused here.
// build-error: no member named 'block_rank'
// build-error: no member named 'dim_threads'
// build-error: for any other group, write tiled_partition(group, size)
// build-error: no matching function for call to '__shfl'
#include <hip/hip_cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ unsigned block_rank() { return cg::this_grid().block_rank(); }
__device__ dim3 block_size() { return cg::this_thread_block().dim_threads(); }
__device__ void tile_of_the_grid() { cg::tiled_partition<4>(cg::this_grid()); }
__device__ float2 shuffled(float2 value) { return cg::tiled_partition<4>(cg::this_thread_block()).shfl(value, 0); }

int main() {}

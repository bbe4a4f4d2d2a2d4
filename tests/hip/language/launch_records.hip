// Kernels read AMD's dispatch packet and implicit arguments, however the pointer reaches the load.
// arch: gfx1030 gfx90a
// variant: -O0
#include "support/check.h"

struct Packet {
  uint16_t header, dimensions, block[3], reserved;
  uint32_t threads[3], private_bytes, shared_bytes;
};

__device__ __noinline__ const Packet* packet() { return (const Packet*)__builtin_amdgcn_dispatch_ptr(); }

struct Seen {
  Packet copy;
  unsigned block_by_index, blocks_by_index, static_bytes;
};

__global__ void look(Seen* seen, int axis) {
  __shared__ int tile[64];
  tile[threadIdx.x] = axis;
  __syncthreads();
  if (threadIdx.x + threadIdx.y + threadIdx.z + blockIdx.x + blockIdx.y + blockIdx.z != 0) return;
  seen->copy = *packet();
  seen->block_by_index = packet()->block[tile[1]];
  auto implicit = (const uint32_t*)__builtin_amdgcn_implicitarg_ptr();
  seen->blocks_by_index = implicit[axis];
  seen->static_bytes = __builtin_amdgcn_groupstaticsize();
}

int main() {
  Seen* seen = managed<Seen>(1);
  look<<<dim3(3, 7, 2), dim3(40, 5, 2), 100>>>(seen, 1);
  must(hipDeviceSynchronize());
  const Packet& copy = seen->copy;
  EXPECT(copy.dimensions == 3 && copy.block[0] == 40 && copy.block[1] == 5 && copy.block[2] == 2);
  EXPECT(copy.threads[0] == 120 && copy.threads[1] == 35 && copy.threads[2] == 4);
  EXPECT(seen->static_bytes == 256 && copy.shared_bytes == 356, "%u %u", seen->static_bytes, copy.shared_bytes);
  EXPECT(seen->block_by_index == 5 && seen->blocks_by_index == 7);
  return verdict();
}

// What only a CPU device has: xnack, pages on the host, and grids past the stated limits, as AMD's GPUs have.
// cpu-only: an NVIDIA GPU has none of these
// arch: gfx90a
// env: HSA_XNACK=1
// env: HSA_XNACK=0
#include "../streams/support/gate.h"

__global__ void note_last_block(unsigned* last) {
  if (blockIdx.y + 1 == gridDim.y) *last = blockIdx.y;
}

int main() {
  hipDeviceProp_t all;
  OK(hipGetDeviceProperties(&all, 0));
  const char* name = *std::getenv("HSA_XNACK") == '1' ? "gfx90a:sramecc+:xnack+" : "gfx90a:sramecc+:xnack-";
  EXPECT(std::strcmp(all.gcnArchName, name) == 0);

  hipMemAllocationProp wanted = {}, read;
  wanted.type = hipMemAllocationTypePinned;
  wanted.location.type = hipMemLocationTypeHost;
  const hipMemAccessDesc grant = {wanted.location, hipMemAccessFlagsProtReadWrite};
  hipMemGenericAllocationHandle_t pages;
  size_t bytes;
  void* start;
  OK(hipMemGetAllocationGranularity(&bytes, &wanted, hipMemAllocationGranularityMinimum));
  OK(hipMemCreate(&pages, bytes, &wanted, 0));
  OK(hipMemAddressReserve(&start, bytes, 0, nullptr, 0));
  OK(hipMemMap(start, bytes, 0, pages, 0));
  OK(hipMemSetAccess(start, bytes, &grant, 1));
  OK(hipMemGetAllocationPropertiesFromHandle(&read, pages));
  EXPECT(read.location.type == hipMemLocationTypeHost);

  unsigned* last = static_cast<unsigned*>(start);
  note_last_block<<<dim3(1, all.maxGridSize[1] + 5), 1>>>(last);
  OK(hipGetLastError());
  OK(hipDeviceSynchronize());
  EXPECT(*last == all.maxGridSize[1] + 4u);

  const unsigned* zero = on_device<unsigned>();
  EXPECT(Gate(0).holds_back([&] { OK(hipMemcpy(last, zero, 4, hipMemcpyDeviceToHost)); }) && *last == 0);
  EXPECT(Gate(0).holds_back([&] { OK(hipMemsetD32(last, 3, 1)); }) && *last == 3);
  return verdict();
}

// One device: what it says about itself, its context, its limits, and a reset.
// flags: -Wno-deprecated-declarations
#include "../streams/support/gate.h"

static void every_way_to_ask_agrees() {
  hipDeviceProp_t all;
  char name[256], bus[16];
  size_t bytes;
  hipUUID uuid;
  int major, minor, device = -1, most;
  OK(hipGetDeviceProperties(&all, 0));
  OK(hipDeviceGetName(name, sizeof name, 0));
  OK(hipDeviceTotalMem(&bytes, 0));
  OK(hipDeviceGetUuid(&uuid, 0));
  OK(hipDeviceComputeCapability(&major, &minor, 0));
  OK(hipDeviceGetAttribute(&most, hipDeviceAttributeMaxGridDimY, 0));
  OK(hipDeviceGetPCIBusId(bus, sizeof bus, 0));
  OK(hipDeviceGetByPCIBusId(&device, bus));
  EXPECT(std::strcmp(name, all.name) == 0 && bytes == all.totalGlobalMem && std::memcmp(&uuid, &all.uuid, 16) == 0);
  EXPECT(major == 10 && minor == 3 && device == 0 && most == all.maxGridSize[1] && most <= 65536);
}

static void a_context_is_its_device() {
  hipCtx_t primary, created, current;
  unsigned flags;
  int is_active = 0, device = -1;
  OK(hipDevicePrimaryCtxRetain(&primary, 0));
  OK(hipDevicePrimaryCtxSetFlags(0, hipDeviceScheduleYield));
  OK(hipDevicePrimaryCtxGetState(0, &flags, &is_active));
  EXPECT(is_active && flags == hipDeviceScheduleYield);
  OK(hipCtxCreate(&created, 0, 0));
  OK(hipCtxGetDevice(&device));
  int* number = on_device();
  append(0, number, 3);
  OK(hipCtxSynchronize());
  OK(hipStreamQuery(0));
  OK(hipCtxPopCurrent(&current));
  EXPECT(device == 0 && current == created && fetched(number) == 3);
  RETURNS(hipCtxPopCurrent(&current), hipErrorInvalidContext);
  RETURNS(hipCtxPushCurrent(reinterpret_cast<hipCtx_t>(&flags)), hipErrorInvalidContext);
  OK(hipDevicePrimaryCtxRelease(0));
}

static void a_larger_heap_holds_a_larger_block() {
  size_t bytes = 0;
  OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 64 << 20));
  OK(hipDeviceGetLimit(&bytes, hipLimitMallocHeapSize));
  bool* has_fit = managed<bool>(1);
  for_each(1, [=] __device__(int) {
    void* volatile block = malloc(32 << 20);
    *has_fit = block != nullptr;
    free(block);
  });
  EXPECT(bytes == 64 << 20 && *has_fit);
}

static void a_reset_destroys_streams_and_memory() {
  int* old = on_device();
  const hipStream_t stream = new_stream();
  unsigned flags = 1;
  append(stream, old, 1);
  OK(hipDeviceReset());
  RETURNS(hipStreamQuery(stream), hipErrorContextIsDestroyed);
  INVALID(hipFree(old));
  OK(hipGetDeviceFlags(&flags));
  int* number = on_device();
  append(hipStreamPerThread, number, 2);
  EXPECT(flags == 0 && fetched(number) == 2);
}

int main() {
  every_way_to_ask_agrees();
  a_context_is_its_device();
  a_larger_heap_holds_a_larger_block();
  a_reset_destroys_streams_and_memory();
  return verdict();
}

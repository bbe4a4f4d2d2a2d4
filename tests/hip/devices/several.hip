// Several devices, and the settings that choose them.
// cpu-only: it needs three devices, and forks
// env: ROSEHIP_DEVICES=cpu:3
// env: ROSEHIP_DEVICES=cpu:3 ROSEHIP_THREADS=1
// output: ROSEHIP_THREADS is "many"
#include <hip/hip_cooperative_groups.h>

#include "../cpu/support/children.h"
#include "../streams/support/gate.h"

__device__ int counter;

__global__ void meet(int* arrivals, int* views) {
  const auto grids = cooperative_groups::this_multi_grid();
  atomicAdd(arrivals, 1);
  grids.sync();
  if (grids.size() == 3 * 64) views[grids.thread_rank()] = *arrivals;
}

static hipDeviceProp_t properties_of(int device) {
  hipDeviceProp_t properties;
  must(hipGetDeviceProperties(&properties, device));
  return properties;
}

static void each_device_has_its_own_streams_and_variables() {
  int* number = pinned();
  const hipStream_t on_first = new_stream();
  const hipEvent_t event = new_event();
  const int five = 5;
  OK(hipMemcpyToSymbol(counter, &five, sizeof five));
  Gate gate(on_first);
  append(on_first, number, 2);
  OK(hipEventRecord(event, on_first));

  OK(hipSetDevice(1));
  int value = -1;
  std::thread([&] { OK(hipGetDevice(&value)); }).join();
  EXPECT(value == 0);
  OK(hipMemcpyFromSymbol(&value, counter, sizeof value));
  EXPECT(value == 0);
  append(0, number, 1);
  OK(hipDeviceSynchronize());
  RETURNS(hipEventRecord(event, 0), hipErrorInvalidHandle);
  int digit = 9;
  void* arguments[] = {&number, &digit};
  RETURNS(hipExtLaunchKernel(reinterpret_cast<const void*>(append_digit), 1, 1, arguments, 0, 0, nullptr, event, 0),
          hipErrorInvalidHandle);
  OK(hipStreamWaitEvent(0, event, 0));
  append(0, number, 3);
  EXPECT(gate.holds_back([] { OK(hipDeviceSynchronize()); }));
  EXPECT(*number == 123);
  RETURNS(hipSetDevice(3), hipErrorInvalidDevice);
}

static void a_copy_follows_the_work_of_the_memorys_owner() {
  OK(hipSetDevice(0));
  int *number = on_device(), value = 0;
  Gate gate(0);
  append(0, number, 6);
  OK(hipSetDevice(1));
  EXPECT(gate.holds_back([&] { value = fetched(number); }) && value == 6);
}

static void peers_copy_and_a_reset_spares_the_others() {
  OK(hipSetDevice(0));
  int* kept = on_device();
  OK(hipSetDevice(1));
  int* lost = on_device();
  const hipStream_t stream = new_stream();
  OK(hipDeviceEnablePeerAccess(0, 0));
  RETURNS(hipDeviceEnablePeerAccess(0, 0), hipErrorPeerAccessAlreadyEnabled);
  append(hipStreamPerThread, lost, 7);
  OK(hipMemcpyPeer(kept, 0, lost, 1, sizeof(int)));
  OK(hipDeviceReset());
  INVALID(hipFree(lost));
  RETURNS(hipStreamQuery(stream), hipErrorContextIsDestroyed);
  RETURNS(hipDeviceDisablePeerAccess(0), hipErrorPeerAccessNotEnabled);
  append(hipStreamPerThread, kept, 8);
  EXPECT(fetched(kept) == 78);

  hipCtx_t context;
  hipDevice_t device = -1;
  OK(hipCtxCreate(&context, 0, 2));
  OK(hipCtxGetDevice(&device));
  EXPECT(device == 2);
  OK(hipCtxPopCurrent(&context));
  OK(hipGetDevice(&device));
  EXPECT(device == 1);
}

static void grids_on_all_devices_meet() {
  int *arrivals = managed<int>(1), *views = managed<int>(3 * 64);
  void* arguments[] = {&arrivals, &views};
  hipLaunchParams launches[3];
  for (int device = 0; device < 3; ++device) {
    OK(hipSetDevice(device));
    launches[device] = {reinterpret_cast<void*>(meet), 1, 64, arguments, 0, new_stream()};
  }
  for (int round = 1; round <= 2; ++round) {
    OK(hipLaunchCooperativeKernelMultiDevice(launches, 3, 0));
    OK(hipDeviceSynchronize());
    for (int i = 0; i < 3 * 64; ++i) EXPECT(views[i] == round * 3 * 64);
  }
  // The grids need not have one shape. A new leader takes over the old one's barrier.
  OK(hipStreamDestroy(launches[0].stream));
  OK(hipSetDevice(0));
  launches[0].stream = new_stream();
  OK(hipSetDevice(2));
  launches[0].blockDim = 16;
  launches[1].gridDim = 2;
  launches[1].blockDim = dim3(8, 7);
  OK(hipLaunchCooperativeKernelMultiDevice(launches, 3, 0));
  OK(hipDeviceSynchronize());
  for (int i = 0; i < 3 * 64; ++i) EXPECT(views[i] == 3 * 3 * 64);
  launches[2].stream = launches[0].stream;
  RETURNS(hipLaunchCooperativeKernelMultiDevice(launches, 3, 0), hipErrorInvalidDevice);
}

static void attributes_agree_with_properties() {
  const hipDeviceProp_t properties = properties_of(2);
  int value = 0;
  char bus[16];
  OK(hipDeviceGetAttribute(&value, hipDeviceAttributeMultiprocessorCount, 2));
  EXPECT(value == properties.multiProcessorCount && value > 0);
  EXPECT(std::strcmp(properties.gcnArchName, "gfx1030") == 0 && properties.warpSize == 32);
  EXPECT(properties.major == 10 && properties.minor == 3 && properties.arch.hasDoubles && !properties.arch.hasDynamicParallelism);
  OK(hipDeviceGetPCIBusId(bus, sizeof bus, 2));
  OK(hipDeviceGetByPCIBusId(&value, bus));
  EXPECT(value == 2);
  INVALID(hipDeviceGetAttribute(&value, hipDeviceAttributeVendorSpecificBegin, 0));
}

// A child starts afresh, so it reads the settings again.
template <class Body> void with_setting(const char* name, const char* value, Body body) {
  EXPECT(0 == in_child([&] {
    setenv(name, value, 1);
    body();
  }), "%s=%s", name, value);
}

static void settings_choose_the_devices() {
  const hipUUID third = properties_of(2).uuid;
  const hipStream_t inherited = new_stream();
  int count = -1;
  with_setting("HIP_VISIBLE_DEVICES", "2,0,7,1", [&] {
    OK(hipGetDeviceCount(&count));
    EXPECT(count == 2 && std::memcmp(properties_of(0).uuid.bytes, third.bytes, sizeof third) == 0);
    RETURNS(hipStreamQuery(inherited), hipErrorContextIsDestroyed);
  });
  with_setting("HIP_VISIBLE_DEVICES", "-1", [&] {
    RETURNS(hipGetDeviceCount(&count), hipErrorNoDevice);
    EXPECT(count == 0);
  });
  with_setting("ROSEHIP_THREADS", "many", [] { RETURNS(hipInit(0), hipErrorNotInitialized); });
  with_setting("HIP_LAUNCH_BLOCKING", "1", [] {
    int* number = pinned();
    EXPECT(Gate(0).holds_back([&] { append(0, number, 1); }) && *number == 1);
  });
  for (const char* bits : {"1", "2", "3"}) {
    with_setting("AMD_SERIALIZE_KERNEL", bits, [] {
      int* number = pinned();
      EXPECT(Gate(0).holds_back([&] { append(0, number, 1); }));
    });
    with_setting("AMD_SERIALIZE_COPY", bits, [] {
      int *to = on_device(), *from = on_device();
      EXPECT(Gate(0).holds_back([&] { OK(hipMemcpyAsync(to, from, sizeof *to, hipMemcpyDefault)); }));
      EXPECT(Gate(0).holds_back([&] { OK(hipMemsetAsync(to, 1, sizeof *to)); }));
    });
  }
}

static void valid_devices_hold_until_one_is_chosen() {
  const auto current_after_allowing = [](int allowed) {
    int current = -1;
    OK(hipSetValidDevices(&allowed, 1));
    OK(hipGetDevice(&current));
    return current;
  };
  EXPECT(current_after_allowing(2) == 2 && current_after_allowing(1) == 1);
  OK(hipSetDevice(0));
  EXPECT(current_after_allowing(2) == 0);
}

int main() {
  valid_devices_hold_until_one_is_chosen();
  each_device_has_its_own_streams_and_variables();
  a_copy_follows_the_work_of_the_memorys_owner();
  peers_copy_and_a_reset_spares_the_others();
  grids_on_all_devices_meet();
  attributes_agree_with_properties();
  OK(hipSetDevice(0));
  settings_choose_the_devices();
  return verdict();
}

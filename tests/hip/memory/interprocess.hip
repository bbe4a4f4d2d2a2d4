// Two processes share allocations, a pool's allocation and an event.
#include <vector>

#include "../cpu/support/children.h"

static const Channel to_guest, to_owner;
constexpr int COUNTS[] = {1000, 3 << 20};

__global__ void add(int* values, int count, int amount) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) values[i] += amount;
}

static bool all_are(const int* values, int count, int expected) {
  std::vector<int> got(count);
  must(hipMemcpy(got.data(), values, count * sizeof(int), hipMemcpyDeviceToHost));
  return got == std::vector<int>(count, expected);
}

static void own_memory(int count) {
  int *neighbour, *values;
  for (int** memory : {&neighbour, &values}) {
    must(hipMalloc(memory, count * sizeof(int)));
    must(hipMemsetD32(*memory, 5, count));
    add<<<256, 256>>>(*memory, count, 1);
  }
  hipIpcMemHandle_t handle;
  must(hipIpcGetMemHandle(&handle, values));
  must(hipDeviceSynchronize());
  void* again;
  EXPECT(hipIpcOpenMemHandle(&again, handle, hipIpcMemLazyEnablePeerAccess) == hipErrorInvalidContext);
  EXPECT(hipIpcCloseMemHandle(values) == hipErrorInvalidValue);
  to_guest.send(handle);
  to_owner.receive<bool>();
  EXPECT(all_are(values, count, 16) && all_are(neighbour, count, 6));
  must(hipFree(values));
  EXPECT(hipIpcGetMemHandle(&handle, values) == hipErrorInvalidValue);
}

static void borrow_memory(int count) {
  const auto handle = to_guest.receive<hipIpcMemHandle_t>();
  void *values, *again;
  must(hipIpcOpenMemHandle(&values, handle, hipIpcMemLazyEnablePeerAccess));
  must(hipIpcOpenMemHandle(&again, handle, hipIpcMemLazyEnablePeerAccess));
  EXPECT(again == values && hipFree(values) == hipErrorInvalidValue);
  must(hipIpcCloseMemHandle(again));
  add<<<256, 256>>>(static_cast<int*>(values), count, 10);
  must(hipIpcCloseMemHandle(values));
  EXPECT(hipIpcCloseMemHandle(values) == hipErrorInvalidValue);
  EXPECT(hipIpcOpenMemHandle(&again, {}, hipIpcMemLazyEnablePeerAccess) == hipErrorInvalidValue);
  to_owner.send(true);
}

static void own_event() {
  hipEvent_t event, plain;
  hipIpcEventHandle_t handle;
  must(hipEventCreate(&plain));
  EXPECT(hipIpcGetEventHandle(&handle, plain) == hipErrorInvalidHandle);
  must(hipEventCreateWithFlags(&event, hipEventInterprocess | hipEventDisableTiming));
  must(hipIpcGetEventHandle(&handle, event));
  must(hipLaunchHostFunc(0, [](void*) { to_owner.receive<bool>(); }, nullptr));
  must(hipEventRecord(event));
  to_guest.send(handle);
  must(hipEventSynchronize(event));

  // Now the guest records it, behind a stream that this process releases.
  to_guest.send(true);
  to_owner.receive<bool>();
  EXPECT(hipEventQuery(event) == hipErrorNotReady);
  to_guest.send(true);
  must(hipEventSynchronize(event));
}

static void borrow_event() {
  hipEvent_t event;
  must(hipIpcOpenEventHandle(&event, to_guest.receive<hipIpcEventHandle_t>()));
  must(hipStreamWaitEvent(0, event));
  EXPECT(hipEventQuery(event) == hipErrorNotReady && hipStreamQuery(0) == hipErrorNotReady);
  to_owner.send(true);
  must(hipStreamSynchronize(0));
  must(hipEventQuery(event));

  to_guest.receive<bool>();
  must(hipLaunchHostFunc(0, [](void*) { to_guest.receive<bool>(); }, nullptr));
  must(hipEventRecord(event));
  to_owner.send(true);
  must(hipDeviceSynchronize());
}

static hipMemPool_t exportable_pool() {
  hipMemPoolProps properties = {};
  properties.allocType = hipMemAllocationTypePinned;
  properties.handleTypes = hipMemHandleTypePosixFileDescriptor;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemPool_t pool;
  must(hipMemPoolCreate(&pool, &properties));
  return pool;
}

static void own_pool() {
  void* values;
  hipMemPoolPtrExportData data;
  must(hipMallocAsync(&values, 400, 0));
  EXPECT(hipMemPoolExportPointer(&data, values) == hipErrorInvalidValue);
  must(hipMallocFromPoolAsync(&values, 400, exportable_pool(), 0));
  must(hipMemsetD32(values, 1, 100));
  must(hipDeviceSynchronize());
  must(hipMemPoolExportPointer(&data, values));
  to_guest.send(data);
  to_owner.receive<bool>();
  EXPECT(all_are(static_cast<int*>(values), 100, 3));
}

static void borrow_pool() {
  int file;
  hipMemPool_t pool;
  must(hipMemPoolExportToShareableHandle(&file, exportable_pool(), hipMemHandleTypePosixFileDescriptor, 0));
  must(hipMemPoolImportFromShareableHandle(&pool, &file, hipMemHandleTypePosixFileDescriptor, 0));
  auto data = to_guest.receive<hipMemPoolPtrExportData>();
  void* values;
  must(hipMemPoolImportPointer(&values, pool, &data));
  add<<<256, 256>>>(static_cast<int*>(values), 100, 2);
  must(hipFreeAsync(values, 0));
  must(hipDeviceSynchronize());
  to_owner.send(true);
}

int main() {
  const pid_t guest = start_child([] {
    for (int count : COUNTS) borrow_memory(count);
    borrow_event();
    borrow_pool();
  });
  // If the guest dies, reading ends too.
  close(to_owner.ends[1]);
  for (int count : COUNTS) own_memory(count);
  own_event();
  own_pool();
  EXPECT(ending_of(guest) == 0);
  return verdict();
}

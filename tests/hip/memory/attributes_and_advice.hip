// What an address says about itself, advice and prefetches, and the pool that each location uses.
#include "../streams/support/gate.h"

template <class Value> Value attribute_of(const void* address, hipPointer_attribute name) {
  Value value{};
  must(hipPointerGetAttribute(&value, name, const_cast<void*>(address)));
  return value;
}

static int range_attribute(const void* start, size_t bytes, hipMemRangeAttribute name) {
  int value;
  must(hipMemRangeGetAttribute(&value, sizeof value, name, start, bytes));
  return value;
}

static void an_address_knows_its_allocation() {
  char* plain = on_device<char>(1000);
  hipCtx_t context;
  hipDeviceptr_t start;
  size_t bytes;
  OK(hipCtxGetCurrent(&context));
  OK(hipMemGetAddressRange(&start, &bytes, plain + 999));
  EXPECT(start == plain && bytes == 1000);
  EXPECT(attribute_of<hipCtx_t>(plain + 5, HIP_POINTER_ATTRIBUTE_CONTEXT) == context);
  EXPECT(attribute_of<void*>(plain + 5, HIP_POINTER_ATTRIBUTE_RANGE_START_ADDR) == plain);
  EXPECT(attribute_of<int>(plain, HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE));
  EXPECT(!attribute_of<int>(pinned(), HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE));
  for (const auto refused : {HIP_POINTER_ATTRIBUTE_MEMPOOL_HANDLE, HIP_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES,
                             HIP_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE, HIP_POINTER_ATTRIBUTE_P2P_TOKENS})
    RETURNS(hipPointerGetAttribute(&start, refused, plain), hipErrorNotSupported);
  INVALID(hipPointerGetAttribute(&context, HIP_POINTER_ATTRIBUTE_CONTEXT, &bytes));
}

static void a_device_has_a_current_pool() {
  hipMemPoolProps properties = {};
  properties.allocType = hipMemAllocationTypePinned;
  properties.handleTypes = hipMemHandleTypePosixFileDescriptor;
  properties.location = {hipMemLocationTypeDevice, 0};
  hipMemPool_t pool, current, first;
  void* memory;
  OK(hipMemPoolCreate(&pool, &properties));
  OK(hipDeviceSetMemPool(0, pool));
  OK(hipMallocAsync(&memory, 64, 0));
  uint64_t used = 0;
  OK(hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &used));
  EXPECT(used == 64);
  OK(hipFreeAsync(memory, 0));
  OK(hipFreeAsync(nullptr, 0));
  OK(hipMemPoolDestroy(pool));
  OK(hipDeviceGetMemPool(&current, 0));
  OK(hipDeviceGetDefaultMemPool(&first, 0));
  EXPECT(current == first);
}

static void a_pools_limit_counts_its_peak() {
  hipMemPoolProps properties = {};
  properties.allocType = hipMemAllocationTypePinned;
  properties.location = {hipMemLocationTypeDevice, 0};
  properties.maxSize = 1 << 20;
  hipMemPool_t pool;
  void* memory;
  OK(hipMemPoolCreate(&pool, &properties));
  for (int round = 0; round < 2; ++round) {
    OK(hipMallocFromPoolAsync(&memory, properties.maxSize, pool, 0));
    OK(hipFreeAsync(memory, 0));
  }
  OK(hipStreamSynchronize(0));
  OK(hipMemPoolTrimTo(pool, 0));
  RETURNS(hipMallocFromPoolAsync(&memory, properties.maxSize, pool, 0), hipErrorOutOfMemory);
  uint64_t zero = 0;
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReservedMemHigh, &zero));
  OK(hipMallocFromPoolAsync(&memory, properties.maxSize, pool, 0));
  uint64_t peak = 1;
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemHigh, &zero));
  OK(hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemHigh, &peak));
  EXPECT(peak == 0);
  OK(hipFreeAsync(memory, 0));
  OK(hipMemPoolDestroy(pool));
}

static void an_allocation_node_gives_back_its_parameters() {
  const hipMemAccessDesc grant = {{hipMemLocationTypeDevice, 0}, hipMemAccessFlagsProtReadWrite};
  hipMemAllocNodeParams given, read;
  std::memset(&given, 0, sizeof given);
  given.poolProps.allocType = hipMemAllocationTypePinned;
  given.poolProps.location = grant.location;
  given.accessDescs = &grant;
  given.accessDescCount = 1;
  given.bytesize = 64;
  hipGraph_t graph;
  hipGraphNode_t node;
  OK(hipGraphCreate(&graph, 0));
  OK(hipGraphAddMemAllocNode(&node, graph, nullptr, 0, &given));
  OK(hipGraphMemAllocNodeGetParams(node, &read));
  EXPECT(std::memcmp(&given, &read, sizeof read) == 0);
  OK(hipGraphDestroy(graph));
}

static void advice_and_prefetches_read_back_and_keep_the_data() {
  constexpr size_t PART = 1 << 16;
  char* parts = managed<char>(3 * PART);
  OK(hipMemAdvise(parts, PART, hipMemAdviseSetReadMostly, 0));
  OK(hipMemAdvise(parts + PART, PART, hipMemAdviseSetPreferredLocation, hipCpuDeviceId));
  OK(hipMemAdvise_v2(parts, 3 * PART, hipMemAdviseSetAccessedBy, {hipMemLocationTypeDevice, 0}));
  RETURNS(hipMemAdvise(parts, PART, hipMemAdviseSetAccessedBy, 1000), hipErrorInvalidDevice);
  INVALID(hipMemAdvise(parts, 3 * PART + 1, hipMemAdviseSetReadMostly, 0));
  EXPECT(range_attribute(parts, PART, hipMemRangeAttributeReadMostly));
  EXPECT(!range_attribute(parts, 2 * PART, hipMemRangeAttributeReadMostly));
  EXPECT(range_attribute(parts + PART, PART, hipMemRangeAttributePreferredLocation) == hipCpuDeviceId);
  EXPECT(range_attribute(parts, 3 * PART, hipMemRangeAttributeAccessedBy) == 0);

  const auto last_prefetch = [&](int part) {
    return range_attribute(parts + part * PART, PART, hipMemRangeAttributeLastPrefetchLocation);
  };
  EXPECT(last_prefetch(0) == hipInvalidDeviceId);
  OK(hipMemPrefetchAsync(parts, 2 * PART, 0));
  OK(hipMemPrefetchAsync_v2(parts + 2 * PART, PART, {hipMemLocationTypeHost, 0}, 0));
  EXPECT(last_prefetch(0) == 0 && last_prefetch(1) == 0 && last_prefetch(2) == hipCpuDeviceId);

  for_each(3, [=] __device__(int part) { parts[part * PART] = part + 1; });
  for (auto undo : {hipMemAdviseUnsetReadMostly, hipMemAdviseUnsetPreferredLocation, hipMemAdviseUnsetAccessedBy})
    OK(hipMemAdvise(parts, 3 * PART, undo, 0));
  EXPECT(parts[0] == 1 && parts[PART] == 2 && parts[2 * PART] == 3);
  EXPECT(range_attribute(parts, PART, hipMemRangeAttributeAccessedBy) == hipInvalidDeviceId);
}

int main() {
  an_address_knows_its_allocation();
  a_device_has_a_current_pool();
  a_pools_limit_counts_its_peak();
  an_allocation_node_gives_back_its_parameters();
  advice_and_prefetches_read_back_and_keep_the_data();
  return verdict();
}

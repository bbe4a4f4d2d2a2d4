// Every kind of memory, every shape of copy and fill, and when the host waits for them.
#include <algorithm>
#include <numeric>

#include "../streams/support/gate.h"

__device__ int table[4] = {1, 2, 3, 4};

static void a_kernel_reaches_every_kind_of_memory() {
  std::vector<int> own(1024);
  int* registered = nullptr;
  OK(hipHostRegister(own.data(), own.size() * sizeof(int), hipHostRegisterMapped));
  RETURNS(hipHostRegister(own.data() + 1, 4, 0), hipErrorHostMemoryAlreadyRegistered);
  OK(hipHostGetDevicePointer(reinterpret_cast<void**>(&registered), own.data(), 0));
  const std::pair<int*, hipMemoryType> kinds[] = {{on_device(2), hipMemoryTypeDevice},
                                                  {pinned(2), hipMemoryTypeHost},
                                                  {managed<int>(2), hipMemoryTypeManaged},
                                                  {registered, hipMemoryTypeHost}};
  for (const auto& [memory, type] : kinds) {
    append(0, memory + 1, 4);
    EXPECT(fetched(memory + 1) == 4);
    hipPointerAttribute_t attributes;
    OK(hipPointerGetAttributes(&attributes, memory + 1));
    EXPECT(attributes.type == type && attributes.devicePointer == memory + 1 && attributes.device == 0);
    INVALID(hipFree(memory + 1));
  }
  INVALID(hipHostFree(own.data()));
  OK(hipHostUnregister(own.data()));
  RETURNS(hipHostUnregister(own.data()), hipErrorHostMemoryNotRegistered);
  hipPointerAttribute_t attributes;
  OK(hipPointerGetAttributes(&attributes, own.data()));
  EXPECT(attributes.type == hipMemoryTypeUnregistered && attributes.device == hipInvalidDeviceId);
}

static void some_calls_return_before_the_work_is_done() {
  int *first = on_device(2), *second = on_device(2), *host = pinned(2);
  int reused = 7;
  Gate gate(0);
  OK(hipMemset(first, 0, 8));
  OK(hipMemcpyAsync(first + 1, &reused, 4, hipMemcpyHostToDevice, 0));
  reused = 8;
  OK(hipMemcpy(second, first, 8, hipMemcpyDeviceToDevice));
  OK(hipMemcpyAsync(host, second, 8, hipMemcpyDeviceToHost, 0));
  IS_BUSY(0);
  gate.open();
  OK(hipDeviceSynchronize());
  EXPECT(host[1] == 7);
}

static void other_calls_wait() {
  int *device = on_device(2), *host = pinned(), *doomed = on_device(), ordinary = 0;
  const hipStream_t blocking = new_stream(), non_blocking = new_stream(hipStreamNonBlocking);
  EXPECT(Gate(blocking).holds_back([&] { OK(hipMemcpy(device, &ordinary, 4, hipMemcpyHostToDevice)); }));
  EXPECT(Gate(blocking).holds_back([&] { OK(hipMemcpyAsync(&ordinary, device, 4, hipMemcpyDeviceToHost, blocking)); }));
  EXPECT(Gate(blocking).holds_back([&] { OK(hipMemcpyAsync(host, &ordinary, 4, hipMemcpyHostToHost, blocking)); }));
  EXPECT(Gate(blocking).holds_back([&] { OK(hipMemset(host, 0, 4)); }));
  EXPECT(Gate(blocking).holds_back([&] { OK(hipMemset(device + 1, 0, 4)); }));
  EXPECT(Gate(non_blocking).holds_back([&] { OK(hipFree(doomed)); }));
  INVALID(hipFree(doomed));
}

static void fills_keep_their_place_among_kernels() {
  int* words = on_device(4);
  const hipStream_t stream = new_stream();
  OK(hipMemsetD32Async(words, 5, 4, stream));
  append(stream, words, 1);
  OK(hipMemsetD16Async(words + 1, 0x0102, 3, stream));
  OK(hipMemsetD8Async(words + 3, 9, 1, stream));
  append(stream, words + 3, 2);
  EXPECT(fetched(words) == 51 && fetched(words + 1) == 0x01020102 && fetched(words + 2) == 0x0102 && fetched(words + 3) == 92);
  INVALID(hipMemsetD32(words, 0, 5));
  INVALID(hipMemsetD32(words, 0, SIZE_MAX / 2));
  INVALID(hipMemcpy(words + 1, words, 16, hipMemcpyDefault));
  RETURNS(hipMemcpy(words, words, 4, hipMemcpyKind(7)), hipErrorInvalidMemcpyDirection);
  OK(hipMemcpy(nullptr, nullptr, 0, hipMemcpyDefault));
}

static void a_box_travels_through_pitched_memory_and_an_array() {
  constexpr int width = 7, height = 5, depth = 3;
  int source[depth][height][width], result[depth][height][width];
  std::iota(&source[0][0][0], &source[0][0][0] + width * height * depth, 0);
  const auto dense = [&](void* start) { return make_hipPitchedPtr(start, width * sizeof(int), width, height); };
  const hipExtent whole = make_hipExtent(width * sizeof(int), height, depth);
  const hipChannelFormatDesc format = hipCreateChannelDesc<int>();
  hipPitchedPtr pitched;
  hipArray_t array;
  OK(hipMalloc3D(&pitched, whole));
  OK(hipMalloc3DArray(&array, &format, make_hipExtent(width, height, depth), 0));
  OK(hipMemset3D(pitched, 0xff, whole));

  hipMemcpy3DParms in = {}, across = {}, out = {};
  in.srcPtr = dense(source), in.dstArray = array, in.extent = make_hipExtent(width, height, depth);
  across.srcArray = array, across.srcPos = make_hipPos(2, 1, 1), across.extent = make_hipExtent(4, 3, 2);
  across.dstPtr = pitched, across.dstPos = make_hipPos(sizeof(int), 2, 0);
  out.srcPtr = pitched, out.dstPtr = dense(result), out.extent = whole;
  for (hipMemcpy3DParms* step : {&in, &across, &out}) {
    step->kind = hipMemcpyDefault;
    OK(hipMemcpy3DAsync(step, 0));
  }
  for (int z = 0; z < depth; ++z)
    for (int y = 0; y < height; ++y)
      for (int x = 0; x < width; ++x) {
        const bool is_inside = x >= 1 && x < 5 && y >= 2 && z < 2;
        EXPECT(result[z][y][x] == (is_inside ? source[z + 1][y - 1][x + 1] : -1), "%d %d %d", x, y, z);
      }

  across.extent.depth = 3;
  INVALID(hipMemcpy3D(&across));
  RETURNS(hipMemcpy2D(pitched.ptr, 4, source, 8, 8, 2, hipMemcpyDefault), hipErrorInvalidPitchValue);
  INVALID(hipMemcpy2D(pitched.ptr, pitched.pitch, source, 8, 8, SIZE_MAX, hipMemcpyDefault));
  OK(hipFreeArray(array));
  INVALID(hipMemcpy3D(&in));
}

static void a_run_of_bytes_wraps_around_the_rows_of_an_array() {
  const hipChannelFormatDesc format = hipCreateChannelDesc<char>();
  hipArray_t array;
  char rows[17] = {};
  OK(hipMallocArray(&array, &format, 4, 4));
  OK(hipMemcpy2DToArray(array, 0, 0, "................", 4, 4, 4, hipMemcpyHostToDevice));
  OK(hipMemcpyToArray(array, 3, 0, "abcdefghijk", 11, hipMemcpyHostToDevice));
  OK(hipMemcpy2DFromArray(rows, 4, array, 0, 0, 4, 4, hipMemcpyDeviceToHost));
  EXPECT(std::strcmp(rows, "...abcdefghijk..") == 0, "%s", rows);
}

static void symbols_have_bounds() {
  int values[2] = {7, 8}, *address = nullptr;
  OK(hipMemcpyToSymbol(table, values, 4, 12));
  OK(hipMemcpyFromSymbol(values, table, 8, 8));
  EXPECT(values[0] == 3 && values[1] == 7);
  OK(hipGetSymbolAddress(reinterpret_cast<void**>(&address), table));
  EXPECT(fetched(address + 1) == 2);
  INVALID(hipMemcpyToSymbol(table, values, 8, 12));
  RETURNS(hipMemcpyToSymbol(values, values, 4), hipErrorInvalidSymbol);
}

static void advice_reads_back_by_page() {
  constexpr size_t page = 4096;
  char* memory = managed<char>(4 * page);
  const auto attribute = [&](hipMemRangeAttribute name, size_t offset, size_t bytes) {
    int value = 99;
    OK(hipMemRangeGetAttribute(&value, sizeof value, name, memory + offset, bytes));
    return value;
  };
  OK(hipMemAdvise(memory + page, page, hipMemAdviseSetReadMostly, 0));
  EXPECT(attribute(hipMemRangeAttributeReadMostly, page, 1) == 1 && attribute(hipMemRangeAttributeReadMostly, 0, 4 * page) == 0);
  OK(hipMemPrefetchAsync(memory, 4 * page, 0, 0));
  OK(hipMemPrefetchAsync(memory, page, hipCpuDeviceId, 0));
  EXPECT(attribute(hipMemRangeAttributeLastPrefetchLocation, 0, 1) == hipCpuDeviceId);
  EXPECT(attribute(hipMemRangeAttributeLastPrefetchLocation, 0, 4 * page) == hipInvalidDeviceId);
  INVALID(hipMemPrefetchAsync(memory, 4 * page + 1, 0, 0));
  RETURNS(hipMemPrefetchAsync(memory, page, 1000, 0), hipErrorInvalidDevice);
}

static void a_pool_reuses_a_block_only_when_that_is_safe() {
  hipMemPoolProps properties = {};
  properties.allocType = hipMemAllocationTypePinned, properties.location = {hipMemLocationTypeDevice, 0};
  hipMemPool_t pool;
  OK(hipMemPoolCreate(&pool, &properties));
  const auto bytes = [&](hipMemPoolAttr name) {
    uint64_t value = 1;
    OK(hipMemPoolGetAttribute(pool, name, &value));
    return value;
  };
  const hipStream_t held = new_stream(), other = new_stream();
  const hipEvent_t event = new_event();
  int *first, *elsewhere, *again;
  OK(hipMallocFromPoolAsync(&first, 1024, pool, held));
  {
    Gate gate(held);
    OK(hipFreeAsync(first, held));
    INVALID(hipFreeAsync(first, held));
    OK(hipMallocFromPoolAsync(&elsewhere, 1024, pool, other));
    OK(hipMallocFromPoolAsync(&again, 1024, pool, held));
    EXPECT(elsewhere != first && again == first && bytes(hipMemPoolAttrUsedMemCurrent) == 2048);
    OK(hipFreeAsync(again, held));
    OK(hipEventRecord(event, held));
    OK(hipStreamWaitEvent(other, event, 0));
    OK(hipMallocFromPoolAsync(&again, 1024, pool, other));
    EXPECT(again == first);
  }
  uint64_t threshold = 1024;
  OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  OK(hipFreeAsync(again, held));
  OK(hipFree(elsewhere));
  OK(hipDeviceSynchronize());
  EXPECT(bytes(hipMemPoolAttrReservedMemCurrent) == 1024 && bytes(hipMemPoolAttrUsedMemHigh) == 2048);
  OK(hipMemPoolTrimTo(pool, 0));
  EXPECT(bytes(hipMemPoolAttrReservedMemCurrent) == 0);
  OK(hipMemPoolDestroy(pool));
  INVALID(hipMemPoolDestroy(pool));
}

int main() {
  a_kernel_reaches_every_kind_of_memory();
  some_calls_return_before_the_work_is_done();
  other_calls_wait();
  fills_keep_their_place_among_kernels();
  a_box_travels_through_pitched_memory_and_an_array();
  a_run_of_bytes_wraps_around_the_rows_of_an_array();
  symbols_have_bounds();
  advice_reads_back_by_page();
  a_pool_reuses_a_block_only_when_that_is_safe();
  return verdict();
}

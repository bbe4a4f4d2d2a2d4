// Copies and fills that go astray, and memory that is never freed.
#include <vector>

#include "../support/host.h"

BUG(copy_is_too_long) {
  Ints data;
  int values[N + 1] = {};
  EXPECT(hipMemcpy(data, values, fixed ? BYTES : sizeof values, hipMemcpyHostToDevice) == hipSuccess);
}

BUG(fill_starts_past_the_end) {
  Ints data;
  EXPECT(hipMemset(data + (fixed ? N / 2 : BYTES / 2), 0, BYTES / 2) == hipSuccess);
}

BUG(copy_from_freed_memory) {
  Ints out;
  int* data;
  OK(hipMalloc(&data, BYTES));
  OK(hipMemset(data, 0, BYTES));
  if (!fixed) OK(hipFree(data));
  EXPECT(hipMemcpyAsync(out, data, BYTES, hipMemcpyDeviceToDevice, 0) == hipSuccess);
  if (fixed) OK(hipFree(data));
}

BUG(freed_twice) {
  int* data;
  OK(hipMalloc(&data, BYTES));
  OK(hipFree(data));
  if (fixed) data = nullptr;
  EXPECT(hipFree(data) == hipSuccess);
}

[[gnu::noinline]] static int* allocate(size_t bytes) {
  int* data;
  OK(hipMalloc(&data, bytes));
  return data;
}

BUG(leaks_in_a_loop) {
  for (volatile int round = 0; round < 3; round = round + 1) {
    int* data = allocate(BYTES);
    if (fixed) OK(hipFree(data));
  }
}

BUG(leaks_of_each_sort) {
  void *pinned, *managed, *pooled;
  hipArray_t array;
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  OK(hipMallocAsync(&pooled, 30, 0));
  OK(hipMallocArray(&array, &format, 64, 1));
  OK(hipHostMalloc(&pinned, 10));
  OK(hipMallocManaged(&managed, 20));
  if (!fixed) return;
  OK(hipHostFree(pinned));
  OK(hipFree(managed));
  OK(hipFreeAsync(pooled, 0));
  OK(hipFreeArray(array));
}

static std::vector<Ints> global_buffers;

CORRECT(freed_after_main) { global_buffers.emplace_back(); }

CORRECT(freed_by_a_reset) {
  allocate(BYTES);
  OK(hipDeviceReset());
}

CORRECT(graph_frees_its_own) {
  Stream stream;
  int* scratch;
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  OK(hipMallocAsync(&scratch, BYTES, stream));
  assign<<<1, N, 0, stream>>>(scratch, 1);
  OK(hipFreeAsync(scratch, stream));
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (int launch = 0; launch < 3; ++launch) OK(hipGraphLaunch(executable, stream));
}

BUG(refusal_is_expected) {
  Ints data;
  if (!fixed) MUST(hipMemset(data, 0, BYTES + 1) != hipSuccess && hipGetLastError() != hipSuccess);
}

BUG(refusal_ends_the_program) {
  Ints data;
  (void)hipMemset(data, 0, BYTES + !fixed);
  if (hipGetLastError() != hipSuccess) std::_Exit(3);
}

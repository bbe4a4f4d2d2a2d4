// Work in two streams, with and without each thing that orders it.
#include <sys/resource.h>

#include "../support/host.h"

BUG(missing_wait) {
  Ints mid, out;
  Stream producer(hipStreamDefault), consumer(hipStreamDefault);
  assign<<<1, N, 0, producer>>>(mid, 1);
  linger();
  if (fixed) order(producer, consumer);
  add<<<1, N, 0, consumer>>>(out, mid);
  EXPECT(fetch(out) == 1);
}

BUG(wait_before_record) {
  Ints data;
  Stream a, b;
  Event event;
  assign<<<1, N, 0, a>>>(data, 1);
  if (!fixed) OK(hipStreamWaitEvent(b, event, 0));
  OK(hipEventRecord(event, a));
  if (fixed) OK(hipStreamWaitEvent(b, event, 0));
  assign<<<1, N, 0, b>>>(data, 2);
  EXPECT(fetch(data) == 2);
}

BUG(buffer_reused_in_a_loop) {
  Ints buffer, sum;
  Stream producer, consumer;
  for (int round = 0; round < 20; ++round) {
    assign<<<1, N, 0, producer>>>(buffer, 1);
    order(producer, consumer);
    add<<<1, N, 0, consumer>>>(sum, buffer);
    if (fixed) order(consumer, producer);
  }
  EXPECT(fetch(sum) == 20);
}

BUG(null_stream_skips_non_blocking) {
  Ints data;
  Stream stream(fixed ? hipStreamDefault : hipStreamNonBlocking);
  int got = 0;
  OK(hipMemsetAsync(data, 1, BYTES, stream));
  linger();
  OK(hipMemcpy(&got, data, sizeof got, hipMemcpyDeviceToHost));
  EXPECT(got == 0x01010101);
}

BUG(copy_within_the_device_returns_early) {
  Ints from, to;
  Stream stream;
  OK(hipMemcpy(to, from, BYTES, hipMemcpyDeviceToDevice));
  if (fixed) OK(hipStreamSynchronize(0));
  count<<<1, N, 0, stream>>>(to);
  EXPECT(fetch(to) == N);
}

BUG(wrong_stream_synchronised) {
  Ints data;
  Stream a, b;
  OK(hipMemsetAsync(data, 1, BYTES, a));
  OK(hipStreamSynchronize(fixed ? a : b));
  OK(hipMemsetAsync(data, 0, BYTES, b));
  EXPECT(fetch(data) == 0);
}

BUG(halves_overlap_by_one) {
  Ints data(ON_DEVICE, 2 * N);
  Stream a, b;
  assign<<<1, N, 0, a>>>(data, 1);
  assign<<<1, N, 0, b>>>(data + N - !fixed, 2);
}

BUG(columns_of_pitched_fills) {
  Ints data;
  Stream a, b;
  OK(hipMemset2DAsync(data, 32, 1, fixed ? 16 : 17, 8, a));
  OK(hipMemset2DAsync(data + 4, 32, 2, 16, 8, b));
}

BUG(threads_have_their_own_streams) {
  Ints data;
  OK(hipMemsetAsync(data, 1, BYTES, hipStreamPerThread));
  if (fixed) OK(hipStreamSynchronize(hipStreamPerThread));
  std::thread([&] { OK(hipMemsetAsync(data, 2, BYTES, hipStreamPerThread)); }).join();
}

__device__ int table[N];
__global__ void from_table(int* out) { out[threadIdx.x] = table[threadIdx.x]; }

BUG(variable_replaced_under_a_kernel) {
  Ints out;
  Stream stream;
  const int values[N] = {7};
  from_table<<<1, N, 0, stream>>>(out);
  if (fixed) OK(hipStreamSynchronize(stream));
  OK(hipMemcpyToSymbol(table, values, sizeof values));
  EXPECT(fetch(out) == 0);
}

BUG(pool_free_overtakes_a_reader) {
  Ints out;
  Stream owner, reader;
  int* scratch;
  OK(hipMallocAsync(&scratch, BYTES, owner));
  assign<<<1, N, 0, owner>>>(scratch, 3);
  order(owner, reader);
  add<<<1, N, 0, reader>>>(out, scratch);
  if (fixed) order(reader, owner);
  OK(hipFreeAsync(scratch, owner));
  EXPECT(fetch(out) == 3);
}

BUG(pool_memory_used_before_it_exists) {
  Stream owner, user;
  int* scratch;
  OK(hipMallocAsync(&scratch, BYTES, owner));
  if (fixed) order(owner, user);
  OK(hipMemsetAsync(scratch, 0, BYTES, user));
  OK(hipStreamSynchronize(owner));
  OK(hipFreeAsync(scratch, user));
}

BUG(graph_lacks_an_edge) {
  Ints mid, out;
  Stream origin, side;
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  order(origin, side);
  assign<<<1, N, 0, side>>>(mid, 1);
  if (fixed) order(side, origin);
  add<<<1, N, 0, origin>>>(out, mid);
  order(side, origin);
  OK(hipStreamEndCapture(origin, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  for (int launch = 0; launch < 4; ++launch) OK(hipGraphLaunch(executable, origin));
  EXPECT(fetch(out) == 4);
}

// The race is with the oldest of very many operations.
BUG(long_ago) {
  Ints early, other;
  Stream a, b;
  OK(hipMemsetAsync(early, 1, BYTES, a));
  for (int round = 0; round < 5000; ++round) OK(hipMemsetAsync(other, 0, BYTES, a));
  if (fixed) order(a, b);
  OK(hipMemsetAsync(early, 2, BYTES, b));
}

CORRECT(queries_that_succeed) {
  Ints data;
  Stream a, b, blocking(hipStreamDefault);
  Event start, stop;
  float milliseconds;
  assign<<<1, N, 0, a>>>(data, 1);
  while (hipStreamQuery(a) == hipErrorNotReady) std::this_thread::yield();
  assign<<<1, N, 0, b>>>(data, 2);
  OK(hipEventRecord(start, b));
  while (hipEventQuery(start) == hipErrorNotReady) std::this_thread::yield();
  assign<<<1, N, 0, blocking>>>(data, 3);
  while (hipStreamQuery(0) == hipErrorNotReady) std::this_thread::yield();
  assign<<<1, N, 0, b>>>(data, 4);
  OK(hipEventRecord(stop, b));
  while (hipEventElapsedTime(&milliseconds, start, stop) == hipErrorNotReady) std::this_thread::yield();
  assign<<<1, N, 0, a>>>(data, 5);
  EXPECT(fetch(data) == 5);
}

CORRECT(through_the_null_stream_and_a_third) {
  Ints data, unrelated;
  Stream a(hipStreamDefault), b(hipStreamDefault), c, d;
  assign<<<1, N, 0, a>>>(data, 1);
  linger();
  assign<<<1, N>>>(unrelated, 1);
  linger();
  assign<<<1, N, 0, b>>>(data, 2);
  order(b, c);
  order(c, d);
  assign<<<1, N, 0, d>>>(data, 3);
  EXPECT(fetch(data) == 3);
}

CORRECT(calls_that_wait) {
  Ints data;
  Stream a, b;
  int *freed, got;
  assign<<<1, N, 0, Stream()>>>(data, 1);
  OK(hipMalloc(&freed, BYTES));
  assign<<<1, N, 0, b>>>(data, 2);
  OK(hipFree(freed));
  assign<<<1, N, 0, a>>>(data, 3);
  OK(hipMemcpyAsync(&got, data, sizeof got, hipMemcpyDeviceToHost, a));
  assign<<<1, N, 0, b>>>(data, 4);
  EXPECT(fetch(data) == 4);
}

__global__ void every_other(int* to) { to[2 * threadIdx.x] = 1; }

CORRECT(sharing_without_conflict) {
  Ints source, total, outs(ON_DEVICE, 2 * N), woven(ON_DEVICE, 2 * N);
  Stream streams[2];
  for (int i = 0; i < 2; ++i) {
    add<<<1, N, 0, streams[i]>>>(outs + i * N, source);
    count<<<1, N, 0, streams[i]>>>(total);
    every_other<<<1, N, 0, streams[i]>>>(woven + i);
  }
  EXPECT(fetch(total) == 2 * N);
}

CORRECT(callback_tells_the_host) {
  Ints data;
  Stream a, b;
  std::atomic<bool> is_done{false};
  assign<<<1, N, 0, a>>>(data, 1);
  OK(hipLaunchHostFunc(a, [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &is_done));
  while (!is_done) std::this_thread::yield();
  assign<<<1, N, 0, b>>>(data, 2);
  EXPECT(fetch(data) == 2);
}

// The second stream's work is submitted first, and held back by its callback.
CORRECT(callback_waits_for_the_host) {
  Ints data;
  Stream a, b;
  std::atomic<bool> may_go{false};
  const auto hold = [](void* flag) {
    while (!*static_cast<std::atomic<bool>*>(flag)) std::this_thread::yield();
  };
  OK(hipLaunchHostFunc(b, hold, &may_go));
  assign<<<1, N, 0, b>>>(data, 2);
  assign<<<1, N, 0, a>>>(data, 1);
  OK(hipStreamSynchronize(a));
  may_go = true;
  EXPECT(fetch(data) == 2);
}

CORRECT(one_thread_waits_for_another) {
  Ints data;
  Stream a, b;
  assign<<<1, N, 0, a>>>(data, 1);
  std::thread([&] { OK(hipStreamSynchronize(a)); }).join();
  assign<<<1, N, 0, b>>>(data, 2);
  EXPECT(fetch(data) == 2);
}

BUG(wait_for_a_value) {
  Ints data, flag;
  Stream a, b;
  if (fixed) OK(hipStreamWaitValue32(b, flag, 1, hipStreamWaitValueEq));
  OK(hipMemsetAsync(data, 0, BYTES, b));
  OK(hipMemsetAsync(data, 1, BYTES, a));
  OK(hipStreamWriteValue32(a, flag, 1, 0));
  EXPECT(fetch(data) == 0);
}

__global__ void await_flag(volatile int* flag) {
  while (!*flag) {}
  __threadfence();
}
__global__ void publish(int* data, volatile int* flag) {
  *data = 5;
  __threadfence();
  *flag = 1;
}

CORRECT(kernels_shake_hands) {
  Ints early, data, flag, out;
  Stream a, b;
  await_flag<<<1, 1, 0, b>>>(flag);
  add<<<1, 1, 0, b>>>(out, data);
  add<<<1, 1, 0, b>>>(out, early);
  assign<<<1, N, 0, a>>>(early, 1);
  publish<<<1, 1, 0, a>>>(data, flag);
  EXPECT(fetch(out) == 6);
}

BUG(one_of_many_slices) {
  Ints data(ON_DEVICE, 200 * N);
  Stream a, b;
  for (int i = 0; i < 100; ++i) OK(hipMemsetAsync(data + 2 * i * N, 1, BYTES + (i == 41 && !fixed), a));
  for (int i = 0; i < 100; ++i) OK(hipMemsetAsync(data + (2 * i + 1) * N, 2, BYTES, b));
}

BUG(program_aborts_on_the_wrong_answer) {
  Ints data;
  Stream stream;
  int got = 0;
  assign<<<1, N, 0, stream>>>(data, 1);
  if (fixed) OK(hipStreamSynchronize(stream));
  OK(hipMemcpy(&got, data, sizeof got, hipMemcpyDeviceToHost));
  const rlimit no_core{};
  if (!fixed && setrlimit(RLIMIT_CORE, &no_core) == 0) std::abort();
}

CORRECT(destroyed_graphs_leave_no_branches) {
  Ints left, right;
  Stream origin, side;
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  order(origin, side);
  assign<<<1, N, 0, side>>>(left, 1);
  assign<<<1, N, 0, origin>>>(right, 2);
  order(side, origin);
  OK(hipStreamEndCapture(origin, &graph));
  rusage warm, end;
  for (int round = 0; round < 4000; ++round) {
    if (round == 1000) getrusage(RUSAGE_SELF, &warm);
    OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    OK(hipGraphLaunch(executable, origin));
    if (round % 2) OK(hipStreamSynchronize(origin));
    OK(hipGraphExecDestroy(executable));
  }
  getrusage(RUSAGE_SELF, &end);
  EXPECT(fetch(left) == 1 && fetch(right) == 2);
  EXPECT(end.ru_maxrss - warm.ru_maxrss < 4096);
}

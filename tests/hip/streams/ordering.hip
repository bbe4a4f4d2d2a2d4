// Which streams wait for which, and which calls wait for them.
// variant: -fgpu-default-stream=per-thread
// env:
// env: ROSEHIP_THREADS=1
#include "support/gate.h"

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM

static void check_default_stream() {
  int *own = pinned(), *other = pinned();
  Gate gate(0);
  append(0, own, 1);
  IS_BUSY(hipStreamPerThread);
  std::thread([&] {
    OK(hipStreamQuery(0));
    append(0, other, 2);
    OK(hipStreamSynchronize(0));
  }).join();
  EXPECT(*own == 0 && *other == 2);
  gate.open();
  EXPECT(fetched(own) == 1);
}

#else

static void the_null_stream_follows(hipStream_t blocking, hipStream_t null) {
  int *number = pinned(), *apart = pinned();
  const hipStream_t non_blocking = new_stream(hipStreamNonBlocking);
  Gate gate(blocking);
  append(blocking, number, 1);
  IS_BUSY(null);
  append(null, number, 2);
  append(non_blocking, apart, 3);
  OK(hipStreamSynchronize(non_blocking));
  EXPECT(*number == 0 && *apart == 3);
  EXPECT(gate.holds_back([&] { OK(hipStreamSynchronize(null)); }));
  EXPECT(*number == 12);
}

static void it_follows_the_null_stream(hipStream_t blocking) {
  int* number = pinned();
  Gate gate(0);
  append(0, number, 1);
  OK(hipStreamQuery(blocking));
  append(blocking, number, 2);
  IS_BUSY(blocking);
  EXPECT(gate.holds_back([&] { OK(hipStreamSynchronize(blocking)); }));
  EXPECT(*number == 12);
}

static void blocking_streams_meet_only_through_the_null_stream() {
  int* number = pinned();
  const hipStream_t held = new_stream(), running = new_stream();
  append(0, number, 1);
  Gate gate(held);
  // A query is no operation, and must not tie the two together.
  IS_BUSY(0);
  append(running, number, 2);
  OK(hipStreamSynchronize(running));
  append(held, number, 3);
  OK(hipEventRecord(new_event(), 0));
  append(running, number, 4);
  EXPECT(gate.holds_back([&] { OK(hipStreamSynchronize(running)); }));
  EXPECT(*number == 1234);
}

static void only_the_device_waits_for_a_non_blocking_stream() {
  int* number = pinned();
  const hipStream_t stream = new_stream(hipStreamNonBlocking);
  Gate gate(stream);
  append(stream, number, 2);
  append(0, number, 1);
  OK(hipStreamSynchronize(0));
  OK(hipStreamQuery(0));
  EXPECT(gate.holds_back([] { OK(hipDeviceSynchronize()); }));
  EXPECT(*number == 12);
}

static void each_thread_has_its_own_stream() {
  int* number = pinned();
  Gate gate(hipStreamPerThread);
  append(hipStreamPerThread, number, 2);
  // The other thread's stream is drained when that thread ends.
  std::thread([&] { append(hipStreamPerThread, number, 1); }).join();
  EXPECT(*number == 1);
  gate.open();
  EXPECT(fetched(number) == 12);
}

static void a_destroyed_stream_finishes_its_work() {
  int* number = pinned();
  const hipStream_t stream = new_stream();
  Gate gate(stream);
  append(stream, number, 1);
  EXPECT(gate.holds_back([&] { OK(hipStreamDestroy(stream)); }));
  EXPECT(fetched(number) == 1);
  RETURNS(hipStreamQuery(stream), hipErrorContextIsDestroyed);
  RETURNS(hipStreamDestroy(stream), hipErrorContextIsDestroyed);
  RETURNS(hipStreamDestroy(hipStreamPerThread), hipErrorInvalidHandle);
}

static void streams_wait_for_words() {
  int* number = pinned();
  uint32_t* word = pinned<uint32_t>();
  const hipStream_t waiter = new_stream(), writer = new_stream();
  OK(hipStreamWaitValue32(waiter, word, 0x50, hipStreamWaitValueEq, 0xf0));
  append(waiter, number, 2);
  OK(hipStreamWriteValue32(writer, word, 0x65, 0));
  append(writer, number, 1);
  OK(hipStreamSynchronize(writer));
  IS_BUSY(waiter);
  OK(hipStreamWriteValue32(writer, word, 0x157, 0));
  OK(hipStreamSynchronize(waiter));
  EXPECT(*number == 12);
  INVALID(hipStreamWaitValue32(waiter, word, 0, 4));
}

static void check_default_stream() {
  for (hipStream_t blocking : {new_stream(), hipStreamPerThread}) {
    the_null_stream_follows(blocking, 0);
    the_null_stream_follows(blocking, hipStreamLegacy);
    it_follows_the_null_stream(blocking);
  }
  blocking_streams_meet_only_through_the_null_stream();
  only_the_device_waits_for_a_non_blocking_stream();
  each_thread_has_its_own_stream();
  a_destroyed_stream_finishes_its_work();
  streams_wait_for_words();
}

#endif

int main() {
  check_default_stream();
  return verdict();
}

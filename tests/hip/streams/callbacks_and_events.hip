// Callbacks run in order and hold later work back. An event means its newest record, and a wait the record it saw.
// env:
// env: ROSEHIP_THREADS=1
// output: waits for the callback itself
#include "support/gate.h"

static void callbacks_interleave_with_kernels() {
  int* number = pinned();
  const hipStream_t stream = new_stream();
  const auto append_seven = [](void* data) { *static_cast<int*>(data) = *static_cast<int*>(data) * 10 + 7; };
  append(stream, number, 1);
  OK(hipLaunchHostFunc(stream, append_seven, number));
  append(stream, number, 2);
  OK(hipLaunchHostFunc(0, append_seven, number));
  append(stream, number, 3);
  OK(hipStreamSynchronize(stream));
  EXPECT(*number == 17273);
  INVALID(hipLaunchHostFunc(stream, nullptr, nullptr));
}

static void a_thousand_callbacks_run_in_order_unasked() {
  static std::atomic<intptr_t> next{0};
  static const std::thread::id caller = std::this_thread::get_id();
  const auto step = [](hipStream_t stream, hipError_t status, void* index) {
    EXPECT(stream == hipStreamPerThread && status == hipSuccess && std::this_thread::get_id() != caller);
    EXPECT(next++ == reinterpret_cast<intptr_t>(index));
  };
  for (intptr_t i = 0; i < 1000; ++i) OK(hipStreamAddCallback(hipStreamPerThread, step, reinterpret_cast<void*>(i), 0));
  while (next != 1000) std::this_thread::yield();
  INVALID(hipStreamAddCallback(0, step, nullptr, 1));
}

static void a_blocked_callback_holds_up_no_other_stream() {
  const hipStream_t first = new_stream(), second = new_stream();
  Gate shut(first), opened(second);
  opened.open();
  OK(hipStreamSynchronize(second));
  IS_BUSY(first);
}

static void a_callback_cannot_wait_for_itself() {
  static int* const number = on_device(2);
  static const hipStream_t own = new_stream(), apart = new_stream(hipStreamNonBlocking);
  static const hipEvent_t earlier = new_event(), later = new_event();
  const auto misbehave = [](void*) {
    int seven = 7;
    RETURNS(hipDeviceSynchronize(), hipErrorIllegalState);
    RETURNS(hipDeviceReset(), hipErrorIllegalState);
    RETURNS(hipStreamSynchronize(own), hipErrorIllegalState);
    RETURNS(hipStreamSynchronize(0), hipErrorIllegalState);
    RETURNS(hipStreamDestroy(own), hipErrorIllegalState);
    RETURNS(hipFree(number), hipErrorIllegalState);
    RETURNS(hipMemcpy(number + 1, &seven, 4, hipMemcpyHostToDevice), hipErrorIllegalState);
    RETURNS(hipMemset(number + 1, 1, 4), hipErrorIllegalState);
    OK(hipEventRecord(later, own));
    RETURNS(hipEventSynchronize(later), hipErrorIllegalState);
    OK(hipEventSynchronize(earlier));
    OK(hipStreamSynchronize(apart));
  };
  OK(hipEventRecord(earlier, own));
  OK(hipLaunchHostFunc(own, misbehave, nullptr));
  OK(hipStreamSynchronize(own));
  EXPECT(fetched(number + 1) == 0);
  OK(hipFree(number));
}

static void a_callback_cannot_wait_for_itself_through_other_streams() {
  static int* const number = on_device(1);
  static const hipStream_t own = new_stream(hipStreamNonBlocking), second = new_stream(hipStreamNonBlocking);
  static const hipStream_t third = new_stream(), before = new_stream(hipStreamNonBlocking);
  static const hipEvent_t earlier = new_event(), behind_own = new_event(), behind_second = new_event();
  const auto misbehave = [](void*) {
    int seven = 7;
    RETURNS(hipStreamSynchronize(second), hipErrorIllegalState);
    RETURNS(hipEventSynchronize(behind_second), hipErrorIllegalState);
    RETURNS(hipStreamSynchronize(third), hipErrorIllegalState);
    RETURNS(hipStreamDestroy(third), hipErrorIllegalState);
    RETURNS(hipMemcpy(number, &seven, 4, hipMemcpyHostToDevice), hipErrorIllegalState);
    RETURNS(hipStreamSynchronize(0), hipErrorIllegalState);
    OK(hipStreamSynchronize(before));
  };
  Gate gate(own);
  OK(hipEventRecord(earlier, own));
  OK(hipStreamWaitEvent(before, earlier, 0));
  OK(hipLaunchHostFunc(own, misbehave, nullptr));
  OK(hipEventRecord(behind_own, own));
  OK(hipStreamWaitEvent(second, behind_own, 0));
  OK(hipEventRecord(behind_second, second));
  OK(hipStreamWaitEvent(third, behind_second, 0));
  // The other streams do not follow this one.
  OK(hipLaunchHostFunc(own, [](void*) { OK(hipStreamSynchronize(third)); }, nullptr));
  gate.open();
  OK(hipStreamSynchronize(own));
  EXPECT(fetched(number) == 0);
  OK(hipFree(number));
}

static void of_two_callbacks_that_wait_for_each_other_one_fails() {
  static hipStream_t streams[] = {new_stream(hipStreamNonBlocking), new_stream(hipStreamNonBlocking)};
  static std::atomic<int> queued{0}, refused{0};
  const auto wait_for = [](void* other) {
    while (queued < 2) std::this_thread::yield();
    refused += hipStreamSynchronize(static_cast<hipStream_t>(other)) == hipErrorIllegalState;
  };
  for (; queued < 2; ++queued) OK(hipLaunchHostFunc(streams[queued], wait_for, streams[1 - queued]));
  OK(hipDeviceSynchronize());
  EXPECT(refused == 1);
}

// A callback often starts before the call that queued it has returned.
static void work_counts_from_the_moment_that_it_starts() {
  static const hipStream_t blocking = new_stream();
  static const hipEvent_t event = new_event();
  static std::atomic<int> overlooked{0};
  const auto ask_null_stream = [](void*) { overlooked += hipStreamQuery(0) != hipErrorNotReady; };
  const auto ask_blocking_stream = [](void*) {
    must(hipEventRecord(event, blocking));
    overlooked += hipEventQuery(event) != hipErrorNotReady;
  };
  for (int round = 0; round < 3000; ++round) {
    must(hipLaunchHostFunc(blocking, ask_null_stream, nullptr));
    must(hipDeviceSynchronize());
    must(hipEventRecord(event, blocking));
    must(hipLaunchHostFunc(0, ask_blocking_stream, nullptr));
    must(hipDeviceSynchronize());
    must(hipDeviceSynchronize());
  }
  EXPECT(overlooked == 0, "%d times", overlooked.load());
}

static void a_wait_keeps_the_record_that_it_saw() {
  int* number = pinned();
  const hipStream_t producer = new_stream(), consumer = new_stream(), idle = new_stream();
  const hipEvent_t event = new_event();
  OK(hipStreamWaitEvent(consumer, event, 0));
  OK(hipStreamSynchronize(consumer));

  Gate gate(producer);
  append(producer, number, 1);
  OK(hipEventRecord(event, producer));
  RETURNS(hipEventQuery(event), hipErrorNotReady);
  OK(hipStreamWaitEvent(consumer, event, 0));
  append(consumer, number, 2);
  OK(hipEventRecord(event, idle));
  OK(hipEventSynchronize(event));
  OK(hipEventDestroy(event));
  IS_BUSY(consumer);
  EXPECT(gate.holds_back([&] { OK(hipStreamSynchronize(consumer)); }));
  EXPECT(*number == 12);
}

static void elapsed_time_spans_the_work_between() {
  const hipEvent_t start = new_event(), stop = new_event(), untimed = new_event(hipEventDisableTiming);
  float forward = 0, backward = 0;
  RETURNS(hipEventElapsedTime(&forward, start, stop), hipErrorInvalidHandle);
  OK(hipEventRecord(start));
  OK(hipEventSynchronize(start));
  Gate gate(0);
  OK(hipEventRecord(stop));
  OK(hipEventRecord(untimed));
  RETURNS(hipEventElapsedTime(&forward, start, stop), hipErrorNotReady);
  EXPECT(gate.holds_back([&] { OK(hipEventSynchronize(untimed)); }));
  OK(hipEventElapsedTime(&forward, start, stop));
  OK(hipEventElapsedTime(&backward, stop, start));
  // The gate stayed shut for at least 20 ms, however busy the machine is.
  EXPECT(forward >= 19 && backward == -forward, "%g %g", forward, backward);
  RETURNS(hipEventElapsedTime(&forward, start, untimed), hipErrorInvalidHandle);
  hipEvent_t refused;
  INVALID(hipEventCreateWithFlags(&refused, hipEventInterprocess));
}

static void many_threads_time_their_own_work() {
  std::vector<std::thread> threads;
  for (int t = 0; t < 16; ++t) {
    threads.emplace_back([t, number = pinned()] {
      const hipStream_t stream = t % 2 ? hipStreamPerThread : nullptr;
      const hipEvent_t start = new_event(), stop = new_event();
      for (int round = 0; round < 50; ++round) {
        float milliseconds = -1;
        *number = round;
        must(hipEventRecord(start, stream));
        append(stream, number, 5);
        must(hipEventRecord(stop, stream));
        must(hipEventSynchronize(stop));
        must(hipEventElapsedTime(&milliseconds, start, stop));
        EXPECT(*number == round * 10 + 5 && milliseconds >= 0);
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
}

// A call that looks at every stream can be left as the last owner of one that another thread destroys.
static void streams_end_while_others_look_at_them() {
  const auto mark_null_stream = [event = new_event()] { must(hipEventRecord(event, 0)); };
  const auto wait_for_device = [] { must(hipDeviceSynchronize()); };
  std::atomic<bool> is_over{false};
  std::thread marker([&] { while (!is_over) mark_null_stream(); }), waiter([&] { while (!is_over) wait_for_device(); });
  int* number = pinned();
  for (int round = 0; round < 200; ++round) {
    std::vector<hipStream_t> streams(20);
    for (hipStream_t& stream : streams) must(hipStreamCreateWithFlags(&stream, round % 2 * hipStreamNonBlocking));
    *number = round;
    append(streams[0], number, 5);
    const hipEvent_t event = new_event();
    for (hipStream_t stream : streams) must(hipEventRecord(event, stream));
    for (hipStream_t stream : streams) must(hipStreamDestroy(stream));
    EXPECT(*number == round * 10 + 5);
  }
  is_over = true;
  marker.join();
  waiter.join();
}

int main() {
  callbacks_interleave_with_kernels();
  a_thousand_callbacks_run_in_order_unasked();
  a_blocked_callback_holds_up_no_other_stream();
  a_callback_cannot_wait_for_itself();
  a_callback_cannot_wait_for_itself_through_other_streams();
  of_two_callbacks_that_wait_for_each_other_one_fails();
  work_counts_from_the_moment_that_it_starts();
  a_wait_keeps_the_record_that_it_saw();
  elapsed_time_spans_the_work_between();
  many_threads_time_their_own_work();
  streams_end_while_others_look_at_them();
  return verdict();
}

// Threads submit random work to shared streams, and each piece checks that all that HIP's rules put before it is done.
// `random_programs SEED OPERATIONS` runs another, or a longer, program.
// env: ROSEHIP_THREADS=1
// env: ROSEHIP_THREADS=2
// env: ROSEHIP_THREADS=16
#include <algorithm>
#include <mutex>

#include "support/gate.h"

// Stream 0 is the null stream. Then come the blocking ones, the non-blocking ones, and each thread's own.
constexpr int THREADS = 4, BLOCKING = 3, SHARED = 7, STREAMS = SHARED + THREADS, EVENTS = 5;
// A lane is one thread's work on one stream, which is in a known order.
constexpr int LANES = THREADS * (SHARED + 1);

// How many steps of each lane.
struct Clock {
  unsigned steps[LANES];
  void join(const Clock& other) {
    for (int lane = 0; lane < LANES; ++lane) steps[lane] = std::max(steps[lane], other.steps[lane]);
  }
  __host__ __device__ bool is_within(const volatile Clock& other) const {
    for (int lane = 0; lane < LANES; ++lane)
      if (other.steps[lane] < steps[lane]) return false;
    return true;
  }
};

struct Progress {
  Clock done, copies[LANES];
  unsigned violations;
};
static volatile Progress* progress;
static unsigned* finished_blocks;

// The model: what is known to be ahead in each stream. Calls that are still under way are not in it, so threads race.
static std::mutex model;
static Clock ahead[STREAMS];
static hipStream_t handles[STREAMS];
static struct {
  std::mutex lock;
  hipEvent_t handle;
  Clock recorded;
} events[EVENTS];

static bool is_blocking(int stream) { return (stream >= 1 && stream <= BLOCKING) || stream >= SHARED; }

template <class Wanted> static Clock ahead_in(Wanted wanted) {
  const std::lock_guard<std::mutex> guard(model);
  Clock all = {};
  for (int stream = 0; stream < STREAMS; ++stream)
    if (wanted(stream)) all.join(ahead[stream]);
  return all;
}

static Clock before_work_on(int stream) {
  return ahead_in([=](int other) {
    return other == stream || (stream == 0 && is_blocking(other)) || (other == 0 && is_blocking(stream));
  });
}

static Clock covered_by_waiting_for(int stream) {
  return ahead_in([=](int other) { return other == stream || (stream == 0 && is_blocking(other)); });
}

struct Step {
  Clock needs;
  int lane;
  volatile Progress* progress;
  // Where to look for what was done: the truth, or a copy that the stream made of it.
  const volatile Clock* evidence;

  __host__ __device__ void check() const {
    if (!needs.is_within(*evidence) || evidence->steps[lane] != needs.steps[lane]) progress->violations = 1;
  }
  __host__ __device__ void finish() const { progress->done.steps[lane] = needs.steps[lane] + 1; }
};

__global__ void take_step(Step step, unsigned* finished_blocks, int delay) {
  step.check();
  for (const auto start = clock64(); clock64() - start < delay;) {}
  if (atomicInc(&finished_blocks[step.lane], gridDim.x - 1) == gridDim.x - 1) step.finish();
}

// It has no polling loop, so a waiting thread may run it.
__global__ void take_quick_step(Step step) {
  const Clock& done = *const_cast<const Clock*>(step.evidence);
  bool is_ready = done.steps[step.lane] == step.needs.steps[step.lane];
  for (int lane = 0; lane < LANES; ++lane) is_ready &= done.steps[lane] >= step.needs.steps[lane];
  if (!is_ready) step.progress->violations = step.evidence == &step.progress->done ? 3 : 4;
  step.finish();
}

static void step_on_host(void* data) {
  const Step* step = static_cast<Step*>(data);
  step->check();
  std::this_thread::yield();
  step->finish();
  delete step;
}

static void expect_done(const Clock& clock) {
  if (!clock.is_within(progress->done)) progress->violations = 2;
}

static void submit_randomly(int thread, unsigned seed, int operations) {
  std::mt19937 random(seed * THREADS + thread);
  for (int i = 0; i < operations && !progress->violations; ++i) {
    const int choice = random() % (SHARED + 1), stream = choice == SHARED ? SHARED + thread : choice;
    const int lane = thread * (SHARED + 1) + choice, kind = random() % 100;
    const hipStream_t handle = handles[stream];
    auto& event = events[random() % EVENTS];
    Clock clock = before_work_on(stream);
    Step step = {clock, lane, progress, &progress->done};

    if (kind < 15) {
      take_step<<<1 + random() % 5, 1, 0, handle>>>(step, finished_blocks, random() % 20000);
    } else if (kind < 35) {
      take_quick_step<<<1, 1, 0, handle>>>(step);
    } else if (kind < 45) {
      must(hipLaunchHostFunc(handle, step_on_host, new Step(step)));
    } else if (kind < 55) {
      step.evidence = &progress->copies[lane];
      must(hipMemcpyAsync(const_cast<Clock*>(step.evidence), const_cast<Clock*>(&progress->done), sizeof(Clock),
                          hipMemcpyDefault, handle));
      take_quick_step<<<1, 1, 0, handle>>>(step);
    } else if (kind < 60) {
      must(hipMemsetD32Async(const_cast<unsigned*>(&progress->done.steps[lane]), clock.steps[lane] + 1, 1, handle));
    } else if (kind < 90) {
      const std::lock_guard<std::mutex> guard(event.lock);
      must(kind < 75 ? hipEventRecord(event.handle, handle) : hipStreamWaitEvent(handle, event.handle, 0));
      if (kind < 75) event.recorded = clock;
      clock.join(event.recorded);
    } else if (kind < 94) {
      const std::lock_guard<std::mutex> guard(event.lock);
      if ((kind < 91 ? hipEventSynchronize : hipEventQuery)(event.handle) == hipSuccess) expect_done(event.recorded);
      continue;
    } else if (kind < 99) {
      const Clock covered = covered_by_waiting_for(stream);
      if ((kind < 96 ? hipStreamSynchronize(handle) : hipStreamQuery(handle)) == hipSuccess) expect_done(covered);
      continue;
    } else {
      const Clock all = ahead_in([](int) { return true; });
      must(hipDeviceSynchronize());
      expect_done(all);
      continue;
    }
    must(hipGetLastError());
    clock.steps[lane] += kind < 60;
    const std::lock_guard<std::mutex> guard(model);
    ahead[stream].join(clock);
  }
}

int main(int count, char** arguments) {
  const unsigned seed = count > 1 ? atoi(arguments[1]) : 1;
  const int operations = count > 2 ? atoi(arguments[2]) : 20000;
  progress = pinned<Progress>();
  finished_blocks = on_device<unsigned>(LANES);
  for (int stream = 1; stream < STREAMS; ++stream) {
    const unsigned flags = is_blocking(stream) ? hipStreamDefault : hipStreamNonBlocking;
    handles[stream] = stream < SHARED ? new_stream(flags, (stream + seed) % 4 - 1) : hipStreamPerThread;
  }
  for (int i = 0; i < EVENTS; ++i) {
    events[i].handle = new_event(i % 2 ? hipEventDefault : hipEventDisableTiming);
    // Waiting for an event with no record does nothing, not even join the null stream to the others.
    must(hipEventRecord(events[i].handle));
  }

  std::vector<std::thread> threads;
  for (int thread = 0; thread < THREADS; ++thread) threads.emplace_back(submit_randomly, thread, seed, operations / THREADS);
  for (std::thread& thread : threads) thread.join();
  must(hipDeviceSynchronize());
  const Clock all = ahead_in([](int) { return true; });
  expect_done(all);
  const char* const culprits[] = {"", "a slow kernel or a callback", "a wait's return", "a quick kernel", "a copy"};
  EXPECT(progress->violations == 0, "%s came too early", culprits[progress->violations]);
  EXPECT(*std::min_element(all.steps, all.steps + LANES) > 0);
  return verdict();
}

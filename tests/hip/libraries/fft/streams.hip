// Plans on several streams, in graphs, and destroyed before their work has run.
// flags: -lhipfft -lrocfft
// env:
// env: ROSEHIP_LIBRARIES=portable
#include <hipfft/hipfft.h>
#include <rocfft/rocfft.h>

#include <atomic>
#include <cmath>
#include <thread>
#include <vector>

#include "../../programs/support/must.h"

#define DONE(call) MUST(int(call) == 0)

// In place, a line of this length needs a work area.
constexpr int LENGTH = 1 << 18;

// It holds an impulse at its second element, whose transform is one turn of a circle.
struct Impulse {
  float2* data;
  float height;

  explicit Impulse(float height) : height(height) {
    OK(hipMalloc(&data, LENGTH * sizeof(float2)));
    reset();
  }
  ~Impulse() { OK(hipFree(data)); }

  void reset() {
    std::vector<float2> values(LENGTH);
    values[1] = {height, 0};
    OK(hipMemcpy(data, values.data(), LENGTH * sizeof(float2), hipMemcpyHostToDevice));
    OK(hipDeviceSynchronize());
  }

  bool is_transformed() const {
    std::vector<float2> values(LENGTH);
    OK(hipMemcpy(values.data(), data, LENGTH * sizeof(float2), hipMemcpyDeviceToHost));
    for (int k = 0; k < LENGTH; ++k) {
      const double angle = -2 * M_PI * k / LENGTH;
      if (!(std::hypot(values[k].x / height - std::cos(angle), values[k].y / height - std::sin(angle)) < 1e-5)) return false;
    }
    return true;
  }
};

static hipStream_t streams[2];

static hipfftHandle plan_on(hipStream_t stream) {
  hipfftHandle plan;
  DONE(hipfftPlan1d(&plan, LENGTH, HIPFFT_C2C, 1));
  DONE(hipfftSetStream(plan, stream));
  return plan;
}

static void a_queued_transform_outlives_its_plan() {
  Impulse impulse(1);
  const hipfftHandle plan = plan_on(streams[0]);
  static std::atomic<bool> is_open;
  // It gives up in the end, since destroying a plan may wait for a GPU.
  const auto hold = [](void*) {
    for (int tries = 0; tries < 1000 && !is_open; ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  };
  OK(hipLaunchHostFunc(streams[0], hold, nullptr));
  DONE(hipfftExecC2C(plan, impulse.data, impulse.data, HIPFFT_FORWARD));
  DONE(hipfftDestroy(plan));
  is_open = true;
  OK(hipStreamSynchronize(streams[0]));
  MUST(impulse.is_transformed());
}

static void a_graph_outlives_its_plan() {
  Impulse impulse(2);
  const hipfftHandle plan = plan_on(streams[0]);
  hipGraph_t graph;
  OK(hipStreamBeginCapture(streams[0], hipStreamCaptureModeGlobal));
  DONE(hipfftExecC2C(plan, impulse.data, impulse.data, HIPFFT_FORWARD));
  OK(hipStreamEndCapture(streams[0], &graph));
  DONE(hipfftDestroy(plan));
  hipGraphExec_t executable;
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  OK(hipGraphDestroy(graph));
  MUST(!impulse.is_transformed());
  for (hipStream_t stream : streams) {
    OK(hipGraphLaunch(executable, stream));
    OK(hipStreamSynchronize(stream));
    MUST(impulse.is_transformed());
    impulse.reset();
  }
  OK(hipGraphExecDestroy(executable));
}

// The plan is for two buffers, but each thread gives it one.
static void one_plan_serves_two_threads_and_streams() {
  rocfft_plan plan;
  const size_t length = LENGTH;
  DONE(rocfft_plan_create(&plan, rocfft_placement_notinplace, rocfft_transform_type_complex_forward, rocfft_precision_single, 1,
                          &length, 1, nullptr));
  Impulse impulses[] = {Impulse(3), Impulse(4)};
  const auto run = [&](int index) {
    rocfft_execution_info info;
    DONE(rocfft_execution_info_create(&info));
    DONE(rocfft_execution_info_set_stream(info, streams[index]));
    DONE(rocfft_execute(plan, (void**)&impulses[index].data, (void**)&impulses[index].data, info));
    DONE(rocfft_execution_info_destroy(info));
  };
  std::thread other(run, 1);
  run(0);
  other.join();
  DONE(rocfft_plan_destroy(plan));
  OK(hipDeviceSynchronize());
  MUST(impulses[0].is_transformed() && impulses[1].is_transformed());
}

int main() {
  for (hipStream_t& stream : streams) OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  a_graph_outlives_its_plan();
  a_queued_transform_outlives_its_plan();
  one_plan_serves_two_threads_and_streams();
  for (hipStream_t stream : streams) OK(hipStreamDestroy(stream));
  puts("ok");
}

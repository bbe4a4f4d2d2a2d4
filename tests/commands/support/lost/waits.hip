// Loses launches in several ways, and checks which waits then fail.
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define GIVES(call, wanted) ((call) == (wanted) ? void() : (printf("line %d: %s\n", __LINE__, #call), exit(1)))
#define OK(call) GIVES(call, hipSuccess)
#define FAILS(call) GIVES(call, hipErrorNoBinaryForGpu)
#define FAILS_ONCE(call) (FAILS(call), OK(call))

using Launcher = void (*)(hipStream_t);

// Only an AMD GPU has this instruction.
extern "C" __global__ void cube_face(float* out) { asm volatile("v_cubeid_f32 %0, %1, %1, %1" : "=v"(*out) : "v"(1.f)); }
__global__ void harmless() {}

void launch_in_library(hipStream_t stream);
static void launch_own(hipStream_t stream) { cube_face<<<1, 1, 0, stream>>>(nullptr); }

static void launch_from_module(hipStream_t stream) {
  static hipModule_t module;
  if (!module) OK(hipModuleLoad(&module, "part.co"));
  hipFunction_t function;
  OK(hipModuleGetFunction(&function, module, "cube_face"));
  float* out = nullptr;
  void* arguments[] = {&out};
  FAILS(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, stream, arguments, nullptr));
}

static hipStream_t new_stream(unsigned flags) {
  hipStream_t stream;
  OK(hipStreamCreateWithFlags(&stream, flags));
  return stream;
}

static void waits_that_cover_it_fail(Launcher launch) {
  const hipStream_t blocking = new_stream(hipStreamDefault), apart = new_stream(hipStreamNonBlocking);
  int *memory, value;
  OK(hipMalloc(&memory, sizeof value));

  launch(apart);
  FAILS(hipGetLastError());
  OK(hipStreamSynchronize(nullptr));
  OK(hipStreamSynchronize(blocking));
  OK(hipMemcpy(&value, memory, sizeof value, hipMemcpyDefault));
  FAILS_ONCE(hipStreamSynchronize(apart));
  OK(hipDeviceSynchronize());

  launch(apart);
  FAILS_ONCE(hipStreamQuery(apart));
  launch(apart);
  FAILS_ONCE(hipDeviceSynchronize());
  launch(blocking);
  FAILS_ONCE(hipMemcpy(&value, memory, sizeof value, hipMemcpyDefault));
  launch(nullptr);
  FAILS(hipMemcpyAsync(&value, memory, sizeof value, hipMemcpyDefault, blocking));
  OK(hipMemcpyAsync(&value, memory, sizeof value, hipMemcpyDefault, blocking));
  FAILS_ONCE(hipStreamSynchronize(blocking));

  launch(apart);
  OK(hipDeviceReset());
  OK(hipDeviceSynchronize());
}

static void events_pass_it_on(Launcher launch) {
  const hipStream_t first = new_stream(hipStreamNonBlocking), second = new_stream(hipStreamNonBlocking);
  hipEvent_t before, after;
  OK(hipEventCreate(&before));
  OK(hipEventCreate(&after));
  OK(hipEventRecord(before, first));
  launch(first);
  OK(hipEventRecord(after, first));
  OK(hipEventSynchronize(before));
  OK(hipStreamWaitEvent(second, after));
  FAILS_ONCE(hipStreamSynchronize(second));
  FAILS_ONCE(hipEventSynchronize(after));
  FAILS_ONCE(hipStreamSynchronize(first));
}

static void graphs_do_not_hide_it() {
  const hipStream_t stream = new_stream(hipStreamNonBlocking);
  hipGraph_t graph;
  hipGraphExec_t executable;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  launch_own(stream);
  OK(hipStreamEndCapture(stream, &graph));
  OK(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  FAILS(hipGraphLaunch(executable, stream));
  FAILS_ONCE(hipStreamSynchronize(stream));

  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  launch_in_library(stream);
  GIVES(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
  FAILS_ONCE(hipStreamSynchronize(stream));
}

// The kernel is compiled before its first event is recorded, so the events time the kernel alone.
static void a_timed_launch_records_nothing() {
  hipEvent_t start;
  float milliseconds, *out = nullptr;
  void* arguments[] = {&out};
  OK(hipEventCreate(&start));
  FAILS(hipExtLaunchKernel(reinterpret_cast<void*>(cube_face), 1, 1, arguments, 0, nullptr, start, nullptr, 0));
  FAILS_ONCE(hipDeviceSynchronize());
  GIVES(hipEventElapsedTime(&milliseconds, start, start), hipErrorInvalidHandle);
}

int main() {
  for (const Launcher launch : {launch_in_library, launch_own, launch_from_module}) {
    events_pass_it_on(launch);
    waits_that_cover_it_fail(launch);
  }
  graphs_do_not_hide_it();
  a_timed_launch_records_nothing();

  // An AMD GPU refuses this launch too, and no wait fails there.
  harmless<<<1, 2048>>>();
  GIVES(hipGetLastError(), hipErrorInvalidConfiguration);
  OK(hipDeviceSynchronize());
}

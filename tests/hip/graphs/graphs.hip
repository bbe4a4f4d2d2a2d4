// Graphs that are captured or built by hand, changed, and launched many times.
#include "../streams/support/gate.h"

static hipGraphExec_t instantiated(hipGraph_t graph) {
  hipGraphExec_t executable;
  must(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
  return executable;
}

static int result_of(hipGraphExec_t executable, int* number) {
  must(hipMemset(number, 0, sizeof(int)));
  must(hipGraphLaunch(executable, 0));
  return fetched(number);
}

static hipGraph_t new_graph() {
  hipGraph_t graph;
  must(hipGraphCreate(&graph, 0));
  return graph;
}

struct Append {
  int* number;
  int digit;
  void* arguments[2] = {&number, &digit};
  hipKernelNodeParams parameters = {dim3(), nullptr, reinterpret_cast<void*>(append_digit), dim3(), arguments, 0};
  hipGraphNode_t add_to(hipGraph_t graph, std::vector<hipGraphNode_t> after = {}) {
    hipGraphNode_t node;
    must(hipGraphAddKernelNode(&node, graph, after.data(), after.size(), &parameters));
    return node;
  }
};

static void a_capture_forks_and_joins() {
  int *number = on_device(2), *copied = pinned(2);
  const hipStream_t origin = new_stream(), branch = new_stream();
  const hipEvent_t fork = new_event(), join = new_event();
  OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  OK(hipMemsetAsync(number, 0, 8, origin));
  OK(hipEventRecord(fork, origin));
  OK(hipStreamWaitEvent(branch, fork, 0));
  append(origin, number, 1);
  append(branch, number + 1, 2);
  OK(hipEventRecord(join, branch));
  OK(hipStreamWaitEvent(origin, join, 0));
  OK(hipMemcpyAsync(copied, number, 8, hipMemcpyDeviceToHost, origin));
  OK(hipLaunchHostFunc(origin, [](void* data) { static_cast<int*>(data)[0] += 10 * static_cast<int*>(data)[1]; }, copied));
  hipGraph_t graph;
  RETURNS(hipStreamEndCapture(branch, &graph), hipErrorStreamCaptureUnmatched);
  OK(hipStreamEndCapture(origin, &graph));
  size_t nodes = 0, edges = 0;
  OK(hipGraphGetNodes(graph, nullptr, &nodes));
  OK(hipGraphGetEdges(graph, nullptr, nullptr, &edges));
  EXPECT(nodes == 5 && edges == 5 && fetched(number) == 0);

  const hipGraphExec_t executable = instantiated(graph);
  OK(hipGraphDestroy(graph));
  for (int launch = 0; launch < 4; ++launch) {
    copied[0] = 0;
    OK(hipGraphLaunch(executable, branch));
    OK(hipStreamSynchronize(branch));
    EXPECT(copied[0] == 21);
  }
}

template <class Call> void spoils_a_capture(hipStreamCaptureMode mode, hipError_t error, Call call) {
  const hipStream_t stream = new_stream();
  hipGraph_t graph;
  OK(hipStreamBeginCapture(stream, mode));
  RETURNS(call(stream), error);
  RETURNS(hipStreamEndCapture(stream, &graph), error == hipSuccess ? hipSuccess : hipErrorStreamCaptureInvalidated);
  OK(hipStreamSynchronize(stream));
}

static void captures_forbid_what_a_graph_would_not_repeat() {
  int* number = on_device();
  const auto allocate = [](hipStream_t) {
    void* memory;
    return hipMalloc(&memory, 4);
  };
  const auto allocate_elsewhere = [&](hipStream_t stream) {
    hipError_t error;
    std::thread([&] { error = allocate(stream); }).join();
    return error;
  };
  spoils_a_capture(hipStreamCaptureModeThreadLocal, hipErrorStreamCaptureUnsupported, allocate);
  spoils_a_capture(hipStreamCaptureModeRelaxed, hipSuccess, allocate);
  spoils_a_capture(hipStreamCaptureModeGlobal, hipErrorStreamCaptureUnsupported, allocate_elsewhere);
  spoils_a_capture(hipStreamCaptureModeThreadLocal, hipSuccess, allocate_elsewhere);
  spoils_a_capture(hipStreamCaptureModeRelaxed, hipErrorStreamCaptureUnsupported, hipStreamSynchronize);
  spoils_a_capture(hipStreamCaptureModeRelaxed, hipErrorStreamCaptureImplicit, [&](hipStream_t) { return hipMemset(number, 0, 4); });

  const hipStream_t origin = new_stream(), loose = new_stream();
  const hipEvent_t fork = new_event();
  hipGraph_t graph;
  OK(hipStreamBeginCapture(origin, hipStreamCaptureModeGlobal));
  OK(hipEventRecord(fork, origin));
  OK(hipStreamWaitEvent(loose, fork, 0));
  append(loose, number, 1);
  RETURNS(hipStreamEndCapture(origin, &graph), hipErrorStreamCaptureUnjoined);
  RETURNS(hipStreamBeginCapture(0, hipStreamCaptureModeGlobal), hipErrorStreamCaptureUnsupported);
}

static void edges_decide_the_order() {
  int* number = on_device();
  const hipGraph_t graph = new_graph(), inner = new_graph();
  const hipGraphNode_t last = Append{number, 4}.add_to(graph), first = Append{number, 1}.add_to(graph);
  Append{number, 3}.add_to(inner, {Append{number, 2}.add_to(inner)});
  hipGraphNode_t child;
  OK(hipGraphAddChildGraphNode(&child, graph, &first, 1, inner));
  OK(hipGraphAddDependencies(graph, &child, &last, 1));
  INVALID(hipGraphAddDependencies(graph, &child, &last, 1));
  const hipGraphExec_t executable = instantiated(graph);
  for (int launch = 0; launch < 3; ++launch) EXPECT(result_of(executable, number) == 1234);

  OK(hipGraphNodeSetEnabled(executable, first, 0));
  OK(hipGraphExecKernelNodeSetParams(executable, last, &static_cast<const Append&>(Append{number, 9}).parameters));
  EXPECT(result_of(executable, number) == 239);

  hipGraph_t clone;
  hipGraphNode_t counterpart, bad_node;
  hipGraphExecUpdateResult outcome;
  hipKernelNodeParams parameters;
  OK(hipGraphClone(&clone, graph));
  OK(hipGraphNodeFindInClone(&counterpart, last, clone));
  OK(hipGraphKernelNodeGetParams(counterpart, &parameters));
  EXPECT(*static_cast<int*>(parameters.kernelParams[1]) == 4);
  OK(hipGraphExecUpdate(executable, clone, &bad_node, &outcome));
  EXPECT(result_of(executable, number) == 234);
  OK(hipGraphDestroyNode(counterpart));
  RETURNS(hipGraphExecUpdate(executable, clone, &bad_node, &outcome), hipErrorGraphExecUpdateFailure);
  EXPECT(outcome == hipGraphExecUpdateErrorTopologyChanged);
  INVALID(hipGraphKernelNodeGetParams(counterpart, &parameters));

  hipGraphExec_t cyclic;
  OK(hipGraphAddDependencies(graph, &last, &first, 1));
  INVALID(hipGraphInstantiate(&cyclic, graph, nullptr, nullptr, 0));
}

static void a_launch_keeps_user_objects_alive_and_follows_the_last() {
  static std::atomic<bool> is_destroyed{false};
  int* number = on_device();
  const hipGraph_t graph = new_graph();
  hipUserObject_t object;
  Append{number, 1}.add_to(graph);
  OK(hipUserObjectCreate(&object, nullptr, [](void*) { is_destroyed = true; }, 1, hipUserObjectNoDestructorSync));
  OK(hipGraphRetainUserObject(graph, object, 1, hipGraphUserObjectMove));
  const hipGraphExec_t executable = instantiated(graph);
  const hipStream_t held = new_stream(), other = new_stream();
  Gate gate(held);
  OK(hipGraphLaunch(executable, held));
  OK(hipGraphLaunch(executable, other));
  OK(hipGraphDestroy(graph));
  OK(hipGraphExecDestroy(executable));
  EXPECT(!is_destroyed);
  EXPECT(gate.holds_back([&] { OK(hipStreamSynchronize(other)); }));
  EXPECT(is_destroyed && fetched(number) == 11);
}

static void memory_nodes_allocate_when_they_run() {
  const auto in_use = [] {
    uint64_t bytes = 1;
    OK(hipDeviceGetGraphMemAttribute(0, hipGraphMemAttrUsedMemCurrent, &bytes));
    return bytes;
  };
  const hipStream_t stream = new_stream();
  int *kept, *scratch, *reused;
  hipGraph_t graph;
  OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  OK(hipMallocAsync(&kept, 4, stream));
  OK(hipMallocAsync(&scratch, 400, stream));
  OK(hipMemsetD32Async(scratch, 42, 100, stream));
  OK(hipMemcpyAsync(kept, scratch + 99, 4, hipMemcpyDeviceToDevice, stream));
  OK(hipFreeAsync(scratch, stream));
  OK(hipMallocAsync(&reused, 300, stream));
  OK(hipFreeAsync(reused, stream));
  EXPECT(reused == scratch);
  OK(hipStreamEndCapture(stream, &graph));
  const hipGraphExec_t executable = instantiated(graph);
  EXPECT(in_use() == 0);
  OK(hipGraphLaunch(executable, stream));
  INVALID(hipGraphLaunch(executable, stream));
  OK(hipGraphExecDestroy(executable));
  OK(hipGraphDestroy(graph));
  EXPECT(fetched(kept) == 42 && in_use() == 4);
  OK(hipFree(kept));
  EXPECT(in_use() == 0);
}

int main() {
  a_capture_forks_and_joins();
  captures_forbid_what_a_graph_would_not_repeat();
  edges_decide_the_order();
  a_launch_keeps_user_objects_alive_and_follows_the_last();
  memory_nodes_allocate_when_they_run();
  return verdict();
}

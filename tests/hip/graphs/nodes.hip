// Every kind of node: what it does, what reads back, and how it changes in a graph and in an executable.
#include <fstream>
#include <iterator>
#include <string>

#include "../streams/support/gate.h"

__device__ int symbol;

struct Chain {
  hipGraph_t graph;
  hipGraphNode_t last = nullptr;
  hipGraphExec_t executable = nullptr;

  Chain() { must(hipGraphCreate(&graph, 0)); }
  template <class Add, class... Parameters> hipGraphNode_t then(Add add, Parameters... parameters) {
    hipGraphNode_t node;
    must(add(&node, graph, &last, last != nullptr, parameters...));
    return last = node;
  }
  // After a change, a GPU runs the first launch node by node and replays the others natively.
  void run() {
    if (!executable) must(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    for (int launch = 0; launch < 3; ++launch) must(hipGraphLaunch(executable, 0));
    must(hipDeviceSynchronize());
  }
};

static hipGraphNodeType type_of(hipGraphNode_t node) {
  hipGraphNodeType type;
  must(hipGraphNodeGetType(node, &type));
  return type;
}

static hipMemsetParams fill(int* to, unsigned value, size_t count = 1) {
  hipMemsetParams parameters = {};
  parameters.dst = to, parameters.value = value, parameters.elementSize = 4;
  parameters.width = count, parameters.height = 1;
  return parameters;
}

static hipKernelNodeParams appending(void** arguments) {
  hipKernelNodeParams parameters = {};
  parameters.func = reinterpret_cast<void*>(append_digit), parameters.kernelParams = arguments;
  parameters.gridDim = parameters.blockDim = 1;
  return parameters;
}

static void a_value_passes_through_each_kind_of_node() {
  int *first = on_device(2), *second = on_device(2), *result = pinned(2), digit = 2;
  void* arguments[] = {&first, &digit};
  const hipMemsetParams one = fill(first, 1), five = fill(first, 5);
  const hipKernelNodeParams kernel = appending(arguments);
  const hipHostNodeParams doubling = {[](void* number) { *static_cast<int*>(number) *= 2; }, result};
  const hipHostNodeParams negating = {[](void* number) { *static_cast<int*>(number) *= -1; }, result};
  const hipEvent_t event = new_event(), other_event = new_event();
  const hipMemcpyKind any = hipMemcpyDefault;
  const void* name = &symbol;

  Chain chain;
  const auto filling = chain.then(hipGraphAddMemsetNode, &one);
  const auto launching = chain.then(hipGraphAddKernelNode, &kernel);
  const auto copying = chain.then(hipGraphAddMemcpyNode1D, second, first, 4, any);
  const auto empty = chain.then(hipGraphAddEmptyNode);
  chain.then([](auto... all) { return hipGraphAddMemcpyNodeToSymbol(all...); }, name, second, 4, 0, any);
  const auto reading = chain.then([](auto... all) { return hipGraphAddMemcpyNodeFromSymbol(all...); }, result, name, 4, 0, any);
  const auto recording = chain.then(hipGraphAddEventRecordNode, event);
  const auto waiting = chain.then(hipGraphAddEventWaitNode, event);
  const auto calling = chain.then(hipGraphAddHostNode, &doubling);
  chain.run();
  EXPECT(*result == 24, "%d", *result);
  EXPECT(type_of(empty) == hipGraphNodeTypeEmpty && type_of(reading) == hipGraphNodeTypeMemcpy);
  EXPECT(type_of(waiting) == hipGraphNodeTypeWaitEvent && type_of(calling) == hipGraphNodeTypeHost);

  digit = 7;
  OK(hipGraphExecMemsetNodeSetParams(chain.executable, filling, &five));
  OK(hipGraphExecKernelNodeSetParams(chain.executable, launching, &kernel));
  OK(hipGraphExecHostNodeSetParams(chain.executable, calling, &negating));
  OK(hipGraphExecEventRecordNodeSetEvent(chain.executable, recording, other_event));
  OK(hipGraphExecEventWaitNodeSetEvent(chain.executable, waiting, other_event));
  INVALID(hipGraphExecMemsetNodeSetParams(chain.executable, launching, &five));
  chain.run();
  EXPECT(*result == -57, "%d", *result);

  unsigned is_enabled = 1;
  OK(hipGraphNodeSetEnabled(chain.executable, launching, 0));
  OK(hipGraphNodeGetEnabled(chain.executable, launching, &is_enabled));
  OK(hipGraphExecMemcpyNodeSetParamsFromSymbol(chain.executable, reading, result + 1, name, 4, 0, any));
  OK(hipGraphUpload(chain.executable, 0));
  chain.run();
  EXPECT(!is_enabled && result[1] == 5);

  // None of that changed the graph.
  hipMemsetParams read_fill;
  hipHostNodeParams read_call;
  hipMemcpy3DParms read_copy;
  hipEvent_t read_event;
  OK(hipGraphMemsetNodeGetParams(filling, &read_fill));
  OK(hipGraphHostNodeGetParams(calling, &read_call));
  OK(hipGraphMemcpyNodeGetParams(copying, &read_copy));
  OK(hipGraphEventRecordNodeGetEvent(recording, &read_event));
  EXPECT(read_fill.value == 1 && read_call.fn == doubling.fn && read_copy.dstPtr.ptr == second && read_event == event);

  hipGraphNode_t to_blame, neighbour;
  hipGraphExecUpdateResult outcome;
  size_t count = 1;
  OK(hipGraphMemsetNodeSetParams(filling, &five));
  OK(hipGraphExecUpdate(chain.executable, chain.graph, &to_blame, &outcome));
  chain.run();
  EXPECT(*result == 10, "%d", *result);
  OK(hipGraphNodeGetDependencies(copying, &neighbour, &count));
  EXPECT(count == 1 && neighbour == launching);
  OK(hipGraphRemoveDependencies(chain.graph, &launching, &copying, 1));
  OK(hipGraphNodeGetDependentNodes(launching, nullptr, &count));
  RETURNS(hipGraphExecUpdate(chain.executable, chain.graph, &to_blame, &outcome), hipErrorGraphExecUpdateFailure);
  EXPECT(count == 0 && outcome == hipGraphExecUpdateErrorTopologyChanged);

  OK(hipGraphDebugDotPrint(chain.graph, "graph.dot", hipGraphDebugDotFlagsVerbose));
  std::ifstream file("graph.dot");
  const std::string dot{std::istreambuf_iterator<char>(file), {}};
  EXPECT(dot.rfind("digraph", 0) == 0 && dot.find("append_digit") != dot.npos && dot.find("->") != dot.npos);
}

static void memory_lives_between_its_nodes() {
  int* result = pinned();
  hipMemAllocNodeParams wanted = {}, read;
  wanted.poolProps.allocType = hipMemAllocationTypePinned;
  wanted.poolProps.location = {hipMemLocationTypeDevice, 0};
  wanted.bytesize = 4096;

  Chain chain;
  const auto allocating = chain.then(hipGraphAddMemAllocNode, &wanted);
  hipGraphNodeParams any_node = {};
  any_node.type = hipGraphNodeTypeMemset;
  any_node.memset = fill(static_cast<int*>(wanted.dptr), 9, 1024);
  chain.then(hipGraphAddNode, &any_node);
  chain.then(hipGraphAddMemcpyNode1D, result, static_cast<int*>(wanted.dptr) + 1023, 4, hipMemcpyDefault);
  const auto freeing = chain.then(hipGraphAddMemFreeNode, wanted.dptr);
  chain.run();

  void* freed;
  uint64_t used = 1, peak = 0;
  hipGraph_t clone;
  OK(hipGraphMemAllocNodeGetParams(allocating, &read));
  OK(hipGraphMemFreeNodeGetParams(freeing, &freed));
  OK(hipDeviceGetGraphMemAttribute(0, hipGraphMemAttrUsedMemCurrent, &used));
  OK(hipDeviceGetGraphMemAttribute(0, hipGraphMemAttrUsedMemHigh, &peak));
  EXPECT(*result == 9 && read.dptr == freed && read.bytesize == 4096 && used == 0 && peak == 4096);
  RETURNS(hipGraphClone(&clone, chain.graph), hipErrorNotSupported);
}

static void a_child_is_a_copy() {
  int *number = on_device(), digit = 1;
  void* arguments[] = {&number, &digit};
  const hipKernelNodeParams kernel = appending(arguments);
  Chain child, parent;
  const auto launching = child.then(hipGraphAddKernelNode, &kernel);
  const auto nesting = parent.then(hipGraphAddChildGraphNode, child.graph);
  digit = 2;
  OK(hipGraphKernelNodeSetParams(launching, &kernel));
  parent.run();
  OK(hipGraphExecChildGraphNodeSetParams(parent.executable, nesting, child.graph));
  parent.run();
  hipGraph_t nested;
  OK(hipGraphChildGraphNodeGetGraph(nesting, &nested));
  EXPECT(fetched(number) == 111222 && nested != child.graph);
}

static void a_capture_continues_a_graph_and_forbids_what_it_could_not_repeat() {
  int* number = on_device();
  const hipStream_t stream = new_stream();
  const hipEvent_t event = new_event();
  const hipMemsetParams three = fill(number, 3);
  OK(hipEventRecord(event, stream));
  Chain chain;
  const auto filling = chain.then(hipGraphAddMemsetNode, &three);
  OK(hipStreamBeginCaptureToGraph(stream, chain.graph, &filling, nullptr, 1, hipStreamCaptureModeGlobal));
  append(stream, number, 4);

  hipStreamCaptureStatus status;
  hipGraph_t graph;
  const hipGraphNode_t* frontier;
  size_t count = 0;
  OK(hipStreamGetCaptureInfo_v2(stream, &status, nullptr, &graph, &frontier, &count));
  EXPECT(status == hipStreamCaptureStatusActive && graph == chain.graph && count == 1);
  EXPECT(type_of(*frontier) == hipGraphNodeTypeKernel);
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  OK(hipThreadExchangeStreamCaptureMode(&mode));
  OK(hipDeviceSetCacheConfig(hipFuncCachePreferNone));
  OK(hipThreadExchangeStreamCaptureMode(&mode));
  OK(hipStreamEndCapture(stream, &graph));
  chain.run();
  EXPECT(fetched(number) == 34);

  int* shared = managed<int>(1);
  const auto is_forbidden = [&](auto call) {
    must(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    RETURNS(call(), hipErrorStreamCaptureUnsupported);
    RETURNS(hipStreamEndCapture(stream, &graph), hipErrorStreamCaptureInvalidated);
  };
  is_forbidden([&] { return hipEventQuery(event); });
  is_forbidden([&] { return hipMemAdvise(shared, 4, hipMemAdviseSetReadMostly, 0); });
  is_forbidden([&] { return hipDeviceSetCacheConfig(hipFuncCachePreferNone); });
}

int main() {
  a_value_passes_through_each_kind_of_node();
  memory_lives_between_its_nodes();
  a_child_is_a_copy();
  a_capture_continues_a_graph_and_forbids_what_it_could_not_repeat();
  return verdict();
}
